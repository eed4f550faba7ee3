"""What a one-way street does to the pieces that it meets."""

from typing import NamedTuple

from alien_city.level.prefabs import LANE_OFFSET_M, PIECE_SIZE_M, Link, Piece
from alien_city.level.sides import Arms, port

LANE_WIDTH_M = 2 * LANE_OFFSET_M
KERB_Y_M = PIECE_SIZE_M - LANE_WIDTH_M  # of the road that a piece faces
AT_PORT_M = 0.05


class Trim(NamedTuple):
    """How a piece in one cell differs from its prefab."""

    unused_lanes: frozenset[str] = frozenset()
    far_lane: bool = False  # the road that it faces has no near lane


UNTRIMMED = Trim()
TO_FAR_LANE = Trim(far_lane=True)


def trim_for(piece: Piece, only_in: Arms, only_out: Arms) -> Trim:
    """Leaves out the lanes that would run against the traffic on these arms."""
    ends = [port(arm, -LANE_OFFSET_M) for arm in only_in]
    starts = [port(arm, LANE_OFFSET_M) for arm in only_out]
    return Trim(
        frozenset(
            name
            for name, line in piece.lanes.items()
            for point, ports in ((line[0], starts), (line[-1], ends))
            if any(abs(complex(*point[:2]) - closed) < AT_PORT_M for closed in ports)
        )
    )


def trimmed(piece: Piece, trim: Trim) -> Piece:
    if trim == UNTRIMMED:
        return piece
    lanes = {name: line for name, line in piece.lanes.items() if name not in trim.unused_lanes}
    links = [link for link in piece.links if not {link.source, link.target} & trim.unused_lanes]
    if trim.far_lane:
        lanes = {name: line[::-1] for name, line in lanes.items()}
        links = [_to_far_lane(link) for link in links]
    return piece.model_copy(update={"lanes": lanes, "links": tuple(links)})


def _to_far_lane(link: Link) -> Link:
    """That lane runs the other way, so the way in becomes the way out."""
    via = tuple((x, y + LANE_WIDTH_M * (y > KERB_Y_M), *rest) for x, y, *rest in link.via[::-1])
    return link.model_copy(update={"source": link.target, "target": link.source, "via": via})
