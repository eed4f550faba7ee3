"""What `check` finds in a user's pieces and cars."""

from pathlib import Path

import pytest

from alien_city import Simulation
from alien_city.city.clearance import layout_fault, misfits
from alien_city.errors import InputError
from alien_city.level.legend import Legend
from alien_city.level.level_file import MOST_CELLS_A_SIDE
from alien_city.level.library import Library
from alien_city.level.loading import level_from_text
from alien_city.level.one_way import TO_FAR_LANE, trimmed
from alien_city.level.prefab_files import load_prefab
from alien_city.level.prefabs import MOST_CROSSINGS, MOST_LANES
from alien_city.navmesh.assembly import REFERENCE_BITS
from alien_city.sim.trial import try_prefab

WESTBOUND = "west: [[10, 1.75], [-10, 1.75]]"
TIGHT_CURVE = """extends: curve
symbols: "+"
roadway: [[[-10, -3.5], [-3.5, -3.5, 2], [-3.5, -10], [3.5, -10], [3.5, 3.5, 8], [-10, 3.5]]]
lanes:
  inner: [[-10, -1.75], [-1.75, -1.75, 3.5], [-1.75, -10]]
  outer: [[1.75, -10], [1.75, 1.75, 7], [-10, 1.75]]
"""


@pytest.fixture
def own(tmp_path):
    def own(kind, name, text):
        path = tmp_path / "models" / f"{kind}s" / f"{name}.yaml"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"format: 1\nkind: {kind}\n{text}")
        return path

    own("car", "bus", "extends: carrier\nlength: 6\nwidth: 2")
    return own


def tried(path):
    return try_prefab(*load_prefab(path))


def test_every_built_in_piece_has_room_for_the_largest_car(own):
    bus, _ = load_prefab(own("car", "bus", "extends: carrier\nlength: 6\nwidth: 2"))
    pieces = Legend(Library.of(None)).pieces
    for piece in *pieces.values(), trimmed(pieces["house"], TO_FAR_LANE):
        assert (layout_fault(piece), *misfits(piece, [bus])) == (None,)


def straight(lanes, more=""):
    return f"extends: straight\nlanes: {{{WESTBOUND}, {lanes}}}\n{more}"


CUT = "a: [[-10, -1.75], [-8, -1.75]], b: [[8, -1.75], [10, -1.75]]"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            straight(CUT, "links: [{from: a, to: b, via: [[-5, -1.75], [0, -7], [5, -1.75]]}]"),
            "the link from 'a' to 'b' is off the navmesh at [-3.",
        ),
        (
            straight("east: [[-10, -1.75], [-1, -1.75], [0, -2.5], [1, -1.75], [10, -1.75]]"),
            "no car can turn on the spot, as lane 'east' asks at [-1, -1.75]",
        ),
        (
            "extends: straight\ncrossings: [{line: [[0, -3.5], [0, 3.5]], width: 3}]",
            "lane 'eastbound' runs over a crossing",
        ),
        ("extends: house\ncrossings: []", "runs over the sidewalk at"),
        ("extends: house\nplaces: [[-8, -8]]", "places is not on a sidewalk"),
        (
            straight(
                f"{CUT}, dot: [[0, -1.75], [0.04, -1.75]]",
                "links: [{from: a, to: dot}, {from: dot, to: b}]",
            ),
            "link 1 of the piece 'mine' is off the navmesh",
        ),
        (
            "extends: house\nlinks: [{from: street, to: drive_in, "
            "via: [[-6.5, 19], [-1.75, 19, 4.75]]}, "
            "{from: drive_out, to: street, via: [[1.75, 18.25, 4.75], [6.5, 18.25]]}]",
            "does not end on a straight lane",
        ),
        ("extends: one_way\narms: [east, west]", "a lane must start at [10, 1.75]"),
        ("extends: tee\none_way: true", "only a road with two arms"),
    ],
)
def test_a_piece_that_no_car_could_use_is_refused(own, text, message):
    with pytest.raises(InputError) as raised:
        tried(own("piece", "mine", text))
    assert message in str(raised.value)


