import json
from pathlib import Path
from urllib.parse import urlparse
from urllib.request import url2pathname

import pytest
import yaml
from jsonschema import Draft7Validator

from alien_city.cli import main
from alien_city.level.json_schemas import published

ROOT = Path(__file__).parents[2]
SCHEMAS = {each.path.stem: each for each in published()}


def faults(name, text):
    validator = Draft7Validator(json.loads(SCHEMAS[name].text()))
    return [fault.message for fault in validator.iter_errors(yaml.safe_load(text))]


@pytest.mark.parametrize("name", SCHEMAS)
def test_the_shipped_schema_is_current(name):
    shipped = SCHEMAS[name].path.read_text(encoding="utf-8")
    assert shipped == SCHEMAS[name].text(), "Run tools/write_schemas.py"


@pytest.mark.parametrize("name", SCHEMAS)
def test_every_built_in_file_fits_its_schema(name):
    Draft7Validator.check_schema(SCHEMAS[name].schema)
    files = list(ROOT.glob(SCHEMAS[name].files.removeprefix("**/")))
    assert files
    for file in files:
        assert faults(name, file.read_text(encoding="utf-8")) == [], file


def test_the_short_forms_of_settings_fit():
    settings = (
        "{car_prefabs: miner, car_spawn_points: [Home, [1, 2]], pedestrian_spawn_points: all}"
    )
    assert faults("level", f"map: '--'\nsettings: {settings}") == []


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("level", "map: '--'\nsettings: {number_of_carz: 1}"),
        ("level", "map: '--'\nsettings: {chaos_chance: 2}"),
        ("level", "map: '--'\npieces: [{at: [0, a]}]"),
        ("level", "name: No map"),
        ("car", "kind: car\nextends: miner\nlength: 60"),
        ("car", "kind: car\nlength: 4"),
        ("piece", "extends: house\nname: hut"),
    ],
)
def test_a_mistake_is_marked(name, text):
    assert faults(name, text)


def test_the_printed_setting_leads_to_the_shipped_files(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["schemas"])
    addresses = json.loads(capsys.readouterr().out)["yaml.schemas"]
    paths = [Path(url2pathname(urlparse(address).path)) for address in addresses]
    assert paths == [each.path for each in published()]
