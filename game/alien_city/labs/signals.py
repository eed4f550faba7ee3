"""The signal lab: one light by itself, which runs any cycle as it is written."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Literal

from alien_city.folders import MODELS
from alien_city.kernels.tables import NONE
from alien_city.level.document import parse, read_bytes
from alien_city.level.library import MESHES, OWN_FOLDER, Library
from alien_city.level.plans import GO, MOST_SIGNALS, NIGHT, STOP, TURN, WAIT, Plan, Step
from alien_city.level.prefabs import Fittings
from alien_city.level.validation import top_level_keys, validate
from alien_city.near_miss import quoted, suggest
from alien_city.sim.signals.cycle import glowing, override_at, stage_at, stage_of
from alien_city.sim.signals.programs import compile_plans, signal_names
from alien_city.sim.signals.rulebook import PlanFault, Rulebook, read_plan

FIVE_LAMPS = MODELS / "lights" / "five_lamps.yaml"
FIRST_CYCLE = ((STOP, 5), (WAIT, 3), (GO, 5), (WAIT, 3), (TURN, 3))
ARM = "north"  # the one arm of a plan that the light shows
PLAN_NAME = "lab"
DAY_HOUR, NIGHT_HOUR = 19.0, 0.0


class LightFile(Fittings):
    format: Literal[1]


class LabLight:
    """What it shows depends only on its plan, its switches and `time`."""

    def __init__(self, path: Path = FIVE_LAMPS) -> None:
        self.fittings, self.meshes = _read(path)
        self.signals = tuple(dict.fromkeys(lamp.signal for lamp in self.fittings.lamps))
        self.time, self.is_powered, self.is_night = 0.0, True, False
        first = [step for step in FIRST_CYCLE if step[0] in self.signals] or [(self.signals[0], 3)]
        self.commit([{ARM: signal, "seconds": seconds} for signal, seconds in first])

    def commit(self, steps: Sequence[Step | Mapping[str, Any]]) -> None:
        """Start a new cycle from its first step. If it is refused, the old one goes on."""
        plan = read_plan(PLAN_NAME, {"steps": steps, "schedule": [NIGHT]})
        for number, step in enumerate(plan.steps):
            for signal in (name for arm in step.arms for name in arm if name not in self.signals):
                reason = f"no lamp shows {quoted(signal)}. {suggest(signal, self.signals)}"
                raise PlanFault(PLAN_NAME, ("steps", number), reason)
        self._programs = compile_plans({PLAN_NAME: plan}, Rulebook(self.signals, 0.0, "right"))
        self.plan: Plan = plan
        self._began = self.time

    @property
    def hour(self) -> float:
        return NIGHT_HOUR if self.is_night else DAY_HOUR

    @property
    def cycle_time(self) -> float:
        return (self.time - self._began) % self.plan.period

    @property
    def glowing(self) -> tuple[str, ...]:
        """The signals whose lamps are lit at this moment."""
        programs, program = self._programs, self._programs.programs[0]
        if not self.is_powered:
            return ()
        if override_at(programs, program, self.hour) != NONE:
            return (WAIT,) if glowing(1, 1, 0.0, self.time) else ()
        number, left = stage_at(programs, program, self.time - self._began)
        stage = stage_of(programs, program, number)
        lit = glowing(stage.signals[0], stage.going_out[0], -stage.blinks_for, -left)
        return signal_names(int(lit), self.signals)


def _read(path: Path) -> tuple[Fittings, dict[str, Path]]:
    document = parse(read_bytes(path), str(path))
    fittings = validate(LightFile, top_level_keys(document, "a list of `lamps:`"), document.error)
    if not 0 < len(fittings.lamps) <= MOST_SIGNALS:
        raise document.error(("lamps",), f"a light needs 1 to {MOST_SIGNALS} `lamps`.")
    library, meshes = Library.of(path.parent / OWN_FOLDER), {}
    for group in ("props", "lamps"):
        for number, prop in enumerate(getattr(fittings, group)):
            if (file := library.find(MESHES, prop.mesh)) is None:
                raise document.error((group, number), library.not_found(MESHES, prop.mesh))
            meshes[prop.mesh] = file.path
    return fittings, meshes