def test_a_bend_that_is_too_tight_for_one_car_is_refused_only_with_that_car(own, tmp_path):
    (warning,) = tried(own("piece", "tight", TIGHT_CURVE))
    assert warning.startswith("the car 'bus', 6 x 2 m, is too large to turn in the piece 'tight'")
    assert "needs a radius of 4.5 m, and lane 'inner' has 3.5 m" in warning
    odd_size, too_tight = tried(tmp_path / "models/cars/bus.yaml")
    assert too_tight == warning and odd_size.startswith("carrier.glb spans x -2.3 to 2.3, y -0.9")
    ring = "map: |\n  ++\n  ++\n"
    Simulation(level_from_text(ring, folder=tmp_path))
    with pytest.raises(InputError, match="too large to turn"):
        Simulation(level_from_text(ring, folder=tmp_path, car_prefabs=["miner", "bus"]))


@pytest.mark.parametrize(
    ("y", "message"), [(-3, "m over the kerb at"), (0, "two of them meet on lane 'west' and")]
)
def test_a_lane_too_near_the_kerb_or_the_other_lane_has_no_room(own, y, message):
    lane = f"east: [[-10, -1.75], [-8, -1.75, 15], [0, {y}, 15], [8, -1.75, 15], [10, -1.75]]"
    assert message in tried(own("piece", "mine", straight(lane)))[0]


def test_a_loop_whose_neck_is_too_narrow_for_two_long_cars_has_no_room(own):
    half = [[-10, -1.75], [-4.871, -1.75, 4.75], [-2.057, -4.75, 4.75], [4.75, -4.75, 4.75]]
    loop = half + [[x, -y, *radius] for x, y, *radius in reversed(half)]
    warnings = tried(own("piece", "mine", f"extends: turnaround\nlanes: {{loop: {loop}}}"))
    assert "'bus'" in warnings[-1] and "two of them meet on lane 'loop', near" in warnings[-1]


def yard(lanes, crossings):
    """Stubs of lane and crossing, none touching another."""
    spots = [(-9 + 2.4 * (number % 8), -9 + 2.2 * (number // 8)) for number in range(lanes)]
    lines = ", ".join(
        f"n{n}: [[{x:.1f}, {y:.1f}], [{x + 0.8:.1f}, {y:.1f}]]" for n, (x, y) in enumerate(spots)
    )
    strips = ", ".join(["{line: [[-9, 9], [9, 9]], width: 1.5}"] * crossings)
    return f"extends: park\nlanes: {{{lines}}}\ncrossings: [{strips}]"


def test_a_piece_may_have_only_as_many_parts_as_a_navmesh_tile_tells_apart(own):
    load_prefab(own("piece", "mine", yard(MOST_LANES, MOST_CROSSINGS)))
    for lanes, crossings in (MOST_LANES + 1, 0), (1, MOST_CROSSINGS + 1):
        with pytest.raises(InputError, match="items, and needs at most"):
            load_prefab(own("piece", "mine", yard(lanes, crossings)))
    assert max(MOST_LANES, 2 + 3 * MOST_CROSSINGS) < 63


def test_the_example_prefabs_pass_without_a_warning():
    paths = sorted((Path(__file__).parents[2] / "examples/van/models").glob("*/*.yaml"))
    assert [tried(path) for path in paths] == [[], []]


def test_every_built_in_tile_leaves_room_for_the_largest_map():
    """Detour's 22 bits number both the tiles and each one's polygons."""
    rows = ".HB.PH..|..|...", "+-->--+-O--O-O-", "|HP.BP=.|..|.|.", "+-----S-L--+-+-", "..P"
    world = Simulation(level_from_text("map: |\n" + "".join(f"  {row}\n" for row in rows)))._world
    for ways in world.walkways, world.roadways:
        assert 2**ways.detour.handles.polygon_bits * MOST_CELLS_A_SIDE**2 <= 2**REFERENCE_BITS
