"""A map drawn in a test, with nobody on it but those whom the test puts there."""

import textwrap
from collections import deque
from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import numpy as np

from alien_city import Simulation
from alien_city.level.loading import level_from_text
from alien_city.sim.agents import NEVER
from alien_city.sim.arguments import wrapping_counters
from alien_city.sim.cars import garages
from alien_city.sim.cars.route import plan_turn
from alien_city.sim.pedestrians import doors
from tools.checker import Checker
from tools.scenes import places
from tools.scenes.actors import STOP_LINE_M, Light, Staged, StagedCar, StagedPedestrian
from tools.scenes.models import Models
from tools.scenes.places import COMPASS, Cell, centre_of

DEFAULTS = {
    "chaos_chance": 0,
    "car_prefabs": ["speedster", "carrier", "miner"],
    "number_of_cars": 36,
    "number_of_pedestrians": 8,
}
PATIENCE_S = 120.0
USUAL_PACE = 1.3  # m/s

Condition = Callable[[], Any]


class Timings(NamedTuple):
    """Of a light, in seconds."""

    green: float
    amber: float
    red: float


class Scene:
    """Cars need two houses on the map, and pedestrians two houses or a park.

    Whoever arrives stays indoors. With `lively`, agents also come and go by themselves.
    """

    def __init__(
        self,
        picture: str,
        models: Models | None = None,
        *,
        lively: bool = False,
        seed: int = 1,
        **settings: Any,
    ) -> None:
        text = "map: |\n" + textwrap.indent(textwrap.dedent(picture).strip(), "  ")
        with TemporaryDirectory() as folder:
            (models or Models()).write(Path(folder))
            level = level_from_text(text, "scene", folder, **DEFAULTS | settings)
            self.sim = Simulation(level, seed)
        self._is_lively = lively
        self.clear()

    def clear(self, seed: int | None = None) -> None:
        """Start again, which is much quicker than a new scene."""
        self.sim.reset(seed)
        self._world = world = self.sim._world
        self._checker: Checker | None = None
        self._spare_pedestrians = deque(range(len(world.pedestrians)))
        self._spare_cars = {
            prefab.name: deque(np.flatnonzero(world.cars["prefab"] == number))
            for number, prefab in enumerate(self.sim.level.cars)
        }
        tables = [] if self._is_lively else [world.cars, world.pedestrians]
        self._kept_in = [(rows["until"], rows["on_street"]) for rows in tables if len(rows)]
        self.step()  # which turns the lights on

    @wrapping_counters
    def car(
        self,
        at: Cell,
        going: str,
        *,
        ahead: float = 0.0,
        speed: float = 0.0,
        turning: Sequence[str] = (),
        to: Cell | None = None,
        prefab: str | None = None,
    ) -> StagedCar:
        """A car whose centre is `ahead` metres past the cell's. Stage a lane from its front.

        It takes the turns given, a crosswalk counting as one, and then finds its way to the house
        `to`, or else to the farthest.
        """
        world, point = self._world, centre_of(at) + COMPASS[going] * ahead
        rows = self._spare_cars[prefab or self.sim.level.cars[0].name]
        car = self._take_spare(world.cars, rows)
        car.destination = self._destination(world.garages, to, point)
        lane, along = places.lane_at(world, point, COMPASS[going])
        turn = places.turn_onto(world, lane)
        garages.put_on_street(world, car, turn, world.streets.turns[turn].length + along)
        for leg, way in enumerate(turning, 1):
            turn = places.exit_from(world, world.streets.turns[turn].target, way)
            plan_turn(world, car, leg, turn)
        if not turning and places.is_behind(world, car.destination, lane, along):
            plan_turn(world, car, 1, world.streets.exits[world.streets.lanes[lane].first_exit])
        car.speed = world.car_bodies["speed"][2 * car.row : 2 * car.row + 2] = speed
        return StagedCar(world, car)

    def car_before(self, junction: Cell, going: str, gap: float = 0.5, **how: Any) -> StagedCar:
        """A car whose nose is `gap` metres short of the junction's stop line."""
        prefabs = {prefab.name: prefab for prefab in self.sim.level.cars}
        length = prefabs.get(how.get("prefab"), self.sim.level.cars[0]).length
        return self.car(junction, going, ahead=-(STOP_LINE_M + gap + length / 2), **how)

    def car_in_garage(self, house: Cell) -> StagedCar:
        """Run until a car has come out of the house's garage by itself."""
        car = self._take_spare(self._world.cars, self._spare_cars[self.sim.level.cars[0].name])
        self._let_out(car, places.stop_in(self._world.garages, house))
        return StagedCar(self._world, car)

    def pedestrian_at_door(self, house: Cell) -> StagedPedestrian:
        """Likewise."""
        walker = self._take_spare(self._world.pedestrians, self._spare_pedestrians)
        self._let_out(walker, places.stop_in(self._world.places, house))
        return StagedPedestrian(self._world, walker)

    def _let_out(self, agent: Any, origin: int) -> None:
        agent.origin = agent.destination = origin
        for _ in self._steps_in(PATIENCE_S):
            self._keep_in()
            agent.until = 0.0
            self._advance()
            if agent.on_street:
                return
        raise TimeoutError("it did not come out")

    @wrapping_counters
    def pedestrian(
        self,
        at: Cell,
        offset: complex,
        *,
        to: Cell | None = None,
        pace: float = USUAL_PACE,
        keeps_to: float | None = None,
    ) -> StagedPedestrian:
        """One at `offset` metres from the cell's centre, bound for `to` or the farthest place.

        `keeps_to` is its line along a sidewalk, from 0 at its left edge to 1 at its right.
        """
        world, point = self._world, centre_of(at) + offset
        walker = self._take_spare(world.pedestrians, self._spare_pedestrians)
        walker.destination = self._destination(world.places, to, point)
        doors.put_on_street(world, walker, places.polygon_under(world, point), point)
        walker.keeps_to = walker.keeps_to if keeps_to is None else keeps_to
        staged = StagedPedestrian(world, walker)
        staged.set_pace(pace)
        return staged

    def light(self, junction: Cell, going: str) -> Light:
        return Light(self._world, places.solid_before(self._world, junction, COMPASS[going]).group)

    def walk_light(self, junction: Cell, arm: str) -> Light:
        """Of the crosswalk over the junction's arm on that side."""
        groups, lamps = self._world.streets.crossings["group"], self.sim.scenery.lamps
        lamps = lamps[np.isin(lamps["group"], groups)]
        crosswalk = centre_of(junction) + COMPASS[arm] * STOP_LINE_M
        lamp = lamps[places.nearest(lamps["x"] + 1j * lamps["y"], crosswalk)]
        return Light(self._world, lamp["group"])

    def timings_of(self, light: Light) -> Timings:
        """Watch one whole cycle. The light has then just gone green."""
        self.run_until_it_begins(light.is_green)
        return Timings(*map(self.run_until, (light.is_amber, light.is_red, light.is_green)))

    def watch(self, **terms: Any) -> Checker:
        """Check every step from now on. Stage everybody first."""
        self._checker = Checker(self.sim, **terms)
        return self._checker

    @property
    def time(self) -> float:
        return self.sim.time

    def count(self, what: str) -> Any:
        """An entry of the summary, such as `accidents`."""
        return self.sim.summary()[what]

    def step(self) -> None:
        self._keep_in()
        self._advance()

    def _keep_in(self) -> None:
        for until, on_street in self._kept_in:
            until[~on_street] = NEVER

    def _advance(self) -> None:
        self.sim.step()
        if self._checker:
            self._checker.observe()

    def run(self, seconds: float) -> None:
        for _ in self._steps_in(seconds):
            self.step()

    def trace(self, reading: Callable[[], Any], seconds: float) -> np.ndarray:
        """Run, and take the reading after every step."""
        readings = []
        for _ in self._steps_in(seconds):
            self.step()
            readings.append(reading())
        return np.array(readings)

    def happens(self, condition: Condition, within: float = PATIENCE_S) -> bool:
        """Run until the condition holds after a step, and say whether it came to that."""
        for _ in self._steps_in(within):
            self.step()
            if condition():
                return True
        return False

    def run_until(self, condition: Condition, within: float = PATIENCE_S) -> float:
        """As `happens`, but it has to. Returns the seconds that it took."""
        start = self.time
        if not self.happens(condition, within):
            raise TimeoutError(f"{condition.__qualname__} did not come true in {within} s")
        return self.time - start

    def run_until_it_begins(self, condition: Condition) -> None:
        self.run_until(lambda: not condition())
        self.run_until(condition)

    def run_until_all_arrive(self, agents: Sequence[Staged], within: float) -> None:
        end = self.time + within
        for agent in agents:
            if not agent.has_arrived():
                self.run_until(agent.has_arrived, end - self.time)

    def _steps_in(self, seconds: float) -> range:
        return range(round(seconds / self.sim.settings.time_step))

    @staticmethod
    def _take_spare(agents: Any, rows: deque[int]) -> Any:
        """The one that was staged longest ago, of those indoors."""
        for _ in range(len(rows)):
            rows.rotate(-1)
            if not agents[rows[-1]].on_street:
                return agents[rows[-1]]
        raise ValueError("all of that kind are on the street: give the scene a larger number")

    @staticmethod
    def _destination(stops: Any, cell: Cell | None, start: complex) -> int:
        if cell is None:
            return int(np.argmax(abs(stops["position"] - start)))
        return places.stop_in(stops, cell)
