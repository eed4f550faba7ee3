"""A level's lights as a whole: where they are, its plans, and what each junction is told."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from alien_city.city.tables import GROUPS_PER_JUNCTION, Streets
from alien_city.errors import InputError
from alien_city.kernels.tables import NONE, Table, as_array, new_table
from alien_city.level.document import parse
from alien_city.level.level import Level
from alien_city.level.plans import DEFAULT_PLAN, MOST_PLANS, Plan, Timing
from alien_city.level.sides import Cell, cell_at
from alien_city.level.spawn_points import find_placement
from alien_city.near_miss import quoted, suggest
from alien_city.settings import EVERYWHERE, cell_in
from alien_city.sim.agents import NEVER
from alien_city.sim.signals.programs import compile_plans
from alien_city.sim.signals.rows import CONTROLS, Controller, Detection, Head, Programs, Signal
from alien_city.sim.signals.rulebook import PlanFault, Rulebook, check_serves


@dataclass(frozen=True)
class Site:
    """A junction with lights. Those that act as one are one site."""

    cells: tuple[Cell, ...]  # in reading order
    name: str
    centre: complex  # m
    streams: int

    @property
    def cell(self) -> Cell:
        return self.cells[0]


@dataclass(frozen=True)
class Lighting:
    """It never changes, and is always safe: a change gives a new one, or is refused."""

    level: Level
    rulebook: Rulebook
    sites: tuple[Site, ...]
    site_at: Mapping[Cell, int]
    plans: Mapping[str, Plan]  # a plan keeps its place in the order
    timings: tuple[Timing, ...]  # of each site

    @cached_property
    def programs(self) -> Programs:
        return compile_plans(self.plans, self.rulebook)

    @cached_property
    def orders(self) -> dict[str, Any]:
        """The columns of the controllers that follow from the timings."""
        numbers = {name: number for number, name in enumerate(self.plans)}
        rows = [
            (
                numbers[timing.plan or DEFAULT_PLAN],
                timing.offset or 0.0,
                timing.offset is not None,
                CONTROLS.index(timing.control) if timing.control else NONE,
            )
            for timing in self.timings
        ]
        columns = np.array(rows).reshape(-1, 4).T
        return dict(zip(("program", "offset", "has_offset", "control"), columns, strict=True))

    def plan_name(self, site: int) -> str:
        return self.timings[site].plan or DEFAULT_PLAN

    def spelt_out(self, name: str) -> Plan:
        """With the built-in steps, if it has none of its own."""
        plan = self.plans[name]
        return plan.model_copy(update={"steps": plan.steps or self.rulebook.built_in_steps()})

    def offset(self, site: int) -> float:
        """Seconds. The built-in cycle has one by the junction's place, unless it is given one."""
        if (given := self.timings[site].offset) is not None:
            return given
        program = self.programs.programs[list(self.plans).index(self.plan_name(site))]
        centre = self.sites[site].centre
        return float((centre.real - centre.imag) * program.lag % program.period)

    def site_under(self, x: float, y: float) -> int | None:
        return self.site_at.get(cell_at(x, y))

    def find(self, place: str) -> list[int]:
        """The site with this name or "column,row", or all of them."""
        if place.casefold() == EVERYWHERE:
            return list(range(len(self.sites)))
        if (typed := cell_in(place)) and typed in self.site_at:
            return [self.site_at[typed]]
        found = find_placement(self.level, place)
        if (cell := (found.column, found.row)) in self.site_at:
            return [self.site_at[cell]]
        if not self.sites:
            raise InputError(f"{self.level.source} has no lights. Draw a junction as `L`.")
        nearest = min(self.site_at, key=lambda other: abs(complex(*other) - complex(*cell)))
        raise InputError(f"{quoted(place)} has no lights. The nearest are at {list(nearest)}.")

    def with_changes(
        self, plans: Mapping[str, Plan] = {}, timings: Mapping[int, Timing] = {}
    ) -> "Lighting":
        """With these plans added or replaced, and these sites' timings replaced."""
        every = tuple(timings.get(site, timing) for site, timing in enumerate(self.timings))
        changed = replace(self, plans={**self.plans, **plans}, timings=every)
        if len(changed.plans) > MOST_PLANS:
            raise InputError(f"A level has at most {MOST_PLANS:,} plans.")
        for name in plans:
            self.rulebook.check(name, changed.spelt_out(name), changed.plans)
        touched = {name for name in changed.plans if changed._runs(name) & plans.keys()}
        changed._check_service(
            [
                site
                for site in range(len(every))
                if site in timings or changed.plan_name(site) in touched
            ]
        )
        return changed

    def _runs(self, name: str) -> set[str]:
        """The plan, and those that its schedule runs."""
        return {
            name,
            *(spell.run for spell in self.plans[name].schedule if spell.run in self.plans),
        }

    def _check_service(self, sites: Sequence[int]) -> None:
        kinds = {(self.plan_name(site), self.sites[site].streams): site for site in reversed(sites)}
        for (name, streams), site in reversed(kinds.items()):
            if name not in self.plans:
                raise InputError(f"There is no plan {quoted(name)}. {suggest(name, self.plans)}")
            for run in sorted(self._runs(name)):
                check_serves(run, self.spelt_out(run), streams, str(list(self.sites[site].cell)))

    def new_tables(self) -> dict[str, Table[Any] | Programs]:
        """The members of a world at time 0."""
        groups = len(self.sites) * GROUPS_PER_JUNCTION
        idle = dict.fromkeys(("driver", "asked_phase", "running_program", "phase"), NONE)
        return {
            "programs": self.programs,
            "detections": new_table(Detection, groups),
            "controllers": new_table(Controller, len(self.sites), **self.orders, **idle),
            "signals": new_table(Signal, groups, pressed_at=-NEVER),
            "heads": new_table(Head, groups, called_at=NEVER),
        }


