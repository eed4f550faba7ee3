"""The schema of a level file."""

from typing import Annotated, Any, Literal

from pydantic import ConfigDict, Field, field_validator

from alien_city.level.plans import MOST_PLANS, Plan, Timing
from alien_city.level.prefabs import Schema, Side
from alien_city.limits import LONGEST_RUN_S
from alien_city.settings import EVERYWHERE

MOST_CELLS_A_SIDE = 256
MOST_EVENTS = 2000
Index = Annotated[int, Field(ge=0, le=MOST_CELLS_A_SIDE - 1)]


class CellEntry(Timing):
    """What `pieces:` says about one cell."""

    at: tuple[Index, Index]
    facing: Side | None = None
    name: str | None = Field(None, min_length=1, max_length=80)
    prefab: str | None = None
    weight: float | None = Field(
        None, ge=0.001, le=1000, description="How much it draws agents, against the usual 1."
    )

    @field_validator("name")
    @classmethod
    def _cannot_be_mistaken_for_other_places(cls, name: str | None) -> str | None:
        if name is None:
            return None
        if name.strip().casefold() == EVERYWHERE:
            raise ValueError(f"cannot be {name!r}, which means every place. Choose another")
        if not name.strip("0123456789, "):
            raise ValueError(f"cannot be {name!r}, which reads as a cell. Put a letter in it")
        return name.strip()


class EventEntry(Schema):
    """A command that is done at a set time. Its other keys are the command's arguments."""

    model_config = ConfigDict(extra="allow")

    time: float = Field(ge=0, le=LONGEST_RUN_S, description="Simulated seconds from the start.")
    do: str = Field(description="Such as close_street, crash_car, make_drunk or change.")


class LevelFile(Schema):
    format: Literal[1]
    name: str | None = Field(None, max_length=200)
    map: str
    settings: dict[str, Any] | None = None
    pieces: tuple[CellEntry, ...] | None = None
    plans: dict[str, Plan] | None = Field(
        None, max_length=MOST_PLANS, description="Plans for traffic lights, by name."
    )
    events: tuple[EventEntry, ...] | None = Field(None, max_length=MOST_EVENTS)
