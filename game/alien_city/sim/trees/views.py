"""What a Python leaf is given: the agents that have reached it, as NumPy columns."""

from functools import cached_property, partial
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike

from alien_city.behavior.sites import MAIN_STRAND
from alien_city.errors import InputError
from alien_city.kernels.tables import as_array
from alien_city.sim.pedestrians.walking import FASTEST_PACE
from alien_city.sim.sending import redirect_car, redirect_pedestrian
from alien_city.sim.stops import Stops
from alien_city.sim.trees.batches import Batch
from alien_city.sim.trees.columns import Array, Column, View
from alien_city.sim.trees.dealing import Rows
from alien_city.sim.trees.nearest import Nearest, Points, nearest

WIDEST_OFFSET_M = 2.5


def _points(x: ArrayLike, y: ArrayLike) -> Points:
    return np.ravel(np.asarray(x, float) + 1j * np.asarray(y, float))


def _gap(meaning: str, path: str) -> Column:
    return Column(f"{meaning}, in metres, or infinity.", path)


class Agents(View):
    """Cars or pedestrians. Each column has a value for each of them."""

    KINDS: ClassVar[tuple[str, ...]] = ("car", "pedestrian")
    _batch: Batch

    def __init__(self, batch: Batch, others: bool = False) -> None:
        table = as_array(getattr(batch.step.world, f"{self.KINDS[0]}s"))
        rows = np.flatnonzero(table["on_street"]) if others else batch.rows
        super().__init__(table, rows, may_write=not others)
        vars(self)["_batch"] = batch

    def _stops(self) -> Stops:
        blueprint = self._batch.step.blueprint
        return blueprint.garages if isinstance(self, Cars) else blueprint.places

    def _send(self, rows: Rows, stops: Array) -> None:
        """A route cannot change between sensing and moving, so it does when the step is over."""
        step, count = self._batch.step, len(self._stops().rows)
        if stops.min() < 0 or stops.max() >= count:
            raise InputError(f"a destination is the number of a stop, from 0 to {count - 1}.")
        redirect: Any = redirect_car if isinstance(self, Cars) else redirect_pedestrian
        for row, stop in zip(rows.tolist(), stops.tolist(), strict=True):
            step.afterwards.append(partial(redirect, step.world, self._table[row], stop))

    def _was_running(self) -> Array:
        batch, strand = self._batch, self._batch.call.strand
        if strand == MAIN_STRAND or not self._may_write:
            running = self._field("tree.running_node")
        else:
            running = batch.grove.memory_in(batch.step.world)[self._rows, strand.number]
        return np.equal(running, batch.call.node) & self._may_write

    row = Column("Its row in `sim.cars` or `sim.pedestrians`.", "row")
    x = Column("Metres east.", lambda view: view._whole("position").real[view._rows])
    y = Column("Metres north.", lambda view: view._whole("position").imag[view._rows])
    heading = Column(
        "Radians, anticlockwise from east.", lambda view: np.angle(view._field("direction"))
    )
    speed = Column("In m/s.", "speed")
    state = Column("`SOBER`, `DRUNK` or `ACCIDENT`.", "state")
    odometer = Column("Metres on this trip.", "odometer")
    was_running = Column("Did this leaf run on its last tick, with no halt since?", _was_running)
    origin = Column("The stop that this trip began at.", "origin")
    destination = Column(
        "The stop that it is going to. One that it cannot reach is ignored.", "destination", _send
    )

    @property
    def time(self) -> float:
        """Simulated seconds, at the end of this step."""
        return float(self._batch.step.world.clock.now)

    @property
    def time_step(self) -> float:
        """In seconds."""
        return float(self._batch.step.world.rules.time_step)

    @cached_property
    def random(self) -> np.random.Generator:
        """A NumPy `Generator`, seeded so that the run repeats."""
        step = self._batch.step
        return np.random.default_rng([step.seed, step.world.clock.step, step.calls, 1])

    @cached_property
    def stops(self) -> np.recarray[Any, Any]:
        """The garages, or the doors and parks, with `x`, `y` and `name`."""
        stops = self._stops()
        places = stops.rows["position"]
        names = np.array(stops.names, str)
        columns = [("x", float), ("y", float), ("name", names.dtype)]
        return np.rec.fromarrays([places.real, places.imag, names], dtype=columns)

    @cached_property
    def all_cars(self) -> "Cars":
        """Every car on the street, to read. Some may have moved in this step already."""
        return Cars(self._batch, others=True)

    @cached_property
    def all_pedestrians(self) -> "Pedestrians":
        """Likewise."""
        return Pedestrians(self._batch, others=True)

    def nearest(self, x: ArrayLike, y: ArrayLike) -> Nearest:
        """For each agent, the nearest of these points: its `number`, `distance` and `heading`."""
        return nearest(self._field("position"), _points(x, y))

    def stop_nearest(self, x: ArrayLike, y: ArrayLike) -> Rows:
        """For each of these points, the nearest stop."""
        return nearest(_points(x, y), self._stops().rows["position"]).number


