"""Going back in time: to a checkpoint, and on from there by doing the same again."""

from dataclasses import dataclass
from typing import Any

from numpy.typing import NDArray

from alien_city.errors import InputError
from alien_city.sim.saving import rows_of
from alien_city.sim.world import STATE
from alien_city.simulation import Simulation

MOST_BYTES = 512 * 2**20
SHORTEST_GAP_S = 5.0
AGENT_STEPS_A_CHECKPOINT = 1_000_000  # so it takes a tenth of a second to get from one to the next


@dataclass(frozen=True)
class Checkpoint:
    step: int
    log_length: int
    tables: dict[str, NDArray[Any]]

    @property
    def bytes(self) -> int:
        return sum(rows.nbytes for rows in self.tables.values())


class History:
    """Any time since 0 can be reached. The further back, the fewer the checkpoints."""

    def __init__(self, sim: Simulation, most_bytes: int = MOST_BYTES) -> None:
        self._run, self._most_bytes = sim._run, most_bytes
        self._starts, self._checkpoints = self._run.starts, list[Checkpoint]()
        self._due_step = self._run.step
        self.note()

    @property
    def bytes(self) -> int:
        return sum(checkpoint.bytes for checkpoint in self._checkpoints)

    def note(self) -> None:
        """Call it after each step or few. It does nothing until a checkpoint is due."""
        run = self._run
        self._notice_reset()
        if run.step < self._due_step:
            return
        self._put_off(run.step)
        size = sum(rows_of(run.world, name).nbytes for name in STATE)
        if run.step == 0 or size > self._most_bytes:
            return
        while self.bytes + size > self._most_bytes:
            del self._checkpoints[self._least_needed()]
        tables = {name: _bytes_of(rows_of(run.world, name)).copy() for name in STATE}
        self._checkpoints.append(Checkpoint(run.step, len(run.log), tables))

    def rewind(self, time: float) -> None:
        """What was done after that time is done again, unless the user does something new."""
        run = self._run
        self._notice_reset()
        if not time <= run.world.clock.now:
            raise InputError(f"Cannot rewind to {time:g} s: it is {run.world.clock.now:g} s now.")
        step, log = run.steps_in(max(time, 0)), run.whole_log
        self._checkpoints = [each for each in self._checkpoints if each.step <= step]
        if self._checkpoints:
            checkpoint = self._checkpoints[-1]
            run.rebuild(log[: checkpoint.log_length], checkpoint.step)
            for name, saved in checkpoint.tables.items():
                _bytes_of(rows_of(run.world, name))[:] = saved
            run.repeat(log[checkpoint.log_length :])
        else:
            run.rebuild([], -1)
            run.repeat(log)
        self._put_off(run.step)
        run.advance(step - run.step)

    def _notice_reset(self) -> None:
        if self._starts != self._run.starts:
            self._starts, self._checkpoints, self._due_step = self._run.starts, [], 0

    def _put_off(self, step: int) -> None:
        world = self._run.world
        gap = AGENT_STEPS_A_CHECKPOINT // (len(world.cars) + len(world.pedestrians) + 100)
        self._due_step = step + max(gap, self._run.steps_in(SHORTEST_GAP_S))

    def _least_needed(self) -> int:
        """The one that leaves the smallest gap for its age."""
        now = self._run.step
        steps = [0, *(checkpoint.step for checkpoint in self._checkpoints), now]
        return min(
            range(len(self._checkpoints)),
            key=lambda index: (steps[index + 2] - steps[index]) / (now - steps[index + 1] + 1),
        )


def _bytes_of(rows: NDArray[Any]) -> NDArray[Any]:
    """Records are copied field by field, which is many times slower."""
    return rows.view("u1")
