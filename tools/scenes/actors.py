"""What a scene holds. Positions are complex numbers, x + iy, in metres."""

import math
from typing import Any

import shapely

from alien_city.city.tables import GO, GROUPS_PER_JUNCTION, STOP, WAIT
from alien_city.kernels.tables import NONE
from alien_city.sim.agents import ACCIDENT, DRUNK, NEVER, SOBER
from alien_city.sim.arguments import wrapping_counters
from alien_city.sim.cars.garages import park
from alien_city.sim.world import World
from tools.scenes.places import Cell, centre_of

DAY_S = 86400.0
STILL_SPEED = 0.02  # m/s
NEXT_TO_NO_PACE = 1e-6  # m/s: pedestrians divide by their pace
STOP_LINE_M = 9.5  # from a junction's centre


class Staged:
    """A car or a pedestrian. Questions are methods, so that `run_until` can take them."""

    def __init__(self, world: World, agent: Any) -> None:
        self._world, self._agent = world, agent
        self.row = int(agent.row)

    @property
    def position(self) -> complex:
        return complex(self._agent["position"])

    @property
    def direction(self) -> complex:
        return complex(self._agent["direction"])

    @property
    def speed(self) -> float:
        """Negative for a car in reverse."""
        return float(self._agent["speed"])

    @property
    def outline(self) -> shapely.Geometry:
        raise NotImplementedError

    def gap_to(self, other: "Staged") -> float:
        return self.outline.distance(other.outline)

    def offset_from(self, cell: Cell) -> complex:
        return self.position - centre_of(cell)

    def has_arrived(self) -> bool:
        return not self._agent["on_street"]

    def is_still(self) -> bool:
        return abs(self.speed) < STILL_SPEED

    def is_sober(self) -> bool:
        return self._agent["state"] == SOBER

    def is_drunk(self) -> bool:
        return self._agent["state"] == DRUNK

    def is_in_accident(self) -> bool:
        return self._agent["state"] == ACCIDENT

    def make_drunk(self, seconds: float = DAY_S) -> None:
        self._agent.state, self._agent.until = DRUNK, self._world.clock.now + seconds

    def wreck(self, seconds: float) -> None:
        """As if it had just been hit."""
        self._agent.state, self._agent.until = ACCIDENT, self._world.clock.now + seconds
        self._agent.speed = 0.0


class StagedCar(Staged):
    def __init__(self, world: World, agent: Any) -> None:
        super().__init__(world, agent)
        self.length, self.width = float(agent.length), float(agent.width)
        self.top_speed = float(agent.top_speed)

    @property
    def nose(self) -> complex:
        return self.position + self.direction * self.length / 2

    @property
    def outline(self) -> shapely.Geometry:
        corners = [
            self.position + self.direction * complex(ahead * self.length, left * self.width) / 2
            for ahead, left in ((1, 1), (-1, 1), (-1, -1), (1, -1))
        ]
        return shapely.Polygon([(corner.real, corner.imag) for corner in corners])

    @property
    def offset(self) -> float:
        """To the left of its lane's centre."""
        return float(self._agent["offset"])

    def gap_to_line(self, junction: Cell) -> float:
        """From its nose, while it heads straight for the junction. Negative once it is over."""
        ahead = (centre_of(junction) - self.nose) * self.direction.conjugate()
        return ahead.real - STOP_LINE_M

    def sees(self, other: Staged | None = None) -> bool:
        """Whether its rays have found this car, or else any."""
        seen = self._agent.senses.car
        return seen != NONE if other is None else seen == other.row

    def rays_find_a_pedestrian(self) -> bool:
        return math.isfinite(self._agent.senses.pedestrian_gap)

    def has_pedestrian_at_bumper(self) -> bool:
        return bool(self._agent.senses.pedestrian_at_bumper)

    def has_grant(self) -> bool:
        """For a turn that it has yet to start."""
        return self._agent.booked_leg > self._agent.cursor.leg

    def limit_speed(self, speed: float) -> None:
        self._agent.top_speed = speed

    def stall(self) -> "StagedCar":
        self.limit_speed(0.0)
        return self

    def restart(self) -> None:
        self.limit_speed(self.top_speed)

    @wrapping_counters
    def remove(self) -> None:
        self.restart()
        park(self._world, self._agent)
        self._agent.until = NEVER


class StagedPedestrian(Staged):
    @property
    def outline(self) -> shapely.Geometry:
        return shapely.Point(self.position.real, self.position.imag).buffer(self._agent.radius)

    def is_on_road(self) -> bool:
        """On a crosswalk or a driveway, too."""
        return self.is_jaywalking() or self._agent.ground.crossing != NONE

    def is_jaywalking(self) -> bool:
        return bool(self._agent.ground.is_road)

    def set_pace(self, pace: float) -> None:
        self._agent.pace = self._agent.drunk_pace = max(pace, NEXT_TO_NO_PACE)


class Light:
    """One signal group, for cars or for pedestrians."""

    def __init__(self, world: World, group: int) -> None:
        self._signal = world.signals[group]
        self._controller = world.controllers[group // GROUPS_PER_JUNCTION]

    def is_green(self) -> bool:
        return self._signal["showing"] == GO

    def is_amber(self) -> bool:
        return self._signal["showing"] == WAIT

    def is_red(self) -> bool:
        return self._signal["showing"] == STOP

    def hold(self) -> None:
        """Freeze its junction as it is now."""
        self._controller.wakes_at = self._signal.stops_at = NEVER

    def release(self) -> None:
        self._controller.wakes_at = 0.0
