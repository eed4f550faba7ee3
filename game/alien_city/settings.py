"""The settings of a run. The level file, `--set`, Python keywords and the panel all use them."""

import re
from numbers import Integral
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from alien_city.kernels.clock import hour_of_day
from alien_city.shares import TreeShares

MOST_AGENTS = 500_000  # of each kind
MOST_CAR_PREFABS = 64
LONGEST_WAIT_S = 3600
WAIT_FOR_RESET = ("car_prefabs", "pedestrian_prefab", "driving_side", "time_step")
# Hour by hour from midnight, with a rush at 8 and at 17.
WORKDAY = (
    *(0.1, 0.05, 0.05, 0.05, 0.1, 0.2, 0.45, 0.85, 1.0, 0.7, 0.5, 0.5),
    *(0.6, 0.55, 0.55, 0.65, 0.85, 1.0, 0.85, 0.6, 0.45, 0.35, 0.25, 0.15),
)
EVERYWHERE = "all"
CELL = re.compile(r"\s*(\d{1,9})\s*,\s*(\d{1,9})\s*")  # "column,row"


def _not_true_or_false(value: Any) -> Any:
    # NumPy's own bool has this name too, and pydantic would take either for 0 or 1.
    if type(value).__name__ == "bool":
        raise ValueError(f"needs a number, not {value}")
    return value


def _plain(value: Any) -> Any:
    """What NumPy or pandas holds, as Python's own numbers and lists."""
    return value.tolist() if hasattr(value, "tolist") else value


def _as_a_word(value: Any) -> Any:
    return re.sub("[- ]", "_", value.strip().casefold()) if isinstance(value, str) else value


def _split_at_commas(value: Any) -> Any:
    return [name.strip() for name in value.split(",")] if isinstance(value, str) else value


def _is_cell(value: Any) -> bool:
    return (
        isinstance(value, list | tuple)
        and len(value) == 2
        and all(isinstance(part, str | Integral) and str(part).isdecimal() for part in value)
    )


def cell_in(place: str) -> tuple[int, int] | None:
    """The cell that "column,row" stands for. None for a name."""
    found = CELL.fullmatch(place)
    return (int(found[1]), int(found[2])) if found else None


def places_in(text: str) -> list[str]:
    """Such as "Lookout, 5,2"."""
    return [match[0] for match in re.finditer(rf"{CELL.pattern}(?=,|$)|[^,]+", text)]


def _place_names(value: Any) -> str | tuple[str, ...]:
    value = _plain(value)
    if isinstance(value, str):
        if value.casefold() == EVERYWHERE:
            return EVERYWHERE
        value = places_in(value)
    if _is_cell(value):
        value = [value]
    listed = list(map(_plain, value)) if isinstance(value, list | tuple) else []
    if not listed or not all(isinstance(place, str) or _is_cell(place) for place in listed):
        raise ValueError("needs `all`, or a list of names and cells such as [Lookout, [5, 2]]")
    return tuple(
        place.strip() if isinstance(place, str) else f"{place[0]},{place[1]}" for place in listed
    )


def one_place(value: Any) -> str:
    """A cell's name, or "column,row"."""
    value = _plain(value)
    if _is_cell(value):
        return f"{value[0]},{value[1]}"
    if not isinstance(value, str):
        raise ValueError("needs a name, or a cell such as [5, 2]")
    return value.strip()


def _shares_of_the_day(value: Any) -> Any:
    value = _plain(value)
    if isinstance(value, str) and value.strip().casefold() == "workday":
        return WORKDAY
    return [value] if isinstance(value, int | float) else _split_at_commas(value)


Number = BeforeValidator(_not_true_or_false)
LightControl = Annotated[
    Literal["fixed", "actuated", "max_pressure", "flashing", "off"], BeforeValidator(_as_a_word)
]
Places = Annotated[Literal["all"] | tuple[str, ...], BeforeValidator(_place_names)]


