"""What a user can do to the lights in mid-run. All of it goes through the controller's guard."""

from typing import Annotated, Any

import numpy as np

from alien_city.errors import InputError
from alien_city.kernels.tables import NONE, as_array
from alien_city.level.document import Document
from alien_city.level.level_file import CellEntry
from alien_city.level.plans import Aspect, Plan, PlanName, Signals, Timing
from alien_city.level.validation import validate
from alien_city.settings import Number, one_place
from alien_city.sim.arguments import Place
from alien_city.sim.command import command, editing_command
from alien_city.sim.run import Run
from alien_city.sim.signals import green_wave as waves
from alien_city.sim.signals.calls import wake_signals
from alien_city.sim.signals.lighting import Lighting
from alien_city.sim.signals.programs import steady_stage
from alien_city.sim.signals.rows import ASKED, HELD
from alien_city.sim.signals.rulebook import read_plan


def lighting_of(run: Run) -> Lighting:
    """As it is now."""
    lighting: Lighting = run.kept.get("lighting", run.blueprint.lighting)
    return lighting


@editing_command
def define_plan(run: Run, /, name: PlanName, at: Place | None = None, **plan: Any) -> None:
    """Add a plan or replace one. With `at`, that junction takes it at the same moment."""
    lighting = lighting_of(run)
    timings = {
        site: lighting.timings[site].model_copy(update={"plan": name})
        for site in (() if at is None else lighting.find(at))
    }
    _take_up(run, lighting.with_changes({name: read_plan(name, plan)}, timings))


@editing_command
def configure_light(run: Run, /, at: Place, **timing: Any) -> None:
    """Set any of `plan`, `offset` and `control`. None gives back the default."""
    lighting = lighting_of(run)
    given = validate(Timing, timing, Document("").error).model_dump(exclude_unset=True)
    timings = {site: lighting.timings[site].model_copy(update=given) for site in lighting.find(at)}
    _take_up(run, lighting.with_changes(timings=timings))


@editing_command
def green_wave(
    run: Run, /, from_cell: Place, to_cell: Place, speed: Annotated[float, Number] | None = None
) -> None:
    lighting = lighting_of(run)
    timings = waves.green_wave(lighting, from_cell, to_cell, speed)
    _take_up(run, lighting.with_changes(timings=timings))


@editing_command
def change_lights(
    run: Run, /, plans: dict[str, Plan] | None = None, pieces: list[CellEntry] | None = None
) -> None:
    """Several plans and junctions at one moment, as a level file would give them."""
    lighting = lighting_of(run)
    timings = {
        site: Timing(**entry.chosen())
        for entry in pieces or ()
        for site in lighting.find(one_place(entry.at))
    }
    _take_up(run, lighting.with_changes(plans or {}, timings))


def _take_up(run: Run, new: Lighting) -> None:
    old, controllers = lighting_of(run), as_array(run.world.controllers)
    replaced = [row for row, name in enumerate(old.plans) if new.plans[name] != old.plans[name]]
    starts_again = np.isin(controllers["running_program"], replaced)
    starts_again |= controllers["offset"] != new.orders["offset"]
    starts_again |= controllers["has_offset"] != new.orders["has_offset"]
    run.kept["lighting"], run.world.programs = new, new.programs
    for column, values in new.orders.items():
        controllers[column] = values
    controllers["running_program"][starts_again] = NONE
    _wake(run, slice(None))


def _wake(run: Run, sites: Any) -> None:
    run.world.controllers["wakes_at"][sites] = 0.0
    wake_signals(run.world)


@command
def set_light(
    run: Run,
    /,
    at: Place,
    north: Signals = (),
    east: Signals = (),
    south: Signals = (),
    west: Signals = (),
) -> None:
    """Show these signals until `release_light`."""
    lighting, controllers = lighting_of(run), as_array(run.world.controllers)
    sites, aspect = lighting.find(at), Aspect(north=north, east=east, south=south, west=west)
    if fault := lighting.rulebook.fault_of_aspect(aspect):
        raise InputError(f"The light cannot show that: {fault}")
    controllers["held"][sites] = steady_stage(aspect, lighting.rulebook.signals)
    _hand_over(run, sites, HELD)


@command
def release_light(run: Run, /, at: Place) -> None:
    _hand_over(run, lighting_of(run).find(at), NONE)


def _hand_over(run: Run, sites: list[int], driver: int) -> None:
    controllers = run.world.controllers
    controllers["driver"][sites], controllers["asked_phase"][sites] = driver, NONE
    _wake(run, sites)


@command
def ask_for_phases(run: Run, /, phases: list[int]) -> None:
    """One for each junction, or -1 to leave it to its own control."""
    controllers, asked = run.world.controllers, np.array(phases, object)
    counts = run.world.programs.programs["phase_count"][controllers["program"]]
    if len(asked) != len(counts):
        raise InputError(f"There are {len(counts)} junctions with lights, not {len(asked)}.")
    for site in np.flatnonzero((asked < NONE) | (asked >= counts)):
        cell = list(lighting_of(run).sites[site].cell)
        raise InputError(
            f"The plan at {cell} has phases 0 to {counts[site] - 1}, not {asked[site]}."
        )
    changed = controllers["asked_phase"] != asked
    controllers["driver"][changed] = np.where(asked[changed] == NONE, NONE, ASKED)
    controllers["asked_phase"][:] = asked
    _wake(run, changed)
