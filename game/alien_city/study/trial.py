"""One run of a sweep, wherever it happens. It is handed all that it needs, and reads no file."""

from importlib import metadata
from typing import Any, NamedTuple

from alien_city.errors import InputError
from alien_city.level.packing import unpack_level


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
        from alien_city.simulation import Simulation

        sim = Simulation(unpack_level(trial.files), trial.seed)
        sim.run(trial.seconds)
    except Exception as error:
        return failure(error)
    summary: dict[str, Any] = sim.summary()
    measures = {name: summary[name] for name in summary if name not in ("level", "seed", "time")}
    return Outcome(measures, sim.warnings)


def failure(error: BaseException) -> Outcome:
    kind = "" if isinstance(error, InputError) else f"{type(error).__name__}: "
    return Outcome({}, error=" ".join(f"{kind}{error}".split()))
