import csv
from pathlib import Path

import pytest

from alien_city.labs.search.report import FIGURES, TABLES
from alien_city.labs.snake import Brain


def test_the_experiment_writes_its_tables_and_figures_and_replaces_none(cli):
    Path("tiny.txt").write_text("0 0 0\n0 1 0\n")
    status, out, err = cli("lab compare-searches tiny.txt --out here -w 2")
    assert (status, "Weighted A*, w = 2" in out, "fewer than 100" in err) == (0, True, True)
    assert {path.name for path in Path("here").iterdir()} == {*TABLES, *FIGURES}
    with Path("here/searches.csv").open() as file:
        rows = [tuple(row.values()) for row in csv.DictReader(file)]
    assert ("a-star", "", "2", "0", "1", "2", "1", "4.0", "5") in rows
    assert "already exists" in cli("lab compare-searches tiny.txt --out here").err


def test_a_brain_is_trained_and_saved(cli):
    status, out, _ = cli("lab train-snake Survive --hidden 6,3 --walls --turns 1000 -o mine.yaml")
    assert (status, "It had learned after" in out) == (0, True)
    assert Brain.load("mine.yaml").layers == (4, 6, 3, 1)
    assert "already exists" in cli("lab train-snake survive -o mine.yaml").err


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("compare-searches lost.txt", "Cannot read lost.txt"),
        ("compare-searches -w 0.5", "w needs a number from 1"),
        ("train-snake hungy", "Did you mean 'hungry'"),
        ("train-snake hungry --hidden five", "as in 5,2"),
        ("train-snake hungry --hidden 500", "1 to 16 neurons"),
        ("train-snake hungry --rate 0", "from 0.0001 to 1"),
        ("train-snake hungry -o lost/brain.yaml", "no folder lost"),
    ],
)
def test_a_bad_lab_command_gets_a_message_and_leaves_nothing_behind(cli, line, message):
    status, out, err = cli(f"lab {line}")
    assert (status, out, list(Path().iterdir())) == (1, "", [])
    assert message in err
