"""What the window remembers between starts."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, Literal

from platformdirs import user_config_path
from pydantic import BaseModel, Field

from alien_city.atomic import make_folder, write_text
from alien_city.errors import InputError

FILE_NAME = "window.json"
SHORTEST_SIDE_PX = 200
Side = Annotated[int, Field(ge=SHORTEST_SIDE_PX, le=16_384)]
Scale = Annotated[float, Field(ge=0.75, le=4)]


def config_folder() -> Path:
    return user_config_path("alien-city", appauthor=False)


class Preferences(BaseModel):
    format: Literal[1] = 1
    size: tuple[Side, Side] | None = None  # of the window, in the screen's pixels
    scale: Scale | None = None  # by default, the desktop's
    quality: str | None = None  # by default, what suits the renderer
    panels: str = Field(default="", pattern=r"^[^\x00]*$")  # ImGui's record of their places
    values: dict[str, Any] = {}  # each activity's own


def read_preferences() -> Preferences:
    """The defaults, if the file is missing or spoilt: a layout is no reason not to start."""
    try:
        return Preferences.model_validate(json.loads((config_folder() / FILE_NAME).read_bytes()))
    except (OSError, ValueError, RecursionError):
        return Preferences()


def write_preferences(preferences: Preferences) -> None:
    with suppress(InputError):  # as with a read-only home
        make_folder(config_folder())
        write_text(config_folder() / FILE_NAME, preferences.model_dump_json(indent=1))
