import pytest

from alien_city.folders import MODELS
from alien_city.level.prefab_files import load_prefab

STREET = ".HH.\n----"
PIECE = "format: 1\nkind: piece\n"
CAR = "format: 1\nkind: car\n"


def pieces(level):
    return [placement.piece for placement in level.placements]


@pytest.mark.parametrize("name", ["cars/Miner.yaml", "cars/miner.yaml.txt"])
def test_a_file_that_its_name_would_leave_unused_is_refused(draw, own, refusal, name):
    path = own(name, f"{CAR}extends: speedster")
    assert f"Rename it to {path.with_name('miner.yaml')}," in refusal(draw, STREET)


def test_a_folder_in_capitals_is_used_or_refused_but_never_passed_over(draw, own, refusal):
    path = own("Cars/miner.yaml", f"{CAR}extends: speedster")
    if (path.parents[1] / "cars").is_dir():  # this system ignores case
        assert draw(STREET).cars[0].top_speed == 8
    else:
        assert "would not be used" in refusal(draw, STREET)


def test_later_bases_win_and_own_keys_win_over_all(draw, own):
    own("cars/taxi.yaml", f"{CAR}extends: [miner, speedster]\nwidth: 1.5")
    (taxi,) = draw(STREET, car_prefabs=["taxi"]).cars
    assert (taxi.name, taxi.top_speed, taxi.width) == ("taxi", 8, 1.5)


def test_a_file_beside_the_level_replaces_the_built_in_one_and_may_extend_it(draw, own):
    own("cars/miner.yml", f"{CAR}extends: miner\ntop_speed: 9")
    tree, mesh = own("trees/car.xml", "<root/>"), own("meshes/straight.glb", "")
    mesh.write_bytes((MODELS / "meshes/box.glb").read_bytes())
    level = draw(STREET)
    assert [car.top_speed for car in level.cars] == [9, 6, 8]
    assert (level.trees["car.xml"], level.meshes["straight.glb"]) == (tree, mesh)


def test_a_variant_appears_only_where_it_is_asked_for(draw, own):
    own("pieces/villa.yaml", f"{PIECE}extends: house")
    level = draw(STREET, "pieces: [{at: [2, 0], prefab: villa}]")
    assert [piece.name for piece in pieces(level)[:2]] == ["house", "villa"]


def test_a_piece_that_writes_a_symbol_takes_it_over(draw, own, refusal):
    own("pieces/villa.yaml", f"{PIECE}extends: house\nsymbols: H")
    assert pieces(draw(STREET))[0].name == "villa"
    own("pieces/hut.yaml", f"{PIECE}extends: house\nsymbols: h")
    assert "villa.yaml both stand for 'H'" in refusal(draw, STREET)


def test_a_new_character_can_be_a_road(draw, own, refusal):
    own("pieces/fork.yaml", f"{PIECE}extends: tee_stop\nsymbols: Y")
    assert pieces(draw("-y-\n.|."))[1].name == "fork"
    assert "no piece stands for 'Y' joined on east and west" in refusal(draw, "-Y-")


