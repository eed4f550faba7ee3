"""One run of a sweep, wherever it happens. It is handed all that it needs."""

import os
import threading
from collections.abc import Sequence
from importlib import metadata
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any, NamedTuple

from alien_city.errors import InputError, in_words
from alien_city.level.packing import LABEL_FILE, Label, unpack_level

if TYPE_CHECKING:
    from alien_city.simulation import Simulation

# Each worker thread's last city. To build one takes several times as long as a short run.
_last = threading.local()


class Trial(NamedTuple):
    version: str
    files: dict[str, bytes]
    seed: int
    seconds: float
    leaves: Sequence[tuple[str, bytes]] = ()


class Outcome(NamedTuple):
    measures: dict[str, float]
    warnings: tuple[str, ...] = ()
    error: str = ""


def run_trial(trial: Trial) -> Outcome:
    with TemporaryDirectory() as folder:
        try:
            if (version := metadata.version("alien-city")) != trial.version:
                raise InputError(
                    f"A worker has Alien City {version}. Install {trial.version} there."
                )
            sim = _with_leaves(trial, folder) if trial.leaves else _reused(trial)
            sim.run(trial.seconds)
        except Exception as error:
            vars(_last).clear()
            return Outcome({}, error=explained(error).replace(folder + os.sep, ""))
    summary: dict[str, Any] = sim.summary()
    measures = {name: summary[name] for name in summary if name not in ("level", "seed", "time")}
    return Outcome(measures, sim.warnings)


def _with_leaves(trial: Trial, folder: str) -> "Simulation":
    """Always a new one, as their modules may keep things from one run to the next."""
    from alien_city.sim.trees.python_leaves import find_leaves
    from alien_city.simulation import Simulation

    leaves: list[Any] = []
    for name, source in trial.leaves:
        Path(folder, name).write_bytes(source)
        leaves += find_leaves(Path(folder, name))
    return Simulation(unpack_level(trial.files), trial.seed, leaves=leaves)


def _reused(trial: Trial) -> "Simulation":
    from alien_city.simulation import Simulation

    label = Label.model_validate_json(trial.files[LABEL_FILE])
    city = {**trial.files, LABEL_FILE: label.source}
    if vars(_last).get("city") == city:
        sim: Simulation = _last.sim
        sim.reset(trial.seed, **dict(label.settings))
    else:
        vars(_last).clear()  # so that two are never in memory
        sim = Simulation(unpack_level(trial.files), trial.seed)
        _last.city, _last.sim = city, sim
    return sim


def explained(error: BaseException) -> str:
    """In one line."""
    return " ".join(in_words(error).splitlines())
