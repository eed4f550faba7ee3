"""Steps in which ticks stop at Python leaves. Each leaf is called once for all who wait at it."""

import traceback
from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from alien_city.behavior.compiling import Call
from alien_city.behavior.status import FAILURE
from alien_city.errors import InputError, in_words
from alien_city.kernels.tables import NONE, as_array
from alien_city.sim.blueprint import Blueprint
from alien_city.sim.crew import Crew
from alien_city.sim.trees.dealing import Rows
from alien_city.sim.trees.grove import Grove, Groves
from alien_city.sim.world import World

# For the slips of those who are new to arrays, by the words with which NumPy objects.
HINTS = {
    "truth value of an array": "A column has a value for each agent: use np.where for `if`, "
    "and &, | and ~ for `and`, `or` and `not`.",
    "destination is read-only": "Only the wishes, `destination` and an Entry can be written.",
}


class LeafError(InputError):
    """A Python leaf has raised an exception. The step was finished, with the leaf as failed."""


def describe(error: BaseException, source: str) -> str:
    """With the last line of the user's file that it passed through."""
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if frame.filename == source]
    where = f"{source}, line {lines[-1]}" if lines else source
    hints = (hint for words, hint in HINTS.items() if words in str(error))
    return "\n".join([f"{where}: {in_words(error)}", *hints])


@dataclass
class Step:
    """One that is under way."""

    world: World
    blueprint: Blueprint
    seed: int
    calls: int = 0  # so far
    afterwards: list[Callable[[], object]] = field(default_factory=list)


@dataclass(frozen=True)
class Batch:
    """What a PythonLeaf's function is given. It returns their statuses."""

    step: Step
    grove: Grove
    call: Call
    rows: Rows


def advance(crew: Crew, groves: Groves, step: Callable[[], Step], steps: int) -> None:
    suspending = [grove for grove in groves.values() if grove.compiled.calls]
    if not suspending:
        crew.advance(steps)
        return
    for _ in range(steps):
        under_way = step()
        try:
            crew.advance(1)
            _finish(crew, suspending, under_way, _ask_leaf)
        finally:  # even after Ctrl+C, the world is never left in the middle of a step
            _finish(crew, suspending, under_way, lambda batch: np.array(FAILURE))
            for deed in under_way.afterwards:
                deed()


def _ask_leaf(batch: Batch) -> Rows:
    leaf = batch.call.leaf
    batch.step.calls += 1
    try:
        statuses: Rows = leaf.answer(batch)
    except Exception as error:
        cause = describe(error, leaf.function.__code__.co_filename)
        time = batch.step.world.clock.now
        raise LeafError(f"The leaf {leaf.name} failed at {time:g} s. {cause}") from error
    return statuses


def _finish(crew: Crew, groves: list[Grove], step: Step, answer: Callable[[Batch], Rows]) -> None:
    forests = [grove.forest_in(step.world) for grove in groves]
    while any(forest.extent.has_suspended for forest in forests):
        for grove, forest in zip(groves, forests, strict=True):
            resumes_at = as_array(forest.resumes_at)
            for row, call in _earliest_calls(grove, resumes_at):
                rows = np.flatnonzero(resumes_at == row)
                resumes_at[rows] = np.take(call.next_rows, answer(Batch(step, grove, call, rows)))
        for forest in forests:
            forest.extent.has_suspended = False
        crew.resume()


def _earliest_calls(grove: Grove, resumes_at: Rows) -> list[tuple[int, Call]]:
    """One in each tree. Agents at a later leaf wait, as those at this one may yet join them."""
    calls = grove.compiled.calls
    rows = np.flatnonzero(np.bincount(resumes_at[resumes_at != NONE])).tolist()
    latest_first = sorted(calls.keys() & rows, key=lambda row: -calls[row].node)
    earliest = {calls[row].tree: row for row in latest_first}
    return [(row, calls[row]) for _, row in sorted(earliest.items())]
