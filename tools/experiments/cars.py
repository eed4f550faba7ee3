"""Experiments with cars: a queue at a light, delay, an all-way stop, following, and amber."""

from collections import deque
from typing import NamedTuple

import numpy as np

from tools.scenes import Models, Scene, StagedCar
from tools.scenes.scene import Timings

HOUR_S = 3600
TOWN_SPEED = 50 / 3.6  # m/s
TEST_CAR = {"length": 4.2, "width": 1.8, "top_speed": TOWN_SPEED, "acceleration": 2.0}
ARM_CELLS = 16
JUNCTION = (ARM_CELLS, ARM_CELLS)
ENTRY_M = 280.0  # before the stop line
EXIT_M = 100.0  # beyond it, where a car is back at full speed
GONE_M = 200.0  # beyond it, where a car is taken off
QUEUE = 20  # cars
STARTERS = 4  # the cars whose longer headways make up the lost time
ENTRY_HEADWAY_S = 1.5  # at least; a car that is held back at the entry counts that as delay
WARM_UP_S = 300.0


def crossroads(symbol: str, models: Models, **car: float) -> Scene:
    """Four long arms, with houses at the ends of one street only."""
    rows = [["."] * ARM_CELLS + ["|"] + ["."] * ARM_CELLS for _ in range(2 * ARM_CELLS + 1)]
    rows[ARM_CELLS] = ["-"] * ARM_CELLS + [symbol] + ["-"] * ARM_CELLS
    rows[ARM_CELLS - 1][1] = rows[ARM_CELLS + 1][-2] = "H"
    picture = "\n".join(map("".join, rows))
    models = models.with_car("test", **TEST_CAR | car)
    return Scene(picture, models, car_prefabs=["test"], number_of_cars=80, number_of_pedestrians=0)


class Approach:
    """Cars that go straight through the junction, and when each passed a mark beyond the line."""

    def __init__(self, scene: Scene, going: str, mark: float = 0.0) -> None:
        self.scene, self.going, self.mark = scene, going, mark
        self.coming: deque[StagedCar] = deque()
        self.passed: list[float] = []
        self._leaving: deque[StagedCar] = deque()

    def add(self, gap: float, speed: float = 0.0) -> None:
        car = self.scene.car_before(JUNCTION, self.going, gap, speed=speed, turning=["straight"])
        self.coming.append(car)

    def tail_gap(self) -> float:
        """From the line back to the last car's nose."""
        return self.coming[-1].gap_to_line(JUNCTION) if self.coming else -np.inf

    def top_up(self, cars: int) -> None:
        """Keep a queue waiting."""
        while len(self.coming) < cars:
            self.add(max(self.tail_gap(), 0.0) + 2 * TEST_CAR["length"])

    def look(self) -> None:
        if self.coming and (beyond := -self.coming[0].gap_to_line(JUNCTION) - self.mark) > 0:
            self.passed.append(self.scene.time - beyond / self.coming[0].speed)
            self._leaving.append(self.coming.popleft())
        if self._leaving and self._leaving[0].gap_to_line(JUNCTION) < -GONE_M:
            self._leaving.popleft().remove()


class Discharge(NamedTuple):
    headways: np.ndarray  # s, the first from the start of green
    flow: float  # cars an hour
    lost_time: float  # s


def discharge(models: Models, **car: float) -> Discharge:
    """A standing queue leaves a light, which stays green until the last car has gone."""
    scene = crossroads("L", models, **car)
    light, approach = scene.light(JUNCTION, "east"), Approach(scene, "east")
    scene.sim.lights.set(JUNCTION)
    scene.run_until(light.is_red)
    approach.top_up(QUEUE)
    scene.run(60)
    scene.sim.lights.set(JUNCTION, west="go")
    scene.step()
    green_at = scene.time - scene.sim.settings.time_step  # cars move in the step that it changes
    scene.run_until(lambda: approach.look() or not approach.coming)
    headways = np.diff([green_at, *approach.passed])
    steady = headways[STARTERS:].mean()
    return Discharge(headways, HOUR_S / steady, (headways[:STARTERS] - steady).sum())


