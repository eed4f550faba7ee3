"""What Python users read of a run: its tables and its summary. All are copies."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from alien_city.city.junctions import Junctions
from alien_city.errors import InputError
from alien_city.kernels.tables import NONE, Table, as_array
from alien_city.level.level import Level
from alien_city.level.place_names import place_names
from alien_city.level.spawn_points import find_placement
from alien_city.near_miss import MOST_CHOICES_LISTED
from alien_city.sim import tallies
from alien_city.sim.columns import Records, joined, ratio, records_of
from alien_city.sim.events import CAR_TRIP, EVENTS_KEPT, KINDS, PEDESTRIAN_TRIP
from alien_city.sim.world import World

AGENTS = np.array(["car", "pedestrian"])  # by the kind of their trips
METRES_IN_KM = 1000
DECIMALS = 3  # milliseconds and millimetres


def agent_records(agents: Table[Any], *sizes: str) -> Records:
    return records_of(
        x=agents["position"].real,
        y=agents["position"].imag,
        heading=np.angle(agents["direction"]),
        speed=abs(agents["speed"]),
        on_street=agents["on_street"],
        state=agents["state"],
        **{size: agents[size] for size in sizes},
    )


def events_since(world: World, first: int | None = None) -> NDArray[Any]:
    """From the event of this number on, or else the latest EVENTS_KEPT."""
    count, size = world.clock.event_count, len(world.events)
    if first is None:
        first = max(count - EVENTS_KEPT, 0)
    if count - first > size:
        raise LookupError(f"{count - first - size:,} events are no longer kept")
    return as_array(world.events)[np.arange(first, count) % size]


def event_records(level: Level, events: NDArray[Any]) -> Records:
    rows = {party: events[party] for party in ("car", "pedestrian", "other_car")}
    sides = {party: "car" if party == "car" else "other" for party in rows}
    return records_of(
        time=events["time"],
        kind=np.array(KINDS)[events["kind"]],
        x=events["position"].real,
        y=events["position"].imag,
        **rows,
        place=place_names(level, events["position"]),
        **{
            f"{party}_speed": np.where(
                rows[party] == NONE, np.nan, events[f"{side}_speed"].astype(float)
            )
            for party, side in sides.items()
        },
        **{
            f"{party}_drunk": (rows[party] != NONE) & events[f"{side}_is_drunk"]
            for party, side in sides.items()
        },
    )


def trip_records(world: World, level: Level) -> Records:
    finished = finished_trips(world, level, events_since(world))
    return joined([finished, unfinished_trips(world, level)])


def finished_trips(world: World, level: Level, events: NDArray[Any]) -> Records:
    """In the order of their ends."""
    trips = events[events["kind"] <= PEDESTRIAN_TRIP]
    rows = np.maximum(trips["car"], trips["pedestrian"])
    duration, distance, delay = (
        trips[name].astype(float) for name in ("duration", "distance", "delay")
    )
    progress = tallies.Progress(rows, duration, distance, delay, trips["stops"])
    ends = trips["origin"], trips["destination"]
    return _trips(world, level, trips["kind"], ends, progress, trips["time"], True)


def unfinished_trips(world: World, level: Level) -> Records:
    parts = []
    for kind in CAR_TRIP, PEDESTRIAN_TRIP:
        agents, going = tallies.travellers(world, kind), tallies.trips_under_way(world, kind)
        ends = agents["origin"][going.rows], agents["destination"][going.rows]
        parts.append(_trips(world, level, kind, ends, going, world.clock.now, False))
    return joined(parts)


def _trips(
    world: World,
    level: Level,
    kind: Any,
    ends: tuple[NDArray[Any], NDArray[Any]],
    progress: tallies.Progress,
    until: Any,
    finished: bool,
) -> Records:
    stops = np.concatenate([world.garages["position"], world.places["position"]])
    first_stop = (kind == PEDESTRIAN_TRIP) * len(world.garages)
    points = stops[np.ravel(first_stop + np.array(ends))]
    origin, destination = np.split(place_names(level, points), 2)
    return records_of(
        agent=AGENTS[kind],
        row=progress.rows.astype(np.int32),
        origin=origin,
        destination=destination,
        start=np.round(until - progress.duration, DECIMALS) + 0.0,  # which makes -0 plain 0
        duration=np.round(progress.duration, DECIMALS),
        distance=progress.distance,
        delay=progress.delay,
        stops=progress.stops.astype(np.int32),
        finished=finished,
    )


def queues_at(world: World, level: Level, junctions: Junctions, at: Any) -> dict[str, int]:
    name = find_placement(level, at).name
    if name not in junctions.names:
        choices = ", ".join(f"[{each}]" for each in junctions.names[:MOST_CHOICES_LISTED])
        raise InputError(f"[{name}] is no junction. Junctions here: {choices or 'none'}.")
    own = np.flatnonzero(junctions.junction == np.argmax(junctions.names == name))
    lengths = tallies.queue_lengths(world, junctions)[own]
    return dict(zip(junctions.side[own].tolist(), lengths.tolist(), strict=True))


def approach_records(world: World, junctions: Junctions) -> Records:
    return records_of(
        junction=junctions.names[junctions.junction],
        side=junctions.side,
        **_traffic(*_approach_counts(world, junctions)),
    )


def junction_records(world: World, junctions: Junctions) -> Records:
    sums = (tallies.by_junction(junctions, each) for each in _approach_counts(world, junctions))
    return records_of(**junction_labels(junctions), **_traffic(*sums))


def junction_labels(junctions: Junctions) -> dict[str, Any]:
    centres = junctions.centres
    return {
        "junction": junctions.names,
        "x": centres.real,
        "y": centres.imag + 0.0,
        "control": junctions.controls,
    }


def _approach_counts(world: World, junctions: Junctions) -> list[NDArray[Any]]:
    counters = tallies.cars_passed, tallies.approach_delays, tallies.queue_lengths
    return [count(world, junctions) for count in counters]


def _traffic(*counts: NDArray[Any]) -> dict[str, Any]:
    passed, delay, queue = counts
    return {"cars_passed": passed, **delay_columns(delay, passed), "queue": queue}


def delay_columns(delay: NDArray[Any], passed: NDArray[Any]) -> dict[str, Any]:
    """With no car through, the mean is unknown rather than 0: the junction may be blocked."""
    return {"total_delay": delay, "mean_delay": np.where(passed > 0, ratio(delay, passed), np.nan)}


def summarise(world: World) -> dict[str, Any]:
    totals = dict(zip(KINDS, as_array(world.event_totals).tolist(), strict=True))
    cars, walkers = (tallies.trip_totals(world, kind) for kind in (CAR_TRIP, PEDESTRIAN_TRIP))
    measures = {
        "mean_car_delay": ratio(cars.delay, cars.trips),
        "mean_pedestrian_delay": ratio(walkers.delay, walkers.trips),
        "car_delay_per_km": ratio(cars.delay, cars.distance / METRES_IN_KM),
        "total_car_delay": cars.delay,
        "total_pedestrian_delay": walkers.delay,
        "mean_car_stops": ratio(cars.stops, cars.trips),
        "mean_car_speed": ratio(cars.distance, cars.duration),
        "car_km": cars.distance / METRES_IN_KM,
        "pedestrian_km": walkers.distance / METRES_IN_KM,
        "longest_wait": max(
            _longest_wait(world, world.cars), _longest_wait(world, world.pedestrians)
        ),
    }
    return {
        "time": float(world.clock.now),
        "cars_on_street": int(world.cars["on_street"].sum()),
        "pedestrians_on_street": int(world.pedestrians["on_street"].sum()),
        "car_trips": totals["car_trip"],
        "pedestrian_trips": totals["pedestrian_trip"],
        "accidents": totals["car_accident"] + totals["pedestrian_accident"],
        "car_accidents": totals["car_accident"],
        "pedestrian_accidents": totals["pedestrian_accident"],
        "red_lights_run": totals["red_light_run"],
        "stop_signs_run": totals["stop_sign_run"],
        **{name: round(float(value), DECIMALS) for name, value in measures.items()},
        "agent_steps": int(world.clock.agent_steps),
    }


def _longest_wait(world: World, agents: Table[Any]) -> float:
    """Waits that are not over yet count too."""
    oldest = agents["mark_times"].min(initial=np.inf, where=agents["on_street"][:, None])
    waiting = world.clock.now - oldest
    return float(max(agents["longest_wait"].max(initial=0), waiting))