def lanes(eastbound):
    westbound = "[[10, 1.75], [-10, 1.75]]"
    return f"extends: straight\nlanes:\n  west: {westbound}\n  east: {eastbound}"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("extends: strait", "line 3: there is no piece 'strait'"),
        ("extends: ../cars/miner", "there is no piece '../cars/miner'"),
        ("extends: {a: b}", "needs a name or a list of names"),
        ("extends: mine", "goes round in a circle: mine -> mine"),
        ("extends: park\nname: Park", "line 4: a prefab is named by its file"),
        ("symbols: X", "mine.yaml: `meshes` is missing"),
        ("extends: park\nmeshes: [park.gbl]", "line 4: there is no mesh 'park.gbl'"),
        ("extends: park\nmeshes: [../meshes/park.glb]", "there is no mesh '../meshes/park.glb'"),
        ("extends: park\nsymbols: .", "cannot stand for a piece"),
        ("extends: park\nplaces: [[0, nan]]", "`places[0][1]` needs a number from -40 to 40"),
        ("extends: park\nplaces: [[0, true]]", "`places[0][1]` needs a number"),
        ("extends: park\ncontrol: {rule: light}", "Did you mean 'lights'?"),
        ("extends: park\ncontrol: {rule: stop}", "needs a road with `links`"),
        ("extends: park\ncontrol: {solid: {lenght: 1}}", "Did you mean 'length'?"),
        ("extends: park\nsidewalks: [{line: [[0, 0], [1, 1]], width: 0}]", "above 0, up to 20"),
        ("extends: park\nsidewalks: [{line: [[0, 0], [0, 0]], width: 1}]", "[0, 0] twice running"),
        ("extends: tee\nfrontage: true", "two opposite arms"),
        ("extends: tee\narms: [west, west]", "names a side twice"),
        (
            "extends: tee\nlinks:\n- {from: west_inn, to: east_out}",
            "line 5: this link names no lane",
        ),
        ("extends: tee\nlinks: [{from: street, to: east_out}]", "names no lane: 'street'"),
        ("extends: tee\nlinks: [{form: west_in, to: east_out}]", "Did you mean 'from'?"),
        ("extends: house\nlinks: [{from: street, to: drive_in}]", "needs `via`"),
        ("extends: straight\narms: [west]\nfrontage: no", "'westbound' starts at the cell's edge"),
        (lanes("[[-10, -1.75], [9, -1.75]]"), "line 6: a lane must end at [10, -1.75]"),
        (lanes("[[10, -1.75], [-10, -1.75]]"), "a lane must start at"),
        (lanes("[[-10, -1.75], [0, -8, 30], [10, -1.75]]"), "line 6: the corners of lane 'east'"),
        (lanes("[[-10, -1.75], [0, -8, -1], [10, -1.75]]"), "radius below 0"),
        (lanes("[[-10, -1.75, 2], [10, -1.75]]"), "a radius at its end"),
        (lanes("[[-10, -1.75], [5, -1.75], [0, -1.75]]"), "doubles back at [5, -1.75]"),
        (lanes("[[-10, -1.75], [0, -11], [10, -1.75]]"), "leaves the cell at [0, -11]"),
        (lanes("[[-10, -1.75], [10, -1.75]]\n  spur: [[0, 5], [9.5, 1.75]]"), "'spur' meet near"),
        (lanes("[[-10, -1.75], [0, 6], [10, -1.75]]"), "lanes 'west' and 'east' meet near"),
        (lanes("[[-10], [10, -1.75]]"), "`lanes.east[0]` has 1 item, and needs 2 to 3"),
    ],
)
def test_a_fault_in_a_piece_names_its_line(own, refusal, text, message):
    assert message in refusal(load_prefab, own("pieces/mine.yaml", PIECE + text))


def test_a_turn_may_be_banned_by_removing_its_link(own):
    path = own("pieces/mine.yaml", f"{PIECE}extends: tee\nlinks: [{{from: west_in, to: east_out}}]")
    assert len(load_prefab(path)[0].links) == 1


def test_a_fault_in_a_base_is_blamed_on_the_base(draw, own, refusal):
    base = own("cars/base.yaml", f"{CAR}extends: miner\ntop_speed: 99")
    own("cars/taxi.yaml", f"{CAR}extends: base")
    message = refusal(draw, STREET, car_prefabs=["taxi"])
    assert message == f"{base}, line 4: `top_speed` needs a number from 1 to 14, not '99'."


def test_a_prefab_in_the_wrong_folder_is_told_so(own, refusal):
    assert "needs `kind: piece`, not 'car'" in refusal(load_prefab, own("pieces/taxi.yaml", CAR))


def test_speeds_go_from_slowest_to_fastest(own, refusal):
    path = own("pedestrians/a.yaml", "format: 1\nextends: alien\nspeed: [2, 1]")
    assert "Write [1, 2]" in refusal(load_prefab, path)


def test_a_long_chain_of_bases_is_refused(own, refusal):
    paths = [own(f"cars/c{n}.yaml", f"{CAR}extends: c{n + 1}") for n in range(30)]
    assert "over the limit of 16 files" in refusal(load_prefab, paths[0])


def test_a_link_out_of_the_models_folder_is_not_followed(draw, own, refusal, tmp_path):
    (tmp_path / "diary.txt").write_text("private")
    (own("meshes/other.glb", "").parent / "straight.glb").symlink_to(tmp_path / "diary.txt")
    assert "is a link that leads out of" in refusal(draw, STREET)
