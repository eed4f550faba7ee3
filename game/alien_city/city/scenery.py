"""What there is to see of a city, apart from its agents."""

from dataclasses import dataclass
from pathlib import Path

from alien_city.kernels.tables import Single, Table


class Fixture:
    """One mesh standing somewhere."""

    mesh: int  # in Scenery.meshes
    x: float  # m
    y: float  # m
    z: float  # m
    heading: float  # radians that the mesh is turned, anticlockwise


class LampFixture(Fixture):
    red: Single
    green: Single
    blue: Single
    size: Single
    group: int  # the signal group that drives it
    signal: int  # it glows while the group shows this, by its place among the level's signals


@dataclass(frozen=True)
class Scenery:
    meshes: tuple[Path, ...]
    fixtures: Table[Fixture]  # pieces, signs, posts and stop lines
    lamps: Table[LampFixture]
    bounds: tuple[float, float, float, float]  # west, south, east and north edges, in metres
