"""The figures of a summary that a sweep can plot, with their titles and units."""

from collections.abc import Iterable

from alien_city.errors import InputError
from alien_city.near_miss import quoted, suggest

MEASURES = {
    "accidents": ("Accidents", "in a run"),
    "car_accidents": ("Accidents between cars", "in a run"),
    "pedestrian_accidents": ("Accidents with a pedestrian", "in a run"),
    "red_lights_run": ("Red lights run", "in a run"),
    "stop_signs_run": ("Stop signs run", "in a run"),
    "car_trips": ("Car trips finished", "in a run"),
    "pedestrian_trips": ("Pedestrian trips finished", "in a run"),
    "mean_car_delay": ("Delay of a car trip", "s"),
    "mean_pedestrian_delay": ("Delay of a pedestrian's trip", "s"),
    "car_delay_per_km": ("Delay of cars", "s/km"),
    "total_car_delay": ("Total delay of cars", "s"),
    "total_pedestrian_delay": ("Total delay of pedestrians", "s"),
    "mean_car_stops": ("Stops", "in a car trip"),
    "mean_car_speed": ("Mean speed of cars", "m/s"),
    "car_km": ("Distance driven", "km"),
    "pedestrian_km": ("Distance walked", "km"),
    "longest_wait": ("Longest wait to advance 10 m", "s"),
    "cars_on_street": ("Cars on the street", "at the end"),
    "pedestrians_on_street": ("Pedestrians on the street", "at the end"),
}
USUAL_MEASURES = ("accidents", "mean_car_delay", "car_trips", "mean_pedestrian_delay")


def checked_measures(names: str | Iterable[str]) -> list[str]:
    listed = [names] if isinstance(names, str) else list(names)
    for name in listed:
        if name not in MEASURES:
            raise InputError(f"There is no measure {quoted(name)}. {suggest(str(name), MEASURES)}")
    return list(dict.fromkeys(listed or USUAL_MEASURES))
