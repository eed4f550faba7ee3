"""`Simulation.lights`: reading and driving the traffic lights from Python."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from alien_city.city.tables import FIRST_WALKERS_GROUP, GO, GROUPS_PER_JUNCTION
from alien_city.errors import InputError
from alien_city.kernels.tables import NONE
from alien_city.level import plans
from alien_city.level.plans import Plan, Step
from alien_city.level.sides import CLOCKWISE
from alien_city.settings import one_place
from alien_city.sim.arguments import agent_in
from alien_city.sim.cars.leaves import signal_ahead
from alien_city.sim.run import Run
from alien_city.sim.signals.commands import lighting_of
from alien_city.sim.signals.lighting import Lighting
from alien_city.sim.signals.programs import phases_of, signal_names
from alien_city.sim.signals.rows import CONTROLS, WALK_LAMP

Place = str | tuple[int, int]  # a name, a column and a row, or "all"
Shown = str | Sequence[str]  # a signal, or several
SHOWING = (plans.STOP, plans.WAIT, plans.GO, "off")  # by what a signal group shows


class Light:
    """One junction's lights, always as they are now."""

    def __init__(self, run: Run, number: int) -> None:
        self._run, self.number = run, number
        site = lighting_of(run).sites[number]
        self.name, self.cell, self.cells = site.name, site.cell, site.cells

    def __repr__(self) -> str:
        return f"<Light at {list(self.cell)}: {self.control}, {self.showing}>"

    @property
    def showing(self) -> dict[str, tuple[str, ...]]:
        """The signals of each arm that it has. One that blinks counts as shown."""
        lighting, first = lighting_of(self._run), self.number * GROUPS_PER_JUNCTION
        lit = self._run.world.heads["lit"][first : first + GROUPS_PER_JUNCTION].tolist()
        streams = lighting.sites[self.number].streams
        shown: dict[str, tuple[str, ...]] = {}
        for arm, side in enumerate(CLOCKWISE):
            has_cars, has_walkers = (streams >> at & 1 for at in (arm, FIRST_WALKERS_GROUP + arm))
            if has_cars or has_walkers:
                bits = lit[arm] * has_cars | lit[FIRST_WALKERS_GROUP + arm] & WALK_LAMP
                shown[side] = signal_names(bits, lighting.rulebook.signals)
        return shown

    @property
    def control(self) -> str:
        """What rules it now: a value of `light_control`, or else "held" or "asked"."""
        return CONTROLS[self._run.world.controllers[self.number].running_control]

    @property
    def plan_name(self) -> str:
        return lighting_of(self._run).plan_name(self.number)

    @property
    def plan(self) -> Plan:
        return lighting_of(self._run).spelt_out(self.plan_name)

    @property
    def running_plan_name(self) -> str:
        """Its own plan's, or that of the one which its schedule runs just now."""
        program = self._run.world.controllers[self.number].running_program
        return list(lighting_of(self._run).plans)[program]

    @property
    def phases(self) -> list[Step]:
        """What actuated control, max-pressure and `Lights.ask` choose among."""
        return phases_of(self.plan.steps)

    @property
    def offset(self) -> float:
        """A time at which its cycle begins, in seconds."""
        return lighting_of(self._run).offset(self.number)

    @property
    def cycle_time(self) -> float:
        """Seconds since its own plan's cycle last began."""
        return float(self._run.world.clock.now - self.offset) % self.plan.period


class Lights:
    """The junctions with lights, in reading order. Those that act as one are one."""

    def __init__(self, run: Run) -> None:
        self._run = run

    def __len__(self) -> int:
        return len(self._run.world.controllers)

    def __iter__(self) -> Iterator[Light]:
        return (Light(self._run, number) for number in range(len(self)))

    def __getitem__(self, at: Place) -> Light:
        try:
            (number,) = lighting_of(self._run).find(one_place(at))
        except ValueError as error:
            if isinstance(error, InputError):
                raise
            raise InputError(f"A light is found by its name or cell, not by {at!r}.") from None
        return Light(self._run, number)

    def near(self, x: float, y: float) -> Light | None:
        """The junction whose piece holds this point, in metres."""
        number = lighting_of(self._run).site_under(x, y)
        return None if number is None else Light(self._run, number)

    @property
    def lighting(self) -> Lighting:
        """All the plans and timings now in force, as a value that any thread may read."""
        return lighting_of(self._run)

    @property
    def lighting_at_start(self) -> Lighting:
        """As the level has them."""
        return self._run.blueprint.lighting

    @property
    def plans(self) -> dict[str, Plan]:
        lighting = lighting_of(self._run)
        return {name: lighting.spelt_out(name) for name in lighting.plans}

    def define(
        self,
        name: str,
        steps: Sequence[Step | Mapping[str, Any]] | None = None,
        schedule: Sequence[Mapping[str, Any]] = (),
        at: Place | None = None,
    ) -> None:
        """Add a plan, or replace it wherever it runs. With `at`, give it to that junction too."""
        cycle = {} if steps is None else {"steps": steps}
        self._run.do("define_plan", name=name, at=at, schedule=schedule, **cycle)

    def configure(self, at: Place, **timing: Any) -> None:
        """Set any of `plan`, `offset` and `control`. None gives back the default."""
        self._run.do("configure_light", at=at, **timing)

    def change(self, **changes: Any) -> None:
        """Several `plans` and `pieces` at one moment, as a level file would give them."""
        self._run.do("change_lights", **changes)

    def green_wave(self, start: Place, end: Place, speed: float | None = None) -> None:
        """Set the offsets along a straight street, for cars that go from `start` at this m/s."""
        self._run.do("green_wave", from_cell=start, to_cell=end, speed=speed)

    def set(self, at: Place, **arms: Shown) -> None:
        """Show these signals, as in `east="go"`, as soon as that is safe and until `release`."""
        self._run.do("set_light", at=at, **arms)

    def release(self, at: Place) -> None:
        self._run.do("release_light", at=at)

    def ask(self, phases: Sequence[int]) -> None:
        """A phase for each junction, or -1 for its own control. It changes when it fairly can."""
        self._run.do("ask_for_phases", phases=phases)

    def ahead_of_car(self, row: int) -> str | None:
        """What the light that its rays have found shows to it: stop, wait, go or off."""
        car = agent_in(self._run.world.cars, row)
        return self._shown_by(signal_ahead(self._run.world, car) if car.on_street else NONE)

    def ahead_of_pedestrian(self, row: int) -> str | None:
        """What the light of the crosswalk that it is making for shows: stop, walk or off."""
        world = self._run.world
        walker = agent_in(world.pedestrians, row)
        is_coming = walker.on_street and walker.crossing_ahead != NONE
        return self._shown_by(
            world.streets.crossings[walker.crossing_ahead].group if is_coming else NONE
        )

    def _shown_by(self, group: int) -> str | None:
        if group == NONE:
            return None
        showing = self._run.world.signals[group].showing
        is_walk = showing == GO and group % GROUPS_PER_JUNCTION >= FIRST_WALKERS_GROUP
        return plans.WALK if is_walk else SHOWING[showing]