def light_level(level: Level, streets: Streets) -> Lighting:
    """The lights as the level file has them."""
    sites = _sites_of(level, streets)
    site_at = {cell: number for number, site in enumerate(sites) for cell in site.cells}
    timings = (Timing(),) * len(sites)
    bare = Lighting(level, Rulebook.of(level), sites, site_at, {DEFAULT_PLAN: Plan()}, timings)
    try:
        return bare.with_changes(level.plans, _timings_of(level, site_at))
    except PlanFault as fault:
        document = parse(level.content, level.source)
        raise document.error(("plans", fault.plan, *fault.path), str(fault)) from None


def _sites_of(level: Level, streets: Streets) -> tuple[Site, ...]:
    by_centre = {complex(*each.centre): each for each in level.placements if each.piece.arms}
    members: list[list[Any]] = [[] for _ in range(len(streets.junctions))]
    for centre, junction in as_array(streets.lit_pieces).tolist():
        members[junction].append(by_centre[centre])
    return tuple(
        Site(
            tuple((each.column, each.row) for each in pieces),
            min((each.name for each in pieces), key=lambda name: bool(cell_in(name))),
            centre,
            streams,
        )
        for pieces, centre, streams in zip(
            members,
            streets.junctions["centre"].tolist(),
            streets.junctions["streams"].tolist(),
            strict=True,
        )
    )


def _timings_of(level: Level, site_at: Mapping[Cell, int]) -> dict[int, Timing]:
    """Any cell of a site may speak for it."""
    said: dict[int, dict[str, tuple[Any, Cell]]] = {}
    for cell, (number, timing) in level.timings.items():
        for key, value in timing.chosen().items() if cell in site_at else ():
            earlier, where = said.setdefault(site_at[cell], {}).setdefault(key, (value, cell))
            if earlier != value:
                fault = (
                    f"{list(where)} and {list(cell)} have no room for a car between them, so they "
                    f"act as one junction, with one `{key}`. Remove one of the two."
                )
            elif key == "plan" and value not in (names := (DEFAULT_PLAN, *level.plans)):
                fault = f"there is no plan {quoted(value)} under `plans:`. {suggest(value, names)}"
            else:
                continue
            raise parse(level.content, level.source).error(("pieces", number, key), fault)
    return {
        site: Timing(**{key: value for key, (value, _) in keys.items()})
        for site, keys in said.items()
    }


def idle_timings(lighting: Lighting) -> list[str]:
    """Warnings about cells that are told how to run lights that they do not have."""
    return [
        f"cell {list(cell)} has no lights, so its `{next(iter(timing.chosen()))}` does nothing."
        for cell, (_, timing) in lighting.level.timings.items()
        if cell not in lighting.site_at
    ]
