"""The schema of prefabs: road pieces, houses, parks, props, cars and pedestrians.

A piece is drawn about its own centre, in metres, with x east and y north, for right-hand traffic.
For left-hand traffic every lane and link runs backwards.
"""

import re
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from alien_city.shares import TreeShares

PIECE_SIZE_M = 20.0
LANE_OFFSET_M = 1.75  # from a road's centre line, where it leaves a cell
MOST_PARTS = 64  # in any one list of a prefab
# A navmesh tile tells 63 kinds of ground apart. A road's also holds the two pieces that face it.
MOST_LANES = 60
MOST_CROSSINGS = 20
STREET = "street"  # in a link: the near lane of the road that the piece faces

Side = Literal["north", "east", "south", "west"]
Metres = Annotated[float, Field(ge=-2 * PIECE_SIZE_M, le=2 * PIECE_SIZE_M)]
Point = tuple[Metres, Metres]
# [x, y], or [x, y, radius] for a rounded corner.
Corner = Annotated[tuple[Metres, ...], Field(min_length=2, max_length=3)]
Line = Annotated[tuple[Corner, ...], Field(min_length=2, max_length=MOST_PARTS)]
Outline = Annotated[tuple[Corner, ...], Field(min_length=3, max_length=MOST_PARTS)]
Share = Annotated[float, Field(ge=0, le=1)]
Colour = tuple[Share, Share, Share]  # sRGB


class Schema(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


class Link(Schema):
    """A one-way navmesh link, from the end of one lane to the start of another."""

    source: str = Field(alias="from")
    target: str = Field(alias="to")
    via: tuple[Corner, ...] = Field(default=(), max_length=MOST_PARTS)


class Strip(Schema):
    """A band along a centre line."""

    line: Line
    width: float = Field(gt=0, le=PIECE_SIZE_M)


class Crossing(Schema):
    """Where people walk across the way of cars, from one edge to the other."""

    line: tuple[Point, Point]
    width: float = Field(ge=1.5, le=PIECE_SIZE_M)


class Prop(Schema):
    mesh: str
    at: tuple[Metres, Metres, Metres] = (0, 0, 0)


def signal_name(typed: str) -> str:
    name = typed.strip().casefold().replace("_", "-")
    if not re.fullmatch(r"[\w-]{1,40}", name):
        raise ValueError(f"cannot have {typed[:40]!r}: a signal is one word, such as turn-left")
    return name


class Lamp(Prop):
    """A mesh that glows while its signal shows."""

    signal: Annotated[str, AfterValidator(signal_name)] = Field(
        description="stop, wait, go, turn-left, walk, bicycle, or a name of your own."
    )
    colour: Colour
    size: float = Field(1.0, ge=0.1, le=10, description="How many times its mesh's own size.")
    mirrors: bool = Field(
        False, description="Turn it round for left-hand traffic, as an arrow needs."
    )


class Fittings(Schema):
    """What stands at a stop line or at the end of a crosswalk. Meshes look back along -x."""

    props: tuple[Prop, ...] = Field(default=(), max_length=MOST_PARTS)
    lamps: tuple[Lamp, ...] = Field(default=(), max_length=MOST_PARTS)


class Solid(Schema):
    """A box that begins at the stop line, for the cars' rays to find."""

    length: float = Field(default=1.0, ge=0.2, le=3)
    width: float = Field(default=3.0, ge=1, le=3.5)


class Control(Schema):
    """How every lane into the piece's links is ruled."""

    rule: Literal["give_way", "stop", "lights"] = "give_way"
    solid: Solid = Solid()
    approach: Fittings = Fittings()  # from the lane's end: x onwards, y towards the kerb
    crosswalk: Fittings = Fittings()  # from each end of a crosswalk: x away from the road


class Prefab(Schema):
    format: Literal[1]
    name: str  # the file's stem; not written in the file
    description: str = Field(default="", max_length=200)  # for an editor's palette


class Drawn(Prefab):
    """What can stand in a cell of the map."""

    # Each cell shows one of them.
    meshes: tuple[str, ...] = Field(min_length=1, max_length=MOST_PARTS)
    symbols: str = Field(default="", max_length=MOST_PARTS)  # the characters that stand for it


class Piece(Drawn):
    kind: Literal["piece"]
    arms: tuple[Side, ...] = ()  # where its road leaves the cell. With none, it faces north.
    one_way: bool = False  # its road is driven only from its first arm to its second
    frontage: bool = False  # houses and parks may face it
    lanes: dict[str, Line] = Field(default_factory=dict, max_length=MOST_LANES)
    links: tuple[Link, ...] = Field(default=(), max_length=MOST_PARTS)
    roadway: tuple[Outline, ...] = Field(default=(), max_length=MOST_PARTS)  # kerb to kerb
    sidewalks: tuple[Strip, ...] = Field(default=(), max_length=MOST_PARTS)
    crossings: tuple[Crossing, ...] = Field(default=(), max_length=MOST_CROSSINGS)
    places: tuple[Point, ...] = Field(default=(), max_length=MOST_PARTS)  # a door, or park spots
    control: Control = Control()

    @property
    def is_visited(self) -> bool:
        """Whether agents can come onto it, so that it is of no use away from a road."""
        return bool(self.places or self.links or self.sidewalks)


class PropPrefab(Drawn):
    """Only to look at."""

    kind: Literal["prop"]

    def as_piece(self) -> Piece:
        return Piece.model_validate({**dict(self), "kind": "piece"})


class AgentPrefab(Prefab):
    mesh: str  # looks along +x, stands on z = 0
    far_mesh: str | None = None  # a simpler one for the distance
    tree: TreeShares = Field(min_length=1)  # a file in trees/, or several in shares


class CarPrefab(AgentPrefab):
    kind: Literal["car"]
    length: float = Field(ge=2, le=6)  # m
    width: float = Field(ge=1.2, le=2)  # m
    top_speed: float = Field(ge=1, le=14)  # m/s
    acceleration: float = Field(default=2.0, ge=0.8, le=3)  # m/s²
    colour: Colour


Pace = Annotated[float, Field(ge=0.3, le=3)]  # m/s


class PedestrianPrefab(AgentPrefab):
    kind: Literal["pedestrian"]
    radius: float = Field(ge=0.15, le=0.3)  # m
    speed: tuple[Pace, Pace]  # the slowest and the fastest
    drunk_speed: tuple[Pace, Pace]
