"""The ground that navmeshes are baked from, as square tiles that share a few designs."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from alien_city.city.layout import Indices, Layout
from alien_city.city.lines import Vectors, band, fill, points
from alien_city.city.shapes import Shape
from alien_city.city.streets import Network
from alien_city.city.traps import turns_of_no_return
from alien_city.kernels.tables import NONE
from alien_city.level.prefabs import PIECE_SIZE_M, Piece

# Labels of walking ground. Where patches overlap, the higher label wins.
ROAD, SIDEWALK, FIRST_CROSSING = range(3)

BODY_MARGIN_M = 0.31  # a pedestrian's centre keeps this far inside a sidewalk or a crossing
LANE_ISLAND_WIDTH_M = 1.0  # a lane is a narrow island, so that it touches no other


class Patch(NamedTuple):
    quadrilaterals: Vectors
    label: int


class Design(NamedTuple):
    """What one tile holds, about its own centre."""

    patches: list[Patch]
    links: list[tuple[complex, complex]]  # one way, from the first point to the second
    name: str = ""  # of its piece, for messages


@dataclass(frozen=True)
class Ground:
    tile_size: float  # m
    designs: list[Design]
    # For each tile:
    centre: Vectors
    design: Indices
    meaning: Indices  # a row of what each label stands for there: a crossing or a lane, or NONE
    first_link: Indices  # the turn that its first link stands for
    barred: Indices  # turns that no route may take


def walking_ground(layout: Layout, network: Network) -> Ground:
    """A road's tile also holds the driveways and paths of the houses and parks that face it."""
    parts: defaultdict[int, list[int]] = defaultdict(list)
    for placement, road in enumerate(layout.faces.tolist()):
        parts[placement].insert(0, placement)
        if road != NONE:
            parts[road].append(placement)
    # Shapes of one piece differ only in their lanes, so they can share a design.
    names = [each.piece.name for each in layout.shapes]
    shape = np.array([names.index(name) for name in names], np.intp)[layout.shape].tolist()
    direction, centre = layout.direction.tolist(), layout.centre.tolist()
    first_crossing = network.crossings.first.tolist()
    counts = [len(each.piece.crossings) for each in layout.shapes]

    keys: dict[tuple[tuple[int, complex, complex], ...], int] = {}
    design, crossings = [], []
    for tile in range(len(shape)):
        key = tuple(
            (shape[part], direction[part], centre[part] - centre[tile]) for part in parts[tile]
        )
        design.append(keys.setdefault(key, len(keys)))
        crossings.append(
            [first_crossing[part] + n for part in parts[tile] for n in range(counts[shape[part]])]
        )
    widest = max(map(len, crossings), default=0)
    meaning = [[NONE] * FIRST_CROSSING + row + [NONE] * (widest - len(row)) for row in crossings]
    patches = [_walking_patches(each.piece) for each in layout.shapes]
    return Ground(
        PIECE_SIZE_M,
        [_assemble([(patches[kind], turn, shift) for kind, turn, shift in key]) for key in keys],
        layout.centre,
        np.array(design, np.intp),
        np.array(meaning, np.intp),
        np.full(len(design), NONE),
        np.empty(0, np.intp),
    )


def _walking_patches(piece: Piece) -> list[Patch]:
    patches = []
    for corners in piece.roadway:
        kerb = points(corners, closed=True)
        margin = band(np.append(kerb, kerb[:2]), 3 * BODY_MARGIN_M)
        # Where the margin poked out of the tile, Recast would cut slivers off the sidewalks.
        margin = np.clip(margin.view(float), -PIECE_SIZE_M / 2, PIECE_SIZE_M / 2).view(complex)
        patches.append(Patch(np.concatenate([fill(kerb), margin]), ROAD))
    for sidewalk in piece.sidewalks:
        patches.append(
            Patch(band(points(sidewalk.line), sidewalk.width - 2 * BODY_MARGIN_M), SIDEWALK)
        )
    for number, crossing in enumerate(piece.crossings):
        start, end = points(crossing.line)
        beyond = (end - start) / abs(end - start) * (BODY_MARGIN_M - 0.02)
        strip = band(np.array([start - beyond, end + beyond]), crossing.width - 2 * BODY_MARGIN_M)
        patches.append(Patch(strip, FIRST_CROSSING + number))
    return patches


def _assemble(parts: list[tuple[list[Patch], complex, complex]]) -> Design:
    patches, earlier_crossings = [], 0
    for own_patches, direction, offset in parts:
        for quadrilaterals, label in own_patches:
            shift = earlier_crossings if label >= FIRST_CROSSING else 0
            patches.append(Patch(offset + direction * quadrilaterals, label + shift))
        earlier_crossings += sum(patch.label >= FIRST_CROSSING for patch in own_patches)
    return Design(patches, [])


def driving_ground(layout: Layout, network: Network) -> Ground:
    """Roads only: a car's path runs from lane to lane, and a driveway hangs on its lane."""
    roads = np.flatnonzero(layout.faces == NONE)
    poses = list(zip(layout.shape[roads].tolist(), layout.direction[roads].tolist(), strict=True))
    keys = {key: number for number, key in enumerate(dict.fromkeys(poses))}
    counts = np.array([len(shape.lanes) for shape in layout.shapes], np.intp)[layout.shape[roads]]
    label = np.arange(counts.max(initial=0))
    stretch = np.where(
        label < counts[:, None], network.lanes.stretches.first[roads, None] + label, NONE
    )
    return Ground(
        PIECE_SIZE_M,
        [_driving_design(layout.shapes[kind], direction) for kind, direction in keys],
        layout.centre[roads],
        np.array([keys[key] for key in poses], np.intp),
        np.where(stretch == NONE, NONE, network.lanes.lane[stretch]),
        network.links.first[roads],
        turns_of_no_return(network.streets),
    )


def _driving_design(shape: Shape, direction: complex) -> Design:
    def corners(segments: np.ndarray) -> Vectors:
        last = segments[-1]
        end = last["start"] + last["direction"] * last["length"] * last["chord_share"]
        return direction * np.append(segments["start"], end)

    islands = [band(corners(lane), LANE_ISLAND_WIDTH_M) for lane in shape.lanes]
    links = [corners(link.segments) for link in shape.links]
    return Design(
        [Patch(island, label) for label, island in enumerate(islands)],
        [(line[0], line[-1]) for line in links],
        shape.piece.name,
    )
