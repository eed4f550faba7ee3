import codecs
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from alien_city.errors import InputError
from alien_city.level.document import parse
from alien_city.level.file_data import as_cell, with_key
from alien_city.level.loading import built_in_levels, load_level
from alien_city.level.opened_file import AlreadyThere, ChangedOnDisk, OpenedFile
from alien_city.level.rewriting import rewritten

BY_HAND = """\
# A town by the sea
format: 1
name:   'Two  blocks'   # shown in the title

map: |   # north is up
    .H...H.
    +-=L--+
    |P.|.H|
    |H.|.P|
    +--S-=+

# Single cells
pieces:
- { at: [5, 2], facing: east }   # towards the sea
# The best view
- at: [1, 0]
  name: Lookout  # since 1984
# Quiet at night
settings:
    number_of_cars: 010   # ten
# The end
"""


def with_cell(data, at, **fields):
    """The data with some fields of a cell's entry under `pieces:` set or removed."""
    entries = list(data.get("pieces") or [])
    cells = [as_cell(entry.get("at")) for entry in entries]
    number = cells.index(at) if at in cells else len(entries)
    entry = entries[number] if at in cells else {"at": at}
    for key, value in fields.items():
        entry = with_key(entry, key, value)
    entries[number : number + 1] = [entry] if len(entry) > 1 else []
    return with_key(data, "pieces", entries)


def edited(text, change):
    content = text.encode()
    return rewritten(content, change(parse(content, "").data)).decode()


def test_only_the_changed_value_is_rewritten():
    after = edited(BY_HAND, lambda data: with_cell(data, (5, 2), facing="south"))
    assert after == BY_HAND.replace("east", "south")


def test_the_map_keeps_its_margin_and_the_comments_round_it():
    after = edited(BY_HAND, lambda data: {**data, "map": data["map"].replace("S", "L") + "...|\n"})
    assert after == BY_HAND.replace("+--S-=+\n", "+--L-=+\n    ...|\n")


def test_a_removed_entry_takes_its_own_remark_and_leaves_the_next_ones_heading():
    after = edited(BY_HAND, lambda data: with_cell(data, (5, 2), facing=None))
    assert after == re.sub(r"- \{ at.*\n", "", BY_HAND)


def test_new_entries_go_with_their_kind_and_not_below_the_next_heading():
    def change(data):
        data = with_cell(data, (3, 1), plan="rush hour", offset=12.0)
        return with_key(data, "settings", {**data["settings"], "chaos_chance": 0.5})

    assert edited(BY_HAND, change) == BY_HAND.replace(
        "1984\n", "1984\n- {at: [3, 1], plan: rush hour, offset: 12}\n"
    ).replace("# ten\n", "# ten\n    chaos_chance: 0.5\n")


def test_remarks_stay_with_their_entries_when_all_move_and_one_goes():
    moved = [{"at": ["2", "0"], "name": "Lookout"}]
    after = edited(BY_HAND, lambda data: {**data, "pieces": moved})
    assert after == re.sub(r"- \{ at.*\n", "", BY_HAND).replace("[1, 0]", "[2, 0]")


def test_an_alias_keeps_its_value_when_the_anchored_one_changes():
    text = "map: x\na: &both [1, 2]  # shared\nb: *both\n"
    after = edited(text, lambda data: with_key(data, "a", [1, 3]))
    assert after == "map: x\na: &both [1, 3]  # shared\nb: [1, 2]\n"
    assert "*both" in edited(text, lambda data: with_key(data, "map", "y"))


@pytest.mark.parametrize(
    ("mark", "encoding"), [(b"", "utf-8"), (codecs.BOM_UTF8, "utf-8"), (b"\xff\xfe", "utf-16-le")]
)
def test_a_file_from_windows_stays_one(mark, encoding):
    def saved(text):
        return mark + text.replace("\n", "\r\n").replace("sea", "mér 🌊").encode(encoding)

    data = with_cell(parse(saved(BY_HAND), "").data, (1, 0), name="Café")
    assert rewritten(saved(BY_HAND), data) == saved(BY_HAND.replace("Lookout", "Café"))


texts = st.text("a1 #:-,[{'\"\n~é|", max_size=5) | st.sampled_from(["null", "ab\ncd\n"])
keys = st.sampled_from(["at", "name", "map", "pieces", "settings", "odd: key"])
values = st.recursive(
    texts | st.none(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner, max_size=3),
    max_leaves=6,
)
LAYOUTS = [
    BY_HAND,
    '{"format": 1, "map": "--\\n", # as JSON\n "pieces": [{"at": [0, 0]}]}',
    "map:\t--\t# tabs\nname: a:b#c\npieces: [{at: [0,0]}]\n",
    "---\nmap: |-\n  --\npieces: [\n  {at: [0, 0]},\n  # inside\n]\nsettings:\n...\n",
    "pieces:\n  -\n    # below the dash\n    at:\n      - 1\n      - 2\n  - - a\n    - b\nmap: --",
]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.sampled_from(LAYOUTS), st.lists(st.tuples(keys, values), min_size=1, max_size=3))
def test_any_data_is_read_back_and_no_line_of_comment_is_lost(text, changes):
    content = text.encode()
    for key, value in changes:
        data = with_key(parse(content, "").data, key, value) | {"format": "1"}
        content = rewritten(content, data)
        assert parse(content, "").data == data
    for comment in re.findall(r"^ *(#.*)", text, re.MULTILINE):
        assert comment in content.decode()


@pytest.fixture
def town(tmp_path):
    path = tmp_path / "town.yaml"
    path.write_text(BY_HAND)
    return path


def test_a_file_changed_on_disk_is_not_overwritten_unasked(town):
    file = OpenedFile.of(load_level(town))
    town.write_text(BY_HAND + "# theirs\n")
    with pytest.raises(ChangedOnDisk):
        file.save(with_key(file.data, "name", "Mine"))
    assert "theirs" in town.read_text()
    file = file.save(with_key(file.data, "name", "Mine"), overwrite=True)
    file.save(with_key(file.data, "name", "Mine again"))
    assert load_level(town).name == "Mine again"


def test_a_built_in_level_is_only_saved_as_a_copy(town, monkeypatch):
    monkeypatch.chdir(town.parent)
    file = OpenedFile.open("downtown")
    for target in (None, built_in_levels()["downtown"]):
        with pytest.raises(InputError, match="as a copy"):
            file.save(file.data, to=target, overwrite=True)
    with pytest.raises(AlreadyThere):
        file.save(file.data, to=town)
    assert file.save(file.data, to=file.suggested_path()).path.name == "my-downtown.yaml"
    assert file.suggested_path().name == "my-downtown-2.yaml"


def test_a_copy_in_another_folder_takes_its_prefabs_along(town):
    (town.parent / "models/cars").mkdir(parents=True)
    (town.parent / "models/cars/cab.yaml").write_text("format: 1\nkind: car\nextends: miner\n")
    (town.parent / "elsewhere").mkdir()
    file = OpenedFile.open(town)
    copy = file.save(file.data, to=town.parent / "elsewhere/copy.yaml")
    assert load_level(copy.path, car_prefabs="cab").cars[0].name == "cab"
