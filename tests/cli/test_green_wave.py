"""`alien-city green-wave`."""

import pytest

from alien_city import Simulation
from alien_city.cli import main

TOWN = """\
map: |  # the high street
  .H.|..|.H.
  ---L--L---
pieces:
  - {at: [3, 1], name: Market, offset: 2}  # stays first
"""


def test_it_writes_offsets_into_the_level_and_keeps_the_rest(tmp_path, capsys):
    (path := tmp_path / "town.yaml").write_text(TOWN)
    with pytest.raises(SystemExit, match="0"):
        main(["green-wave", str(path), "--from", "Market", "--to", "9,1", "--speed", "6"])
    assert path.read_text().startswith(TOWN) and "offset 12 s" in capsys.readouterr().out
    assert [light.offset for light in Simulation(path).lights] == [2, 12]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("town.yaml --from 0,1 --to 9,1 --speed 0", "speed is from"),
        ("town.yaml --from 0,1 --to 9,1 --speed nan", "speed is from"),
        ("town.yaml --from Markt --to 9,1", "Did you mean 'Market'"),
        ("town.yaml --from 0,1 --to 9,1 -o town.yaml", "already exists"),
        ("downtown --from 1,4 --to 5,4", "Add -o FILE"),
    ],
)
def test_a_refusal_changes_nothing(tmp_path, monkeypatch, capsys, arguments, words):
    monkeypatch.chdir(tmp_path)
    (path := tmp_path / "town.yaml").write_text(TOWN)
    with pytest.raises(SystemExit, match="1"):
        main(["green-wave", *arguments.split()])
    assert words in capsys.readouterr().err and path.read_text() == TOWN
