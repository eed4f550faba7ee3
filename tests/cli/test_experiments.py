import json
import sys
from pathlib import Path

import polars as pl
import pytest


def files_in(folder):
    return {file.name: file.read_bytes() for file in Path(folder).iterdir()}


def test_a_record_repeats_its_run_byte_for_byte_once_the_level_is_gone(cli):
    level = Path("town.yaml")
    level.write_text("map: |\n  .H.H.\n  +-L-+\n  +-+-+\nevents: [{time: 20, do: crash_car}]")
    cli("run town.yaml --seconds 45 --seed 4 --set number_of_cars=5 --out first --fcd")
    level.unlink()
    status, _, err = cli("repeat first --out second --fcd")
    assert (status, "ended exactly as" in err) == (0, True)
    assert files_in("first") == files_in("second")

    path = Path("first/record.json")
    record = json.loads(path.read_text())
    assert (record["seed"], record["settings"]["number_of_cars"]) == (4, 5)
    path.write_text(json.dumps({**record, "seed": 5, "version": "0.0.1"}), encoding="utf-16")
    status, _, err = cli("repeat first/record.json")
    assert (status, "made by Alien City 0.0.1" in err, "The run differs" in err) == (1, True, True)
    assert "summary.json: there is no key" in cli("repeat first/summary.json").err
    assert "is not valid JSON" in cli("repeat first/report.html").err


def test_a_sweep_needs_no_extra_and_the_same_command_resumes_it(cli, monkeypatch):
    for extra in "matplotlib", "matplotlib.figure", "pyarrow", "pyarrow.parquet", "distributed":
        monkeypatch.setitem(sys.modules, extra, None)
    line = "sweep two-blocks --vary chaos_chance=0:0.1:0.05 --seeds 4-5 --seconds 5 --workers 1"
    status, out, _ = cli(line, "--vary", "car_prefabs=[[miner, carrier]]")
    (folder,) = Path().iterdir()
    runs = pl.read_csv(folder / "runs.csv")
    assert (status, len(out.splitlines())) == (0, 4)
    assert runs["chaos_chance"].to_list() == [0, 0, 0.05, 0.05, 0.1, 0.1]
    assert (list(runs["seed"]), set(runs["car_prefabs"])) == ([4, 5] * 3, {"miner; carrier"})
    before = files_in(folder)
    assert set(before) == {"journal.jsonl", "means.csv", "runs.csv", "plot.svg", "report.html"}
    assert "6 of them earlier" in cli(line, "--vary", "car_prefabs=[[miner, carrier]]").err
    assert files_in(folder) == before
    assert "--extra parquet" in cli("run --out results --format parquet").err


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("run --fcd", "Add --out DIR"),
        ("run --out results --format xlsx", "Choose from: csv, parquet"),
        ("run --out results --every -1", "needs a number of seconds"),
        ("repeat absent", "Cannot read absent"),
        ("sweep --vary chaos_chance", "--vary needs NAME=VALUES"),
        ("sweep --vary chaos_chanse=0,1", "Did you mean 'chaos_chance'?"),
        ("sweep --vary chaos_chance=0,2", "from 0 to 1, not '2'"),
        ("sweep --vary chaos_chance=1:0:0.1", "must rise"),
        ("sweep downtown two_blocks", "Did you mean 'two-blocks'?"),
        ("sweep --seeds 0", "--seeds needs a count"),
        ("sweep --seeds 99999999999", "--seeds needs a count"),
        ("sweep --measure delay_per_km", "Did you mean 'car_delay_per_km'?"),
        ("sweep --format xlsx", "Choose from: csv, parquet"),
    ],
)
def test_a_bad_experiment_gets_a_message_and_leaves_nothing_behind(cli, line, message):
    status, out, err = cli(line)
    assert (status in (1, 2), out, list(Path().iterdir())) == (True, "", [])
    assert message in err
