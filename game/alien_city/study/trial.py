"""One run of a sweep, wherever it happens. It is handed all that it needs."""

import threading
from importlib import metadata
from typing import TYPE_CHECKING, Any, NamedTuple

from alien_city.errors import InputError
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


class Outcome(NamedTuple):
    measures: dict[str, float]
    warnings: tuple[str, ...] = ()
    error: str = ""


def run_trial(trial: Trial) -> Outcome:
    try:
        if (version := metadata.version("alien-city")) != trial.version:
            raise InputError(f"A worker has Alien City {version}. Install {trial.version} there.")
        sim = _simulation_for(trial)
        sim.run(trial.seconds)
    except Exception as error:
        vars(_last).clear()
        return failure(error)
    summary: dict[str, Any] = sim.summary()
    measures = {name: summary[name] for name in summary if name not in ("level", "seed", "time")}
    return Outcome(measures, sim.warnings)


def _simulation_for(trial: Trial) -> "Simulation":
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


def failure(error: BaseException) -> Outcome:
    kind = "" if isinstance(error, InputError) else f"{type(error).__name__}: "
    return Outcome({}, error=" ".join(f"{kind}{error}".split()))