Shares = Annotated[
    tuple[Annotated[float, Field(ge=0, le=1), Number], ...], BeforeValidator(_shares_of_the_day)
]


def _setting(default: Any, description: str, unit: str = "", **limits: Any) -> Any:
    return Field(default, description=description, json_schema_extra={"unit": unit}, **limits)


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    number_of_cars: Annotated[int, Number] = _setting(
        20, "How many cars the city has, on the street or in garages.", "cars", ge=0, le=MOST_AGENTS
    )
    number_of_pedestrians: Annotated[int, Number] = _setting(
        30, "How many pedestrians the city has, indoors or out.", "aliens", ge=0, le=MOST_AGENTS
    )
    car_prefabs: Annotated[tuple[str, ...], BeforeValidator(_split_at_commas)] = _setting(
        ("miner", "carrier", "speedster"),
        "The kinds of car, by their names in models/cars.",
        min_length=1,
        max_length=MOST_CAR_PREFABS,
    )
    pedestrian_prefab: str = _setting(
        "alien", "The kind of pedestrian, by its name in models/pedestrians."
    )
    car_trees: TreeShares = _setting(
        "", "The cars' trees in place of their prefabs', as in `90% car.xml + 10% reckless.xml`."
    )
    pedestrian_trees: TreeShares = _setting("", "The same for pedestrians.")
    car_spawn_points: Places = _setting(EVERYWHERE, "The garages where cars start and go.")
    pedestrian_spawn_points: Places = _setting(
        EVERYWHERE, "The houses and parks where pedestrians start and go."
    )
    time_for_car_to_spawn: Annotated[float, Number] = _setting(
        4.0, "The gap between cars leaving one garage.", "s", ge=0, le=LONGEST_WAIT_S
    )
    max_destination_time: Annotated[float, Number] = _setting(
        5.0,
        "A pedestrian appears, and later stays, for a random time up to this.",
        "s",
        ge=0,
        le=LONGEST_WAIT_S,
    )
    chaos_chance: Annotated[float, Number] = _setting(
        0.02,
        "The chance of getting drunk: for a pedestrian each time it leaves a place, "
        "for a car on each piece that it drives.",
        ge=0,
        le=1,
    )
    max_chaos_time: Annotated[float, Number] = _setting(
        10.0, "An agent stays drunk for a random time up to this.", "s", ge=0, le=LONGEST_WAIT_S
    )
    max_accident_time: Annotated[float, Number] = _setting(
        10.0,
        "After an accident, both stand still for a random time up to this.",
        "s",
        ge=0,
        le=LONGEST_WAIT_S,
    )
    blink_speed: Annotated[float, Number] = _setting(
        5.0, "How often drunk and crashed agents swing to red, or back.", "1/s", ge=0, le=50
    )
    start_hour: Annotated[float, Number] = _setting(
        19.0, "The hour of the day at time 0.", "h", ge=0, le=24
    )
    day_length: Annotated[float, Number] = _setting(
        86400.0, "How long a day lasts, for daylight, demand and the lights.", "s", ge=10, le=1e9
    )
    hourly_demand: Shares = _setting(
        (1.0,),
        "The share of the agents who set out, at times spread evenly over the day from midnight. "
        "`workday` has two rush hours.",
        min_length=1,
        max_length=288,
    )
    light_control: LightControl = _setting(
        "fixed",
        "What runs the lights of each junction that has no `control` of its own. "
        "A junction that is `flashing` or `off` works as a stop junction.",
    )
    driving_side: Literal["right", "left"] = _setting(
        "right", "The side of the road that cars keep to."
    )
    time_step: Annotated[float, Number] = _setting(
        0.1, "The simulated time of one step. The window draws between steps.", "s", ge=0.02, le=0.5
    )

    def hour_at(self, time: float) -> float:
        """Of the day, from 0 to 24."""
        return hour_of_day(self.start_hour, self.day_length, time)
