"""Every command, by the name that logs and levels' events know it by."""

from typing import Any

from alien_city.sim import changes, closures, incidents, sending
from alien_city.sim.command import Command
from alien_city.sim.signals import commands as lights
from alien_city.sim.trees import commands as trees

_ALL: tuple[Command[Any], ...] = (
    changes.change,
    changes.schedule,
    incidents.make_car_drunk,
    incidents.make_pedestrian_drunk,
    incidents.make_drunk,
    incidents.crash_car,
    incidents.crash_pedestrian,
    sending.send_car,
    sending.send_pedestrian,
    closures.close_street,
    closures.open_street,
    lights.define_plan,
    lights.configure_light,
    lights.change_lights,
    lights.green_wave,
    lights.set_light,
    lights.release_light,
    lights.ask_for_phases,
    trees.apply_tree,
    trees.give_tree,
    trees.set_blackboard,
)
COMMANDS = {command.name: command for command in _ALL}
