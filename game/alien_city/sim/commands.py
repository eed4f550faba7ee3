"""Every command, by the name that logs and levels' events know it by."""

from typing import Any

from alien_city.sim import changes, closures, incidents, sending
from alien_city.sim.command import Command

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
)
COMMANDS = {command.name: command for command in _ALL}
