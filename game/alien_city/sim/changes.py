"""Changing settings in mid-run, and doing any command later."""

from typing import Any

from alien_city.errors import InputError
from alien_city.level.level import Level
from alien_city.level.loading import with_settings
from alien_city.level.spawn_points import find_placement
from alien_city.settings import EVERYWHERE, WAIT_FOR_RESET
from alien_city.sim.arguments import Seconds
from alien_city.sim.building import update_world
from alien_city.sim.command import lasting_command
from alien_city.sim.crew import Crew
from alien_city.sim.run import Run
from alien_city.sim.trees.grove import deal_out, groves_for

PLACE_ARGUMENTS = ("at", "to", "from_cell", "to_cell")


def waits_for_reset(old: Level, new: Level) -> list[str]:
    """The settings in which they differ, of those that shape the city."""
    was, now = dict(old.settings), dict(new.settings)
    return [name for name in WAIT_FOR_RESET if was[name] != now[name]]


def _changed_in_mid_run(old: Level, settings: dict[str, Any]) -> Level:
    new = with_settings(old, **settings)
    for name in waits_for_reset(old, new):
        raise InputError(f"`{name}` cannot change in mid-run. Change it with a reset.")
    return new


@lasting_command
def change(run: Run, /, **settings: Any) -> None:
    level, world = _changed_in_mid_run(run.level, settings), run.world
    agents = len(world.cars), len(world.pedestrians)
    groves = groves_for(level, run.groves)
    update_world(world, run.blueprint, level, run.seed)
    deal_out(world, level, run.groves, groves)
    run.level = level
    if run.threads > 1 and agents != (len(world.cars), len(world.pedestrians)):
        run.crew = Crew(world, run.threads)


def level_as_chosen(run: Run) -> Level:
    """With the settings that the user has changed, and without those that events have."""
    changed: dict[str, Any] = {}
    for entry in run.whole_log:
        if entry.do == change.name and not entry.was_scheduled:
            changed |= entry.arguments
    return with_settings(run.first_level, **changed) if changed else run.first_level


@lasting_command
def schedule(run: Run, /, time: Seconds, do: str, arguments: dict[str, Any]) -> None:
    for name, place in run.command_named(do).checked(arguments).items():
        if name in PLACE_ARGUMENTS and place and place.casefold() != EVERYWHERE:
            find_placement(run.level, place)  # so that a slip is found now, and not an hour on
    if do == change.name:
        _changed_in_mid_run(run.level, arguments)
    if run.steps_in(time) <= run.step:
        raise InputError(f"{time:g} s is not in the future: it is {run.world.clock.now:g} s now.")
    run.put_on_agenda(run.steps_in(time), do, arguments)
