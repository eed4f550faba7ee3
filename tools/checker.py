"""Watch a simulation from outside, and find where it breaks the traffic promises.

    checker = Checker(sim)
    checker.run(600)
    assert not checker.faults

It sees only poses, sizes and states, the level's prefabs, and which lamps are lit. Speed and
braking come from positions, and no code is shared with the rules that it checks.

Always a fault: `overlap` of a car with another agent, `passed through` between steps, `pedestrians
merged` (centres nearer than one radius), `jump`, `appeared` or `vanished` away from a garage, door
or park, and `stuck`. A pair that met with both in an accident may overlap until they have parted.

With no chaos, also: `drunk`, `accident`, `red light`, `stop sign`, `jaywalking`, `off the road`,
`wrong side`, `rest on crosswalk`, `hard braking` and `walked on red`. A light that is dark or
flashing counts as a stop sign.
"""

from collections import Counter
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from alien_city.kernels.tables import Long, new_row, new_table
from tools.checks import conduct, contacts
from tools.checks.bodies import ACCIDENT, Body, Crowd, Tally, Terms
from tools.checks.ground import survey

if TYPE_CHECKING:
    from alien_city import Simulation

PATIENCE_S = 180.0
MOST_FAULTS_KEPT = 1000
JUMP_OVER_TOP_SPEED = 1.5  # room for swerving, and for being jostled
POSE_COLUMNS = ("x", "y", "heading", "state", "on_street")


class Fault(NamedTuple):
    kind: str
    time: float  # s
    who: tuple[str, ...]  # such as ("car 3", "pedestrian 12"), by row
    where: tuple[float, float]  # x and y, in metres

    def __str__(self) -> str:
        x, y = self.where
        return f"{self.kind} at {self.time:.2f} s: {' and '.join(self.who)} at ({x:.2f}, {y:.2f})"


