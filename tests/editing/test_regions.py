import pytest

from alien_city.editing.hand import Mode
from alien_city.editing.places import renamed
from alien_city.editing.region import Region
from alien_city.errors import InputError

STREET = ".HH. ----"
REFERENCES = """
    settings:
      car_spawn_points: [Home, [2, 0]]
      pedestrian_spawn_points: Home, 2,0
    pieces:
      - {at: [1, 0], name: Home}
    events:
      - {time: 5, do: close_street, at: [1, 1]}
      - {time: 9, do: send_car, row: 0, to: Home}
"""


def test_every_reference_follows_when_the_map_grows_west(designer):
    data = designer(STREET, REFERENCES).uses("-").drags((0, 1), (-2, 1)).data
    assert data["settings"] == {
        "car_spawn_points": ["Home", ["4", "0"]],
        "pedestrian_spawn_points": ["Home", ["4", "0"]],
    }
    assert [data["pieces"][0]["at"], data["events"][0]["at"]] == [["3", "0"], ["3", "1"]]


def test_references_follow_a_moved_region_and_no_others(designer):
    user = designer(STREET, REFERENCES).drags((2, 0), (3, 0)).drags((2, 0), (2, 2))
    user.has_drawn(".H.. ---- ..H.")
    assert user.data["settings"]["car_spawn_points"] == ["Home", ["2", "2"]]
    assert user.data["events"][0]["at"] == ["1", "1"]
    assert user.selection == Region(2, 2, 3, 2)


def test_a_new_name_replaces_the_old_one_everywhere(designer):
    draft = designer(STREET, REFERENCES).session.draft
    data = renamed(draft, (1, 0), " Base ").data
    assert (data["settings"]["car_spawn_points"][0], data["events"][1]["to"]) == ("Base", "Base")
    assert renamed(draft, (1, 0), "").data["events"][1]["to"] == ["1", "0"]
    for name, fault in ("Home", "also named"), ("12", "reads as a cell"), ("All", "every place"):
        with pytest.raises(InputError, match=fault):
            renamed(draft, (2, 0), name)


def test_an_erased_house_is_no_longer_a_spawn_point(designer):
    user = designer(STREET, REFERENCES).uses(Mode.ERASE).clicks((1, 0))
    assert user.data["settings"]["car_spawn_points"] == [["2", "0"]]
    assert "settings" not in user.clicks((2, 0)).data


def test_clicks_choose_spawn_points_among_the_places_that_will_do(designer):
    user = designer(".HP. ----").uses(Mode.CAR_SPAWNS).clicks((1, 0))
    assert user.session.level().settings.car_spawn_points == ("1,0",)
    with pytest.raises(InputError, match="garage"):
        user.clicks((2, 0))
    assert user.clicks((1, 0)).session.level().settings.car_spawn_points == "all"


def test_a_pasted_copy_has_the_fields_and_a_name_of_its_own(designer):
    user = designer(STREET, "pieces: [{at: [1, 0], name: Home, facing: south}]")
    user.drags((0, 0), (3, 1)).copy()
    user.paste()
    user.clicks((2, 4)).has_drawn(".HH. ---- .... .HH. ----")
    assert user.data["pieces"][1] == {"at": ["1", "3"], "name": "Home 2", "facing": "south"}


def test_a_turned_house_still_faces_the_same_road(designer):
    user = designer("--- .H. ---")
    user.select(user.session.draft.region)
    user.turn(clockwise=False)
    user.has_drawn("|.| |H| |.|")
    assert user.data["pieces"] == [{"at": ["1", "1"], "facing": "west"}]


def test_arrows_turn_with_their_region(designer):
    user = designer("+>+ +-+")
    user.select(user.session.draft.region)
    user.turn()
    user.has_drawn("++ |v ++")


def test_a_turned_junction_takes_a_turned_copy_of_its_plan(designer):
    rest = """
        plans:
          main: {steps: [{seconds: 9, east: go, west: go}, {seconds: 4, south: go}]}
        pieces: [{at: [1, 0], plan: main}]
    """
    user = designer("-L- .|.", rest)
    user.select(user.session.draft.region)
    user.turn()
    steps = user.data["plans"][user.data["pieces"][0]["plan"]]["steps"]
    assert steps == [{"seconds": "9", "south": "go", "north": "go"}, {"seconds": "4", "west": "go"}]
    user.turn(clockwise=False)
    assert user.data["pieces"][0]["plan"] == "main"