class Cars(Agents):
    KINDS = ("car",)

    def _wish_speed(self, rows: Rows, speeds: Array) -> None:
        self._whole("wish.speed")[rows] = np.clip(speeds, 0, self._table["top_speed"][rows])

    def _wish_stop(self, rows: Rows, distances: Array) -> None:
        self._whole("wish.stop_within")[rows] = np.maximum(distances, 0)

    def _wish_offset(self, rows: Rows, offsets: Array) -> None:
        self._whole("wish.offset")[rows] = np.clip(offsets, -WIDEST_OFFSET_M, WIDEST_OFFSET_M)

    top_speed = Column("In m/s.", "top_speed")
    standing_for = Column("Seconds since it last moved.", "standing_for")
    car_gap = _gap("To the car that its rays have found", "senses.car_gap")
    pedestrian_gap = _gap("To the pedestrian that they have found", "senses.pedestrian_gap")
    line_gap = _gap("To the light or stop sign that they have found", "senses.solid_distance")
    wished_speed = Column("In m/s, up to its top speed.", "wish.speed", _wish_speed)
    wished_stop = Column("It brakes to stop within so many metres.", "wish.stop_within", _wish_stop)
    wished_offset = Column(
        f"Metres to the left of its lane's centre, up to {WIDEST_OFFSET_M} either way.",
        "wish.offset",
        _wish_offset,
    )


class Pedestrians(Agents):
    KINDS = ("pedestrian",)

    def _wished_heading(self, rows: Rows | None = None) -> Array:
        rows = self._rows if rows is None else rows
        velocities = self._whole("wish.velocity")[rows]
        return np.angle(np.where(velocities == 0, self._table["course"][rows], velocities))

    def _wish_speed(self, rows: Rows, speeds: Array) -> None:
        onward = np.exp(1j * self._wished_heading(rows))
        self._whole("wish.velocity")[rows] = np.clip(speeds, 0, FASTEST_PACE) * onward

    def _wish_heading(self, rows: Rows, headings: Array) -> None:
        velocities = self._whole("wish.velocity")
        self._table["course"][rows] = onward = np.exp(1j * np.nan_to_num(headings))
        velocities[rows] = abs(velocities[rows]) * onward

    pace = Column("Its own walking speed, in m/s.", "pace")
    is_waiting = Column("Is it waiting at a kerb?", "is_waiting")
    is_on_road = Column(
        "Is it on the road, a crosswalk or a driveway?",
        lambda view: view._field("ground.is_road") | (view._field("ground.crossing") >= 0),
    )
    car_gap = _gap("To the nearest car that it has noticed", "senses.car_gap")
    pedestrian_gap = _gap("To the nearest pedestrian that it has noticed", "senses.nearest_gap")
    wished_speed = Column(
        f"In m/s, up to {FASTEST_PACE:g}.",
        lambda view: abs(view._field("wish.velocity")),
        _wish_speed,
    )
    wished_heading = Column("Where it walks, or turns to look.", _wished_heading, _wish_heading)