class Checker:
    """A fault that lasts is reported once, when it begins.

    `patience` is the most seconds that an agent may take to advance 10 m. `sober` says whether the
    rules for a city with no chaos apply; pass False if you make an agent drunk yourself.
    """

    def __init__(
        self, sim: "Simulation", patience: float = PATIENCE_S, sober: bool | None = None
    ) -> None:
        self.sim = sim
        self.faults: list[Fault] = []  # the first MOST_FAULTS_KEPT
        self.fault_counts: Counter[str] = Counter()
        settings = sim.settings
        sober = settings.chaos_chance == 0 if sober is None else sober
        self._cars = len(sim.cars)
        agents = self._cars + len(sim.pedestrians)
        self._crowd = Crowd(
            terms=new_row(
                Terms,
                time_step=settings.time_step,
                patience=patience,
                sober=sober,
                across=1 if settings.driving_side == "right" else -1,
            ),
            tally=new_row(Tally),
            bodies=new_table(Body, agents),
            sweep_starts=new_table(float, agents),
            sweep_order=new_table(Long, agents),
        )
        self._measure_bodies()
        now = self._crowd.bodies["now"]
        self._columns = [
            (name, now[name][: self._cars], now[name][self._cars :]) for name in POSE_COLUMNS
        ]
        self._ground = survey(sim.level, sim.scenery.lamps, sim.time)
        self._watches_lamps = sober and len(sim.scenery.lamps) > 0
        self._contacts = new_table(contacts.Contact, agents)
        self._settled_pairs: set[tuple[int, int]] = set()  # in contact, and excused or reported
        self._looks = 0
        self.observe()

    def run(self, seconds: float) -> None:
        for _ in range(round(seconds / self.sim.settings.time_step)):
            self.sim.step()
            self.observe()

    def observe(self) -> None:
        """Look at the city. Call it after every step, if you step the simulation yourself."""
        cars, pedestrians, crowd = self.sim.cars, self.sim.pedestrians, self._crowd
        for name, car_column, pedestrian_column in self._columns:
            car_column[:] = cars[name]
            pedestrian_column[:] = pedestrians[name]
        if self._watches_lamps:
            lamps_on = self.sim.snapshot().lamps_on
            self._ground.lamps["lit_at"][lamps_on] = self.sim.time
            self._ground.lamps["dark_at"][~lamps_on] = self.sim.time
        if conduct.judge_conduct(crowd, self._ground, float(self.sim.time), self._looks == 0):
            self._report_conduct()
        self._judge_contacts()
        contacts.end_step(crowd)
        self._looks += 1

    @property
    def longest_wait(self) -> float:
        """The most seconds that any agent took, or has taken so far, to get 10 m farther."""
        return float(self._crowd.tally.longest_wait)

    @property
    def longest_trip(self) -> float:
        """Seconds, counting trips that are still under way."""
        return float(self._crowd.tally.longest_trip)

    @property
    def car_trips(self) -> int:
        return int(self._crowd.tally.car_trips)

    @property
    def share_of_cars_on_street(self) -> float:
        """The mean over all the steps watched."""
        return int(self._crowd.tally.car_steps) / max(self._cars * self._looks, 1)

    @property
    def deepest_pedestrian_overlap(self) -> float:
        """Metres."""
        return float(self._crowd.tally.deepest_pedestrian_overlap)

    @property
    def share_of_pedestrians_overlapping(self) -> float:
        """The mean over all the steps watched, of those on the street."""
        tally = self._crowd.tally
        return int(tally.squeezed_steps) / max(int(tally.pedestrian_steps), 1)

    def _measure_bodies(self) -> None:
        level, bodies = self.sim.level, self._crowd.bodies
        cars, pedestrians = bodies[: self._cars], bodies[self._cars :]
        cars["is_car"] = True
        cars["half_length"] = self.sim.cars["length"] / 2
        cars["half_width"] = self.sim.cars["width"] / 2
        cars["outer_radius"] = np.hypot(cars["half_length"], cars["half_width"])
        cars["fastest"] = max(prefab.top_speed for prefab in level.cars)
        pedestrians["radius"] = pedestrians["outer_radius"] = self.sim.pedestrians["radius"]
        pedestrians["fastest"] = max(*level.pedestrian.speed, *level.pedestrian.drunk_speed)
        bodies["fastest"] *= JUMP_OVER_TOP_SPEED

    def _report_conduct(self) -> None:
        new_faults = self._crowd.bodies["new_faults"]
        for row in np.flatnonzero(new_faults):
            for index, kind in enumerate(conduct.KINDS):
                if new_faults[row] >> index & 1:
                    self._report(kind, row)

    def _judge_contacts(self) -> None:
        crowd = self._crowd
        crowd.sweep_order[:] = np.argsort(crowd.sweep_starts)
        while (found := contacts.find_contacts(crowd, self._contacts)) > len(self._contacts):
            self._contacts = new_table(contacts.Contact, 2 * found)
        settled = set()
        for first, second, kind in self._contacts[:found].tolist() if found else ():
            pair = (first, second)
            if pair in self._settled_pairs or self._are_in_an_accident(pair):
                settled.add(pair)
            elif kind != contacts.TOUCH:
                self._report(contacts.KINDS[kind], *pair)
                settled.add(pair)
        self._settled_pairs = settled

    def _are_in_an_accident(self, pair: tuple[int, int]) -> bool:
        return all(self._crowd.bodies[row]["now"]["state"] == ACCIDENT for row in pair)

    def _report(self, kind: str, *rows: int) -> None:
        self.fault_counts[kind] += 1
        if len(self.faults) < MOST_FAULTS_KEPT:
            who = tuple(
                f"car {row}" if row < self._cars else f"pedestrian {row - self._cars}"
                for row in rows
            )
            body = self._crowd.bodies[rows[0]]
            pose = body["now"] if body["now"]["on_street"] else body["before"]
            self.faults.append(Fault(kind, self.sim.time, who, (float(pose.x), float(pose.y))))
