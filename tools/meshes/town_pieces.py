"""The meshes of one-way streets, roundabouts, towers and props, each with a far twin."""

from collections.abc import Callable
from functools import partial

from alien_city.level.legend import LEFT_SUFFIX
from alien_city.level.prefabs import Piece
from tools.meshes import one_ways, props, towers
from tools.meshes.shapes import Shape

ONE_WAYS = ("one_way", "one_way_inner_curve", "one_way_outer_curve", "one_way_crosswalk")
ROUNDABOUTS = ("roundabout", "roundabout_tee")


def builders(piece: Callable[[str], Piece]) -> dict[str, Callable[[bool], Shape]]:
    found = dict(props.PROPS)
    found |= {name: partial(towers.tower, name, piece("tower")) for name in towers.TOWERS}
    for names, build in (ONE_WAYS, one_ways.one_way), (ROUNDABOUTS, one_ways.roundabout):
        for name in names:
            found[name] = partial(build, piece(name), False)
            found[name + LEFT_SUFFIX] = partial(build, piece(name), True)
    return found