class Signalled(NamedTuple):
    timings: Timings
    capacity: float  # cars an hour


def light_capacity(models: Models, cycles: int = 20) -> Signalled:
    """With the city's own cycle, and a queue that never empties."""
    scene = crossroads("L", models)
    timings, approach = scene.timings_of(scene.light(JUNCTION, "east")), Approach(scene, "east")

    def count() -> int:
        approach.top_up(QUEUE)
        approach.look()
        return len(approach.passed)

    before = scene.trace(count, sum(timings))[-1]
    cars = scene.trace(count, cycles * sum(timings))[-1] - before
    return Signalled(timings, cars / (cycles * sum(timings)) * HOUR_S)


def mean_delay(models: Models, demand: float, hours: float, seed: int = 1) -> float:
    """Seconds lost against a car that never slows, for random arrivals of `demand` an hour."""
    scene, random = crossroads("L", models), np.random.default_rng(seed)
    seconds = WARM_UP_S + hours * HOUR_S
    due = np.sort(random.uniform(0, seconds, round(demand * seconds / HOUR_S)))
    approach, entered = Approach(scene, "east", EXIT_M), 0
    while len(approach.passed) < len(due):
        is_due = entered < len(due) and due[entered] <= scene.time
        if is_due and approach.tail_gap() < ENTRY_M - ENTRY_HEADWAY_S * TOWN_SPEED:
            approach.add(ENTRY_M, TOWN_SPEED)
            entered += 1
        scene.step()
        approach.look()
    delays = approach.passed - due - (ENTRY_M + EXIT_M) / TOWN_SPEED
    return float(delays[due > WARM_UP_S].mean())


def webster_delay(demand: float, capacity: float, flow: float, cycle: float) -> float:
    """Seconds. The demand, the capacity and the saturation flow are in cars an hour."""
    green_share, load, rate = capacity / flow, demand / capacity, demand / HOUR_S
    uniform = cycle * (1 - green_share) ** 2 / (2 * (1 - green_share * load))
    random = load**2 / (2 * rate * (1 - load))
    return uniform + random - 0.65 * (cycle / rate**2) ** (1 / 3) * load ** (2 + 5 * green_share)


def stop_capacity(models: Models, goings: list[str], seconds: float = 600) -> float:
    """Cars an hour through an all-way stop, with a queue on each of these approaches."""
    scene = crossroads("S", models)
    approaches = [Approach(scene, going) for going in goings]

    def count() -> int:
        for approach in approaches:
            approach.top_up(4)
            approach.look()
        return sum(len(approach.passed) for approach in approaches)

    before = scene.trace(count, 60)[-1]
    return (scene.trace(count, seconds)[-1] - before) / seconds * HOUR_S


class Manner(NamedTuple):
    time_gap: float  # s
    standing_gap: float  # m
    acceleration: float  # m/s²
    braking: float  # m/s²


def manner(models: Models, prefab: str) -> Manner:
    """Measured from outside: pulling away, stopping at a sign, and behind a slow car that stops."""
    scene = Scene(
        """
        .H.......|.
        ---------S-
        .H.......|.
        """,
        models,
        car_prefabs=[prefab],
    )
    car = scene.car((1, 1), "east", turning=["straight"])
    changes = np.diff(scene.trace(lambda: car.speed, 45)) / scene.sim.settings.time_step
    scene.clear()
    leader, car = (scene.car((2, 1), "east", ahead=ahead) for ahead in (8, 0))
    leader.limit_speed(car.top_speed / 3)
    scene.run(35)
    moving_gap, speed = car.gap_to(leader), car.speed
    leader.stall()
    scene.run(20)
    standing_gap = car.gap_to(leader)
    return Manner((moving_gap - standing_gap) / speed, standing_gap, changes.max(), -changes.min())


def amber_time(top_speed: float) -> float:
    scene = crossroads("L", Models(), top_speed=top_speed)
    return scene.timings_of(scene.light(JUNCTION, "east")).amber
