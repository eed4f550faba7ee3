"""A copy of all that moves, so that one thread can draw while another steps."""

import math
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from alien_city.city.scenery import Scenery
from alien_city.kernels.bundle import Bundle
from alien_city.kernels.jit import entry_point, kernel
from alien_city.kernels.tables import Byte, Single, Table, new_table
from alien_city.level.level import Level
from alien_city.settings import Settings
from alien_city.sim.agents import Agent, Body
from alien_city.sim.cars.route import booking_of, turn_of
from alien_city.sim.cars.routing import CLOSED
from alien_city.sim.cars.rows import Car
from alien_city.sim.events import CAR_ACCIDENT, PEDESTRIAN_ACCIDENT
from alien_city.sim.signals.cycle import glowing
from alien_city.sim.world import World, before

INDICATES_WITHIN_M = 22.0  # of a turn
STRAIGHT_ON = 0.5  # the sine of the sharpest bend that needs no turn lights


class Figure:
    """An agent as it is drawn. It keeps its row. The GPU takes its floats in this order."""

    x: Single  # m
    y: Single  # m
    heading: Single  # radians
    speed: Single  # m/s
    # The pose one step earlier. For an agent that has just come out, the same as now.
    previous_x: Single
    previous_y: Single
    previous_heading: Single
    travelled: Single  # m on this trip
    red: Single  # its paint, in sRGB
    green: Single
    blue: Single
    indicating: Single  # a car's turn lights: 1 to the left, -1 to the right, or 0
    prefab: Byte  # a car's index in Level.cars
    state: Byte  # 0 sober, 1 drunk, 2 accident
    on_street: bool
    braking: bool


@dataclass(frozen=True)
class Snapshot:
    time: float  # s
    cars: Table[Figure]
    pedestrians: Table[Figure]
    lamps_on: NDArray[np.bool_]  # a row for each of Scenery.lamps
    accidents: int
    settings: Settings = field(default_factory=Settings)  # those now in force
    barriers: tuple[tuple[complex, complex], ...] = ()  # where each closed lane starts, and its way


def take_snapshot(world: World, level: Level, scenery: Scenery) -> Snapshot:
    cars, pedestrians = (
        new_table(Figure, len(agents)) for agents in (world.cars, world.pedestrians)
    )
    _draw(world, Figures(cars=cars, pedestrians=pedestrians))
    paints = np.array([car.colour for car in level.cars], np.float32)
    cars["red"][:], cars["green"][:], cars["blue"][:] = paints[cars["prefab"]].T
    group, signal = scenery.lamps["group"], scenery.lamps["signal"]
    heads = world.heads
    shown = glowing(heads["lit"], heads["blinking"], heads["blinks_from"], world.clock.now)
    lamps_on = np.append(shown, 0)[group] >> signal & 1 == 1
    accidents = world.event_totals[CAR_ACCIDENT] + world.event_totals[PEDESTRIAN_ACCIDENT]
    entries = world.streets.lanes["first_segment"][world.queues["jam"] == CLOSED]
    starts, ways = (world.streets.segments[it][entries].tolist() for it in ("start", "direction"))
    time, barriers = float(world.clock.now), tuple(zip(starts, ways, strict=True))
    return Snapshot(time, cars, pedestrians, lamps_on, int(accidents), level.settings, barriers)


class Figures(Bundle):
    cars: Table[Figure]
    pedestrians: Table[Figure]


@entry_point
def _draw(world: World, figures: Figures) -> None:
    for row in range(len(world.cars)):
        car, figure = world.cars[row], figures.cars[row]
        _draw_agent(figure, car, before(world, world.car_bodies, row))
        figure.prefab, figure.braking = car.prefab, car.is_braking
        if car.on_street:
            figure.indicating = _side_of_next_turn(world, car)
    for row in range(len(world.pedestrians)):
        pedestrian, figure = world.pedestrians[row], figures.pedestrians[row]
        _draw_agent(figure, pedestrian, before(world, world.pedestrian_bodies, row))
        figure.red, figure.green, figure.blue = pedestrian.red, pedestrian.green, pedestrian.blue


@kernel
def _draw_agent(figure: Figure, agent: Agent, earlier: Body) -> None:
    figure.x, figure.y = agent.position.real, agent.position.imag
    figure.heading = math.atan2(agent.direction.imag, agent.direction.real)
    figure.previous_x, figure.previous_y = earlier.centre.real, earlier.centre.imag
    figure.previous_heading = math.atan2(earlier.direction.imag, earlier.direction.real)
    figure.speed, figure.travelled = abs(agent.speed), agent.odometer
    figure.state, figure.on_street = agent.state, agent.on_street


@kernel
def _side_of_next_turn(world: World, car: Car) -> float:
    """Of the turn that the car is on, or is coming to."""
    leg = car.cursor.leg if car.cursor.on_turn else car.cursor.leg + 1
    if leg > car.planned_leg:
        return 0.0
    begins_at = booking_of(world, car, leg).starts_at if leg <= car.booked_leg else car.line_at
    turn = turn_of(world, car, leg)
    if turn.length == 0 or begins_at - car.odometer > INDICATES_WITHIN_M:
        return 0.0
    segments = world.streets.segments
    bend = segments[turn.joined_segment].direction / segments[turn.first_segment].direction
    return math.copysign(1.0, bend.imag) if abs(bend.imag) > STRAIGHT_ON else 0.0
