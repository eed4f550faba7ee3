import csv
import json
import signal
import struct
from collections import Counter
from importlib import metadata
from pathlib import Path

import pytest

from alien_city import Simulation, folders
from alien_city.cli import COMMANDS
from alien_city.level.generate import grid_level
from alien_city.sim.events import EVENTS_KEPT


def events_in(folder):
    with Path(folder, "events.csv").open() as file:
        return list(csv.DictReader(file))


def test_json_is_all_of_stdout_and_equals_the_summary_in_python(cli):
    status, out, _ = cli(
        "run two-blocks --seconds 3000 --seed 7 --json --set number_of_cars=5 --set",
        "car_spawn_points=[Lookout, [5, 2], [1, 3]]",
    )
    places = ["Lookout", (5, 2), (1, 3)]
    sim = Simulation("two-blocks", seed=7, number_of_cars=5, car_spawn_points=places)
    sim.run(3000)
    assert (status, json.loads(out)) == (0, sim.summary())
    assert sim.summary()["car_trips"] > 0


def test_the_event_log_is_whole_even_when_the_history_is_not(cli):
    Path("parks.yaml").write_text("map: |\n  .PPPP.\n  ------\n  .PPPP.\n")
    busy = "--set time_step=0.5 --set number_of_cars=0 --set chaos_chance=1 --set max_chaos_time=0"
    assert (
        cli(f"run parks.yaml --seconds 110000 --interval 1e6 --out new/results {busy}").status == 0
    )
    summary, events = (
        json.loads(Path("new/results/summary.json").read_text()),
        events_in("new/results"),
    )
    assert len(events) > EVENTS_KEPT
    assert (
        Counter(event["kind"] for event in events)["pedestrian_trip"] == summary["pedestrian_trips"]
    )
    assert list(events[0])[:7] == ["time", "kind", "x", "y", "car", "pedestrian", "other_car"]


def test_earlier_results_are_replaced_only_with_force(cli):
    cli("run --seconds 1 --out results")
    status, out, err = cli("run --seconds 2 --out results")
    assert (status, out, "--force" in err) == (1, "", True)
    assert json.loads(Path("results/summary.json").read_text())["time"] == 1
    cli("run --seconds 2 --out results --force")
    assert json.loads(Path("results/summary.json").read_text())["time"] == 2


def test_ctrl_c_keeps_the_results_so_far(launch, tmp_path):
    process = launch("-m", "alien_city", "run", "--seconds=1e7", "--json", "--out=results")
    assert any(line.startswith("Simulating") for line in process.stderr)
    process.send_signal(signal.SIGINT)
    out, err = process.communicate(timeout=30)
    summary = json.loads(out)
    assert (process.returncode, err.startswith("Stopped at")) == (130, True)
    assert summary == json.loads((tmp_path / "results/summary.json").read_text())
    kinds = Counter(event["kind"] for event in events_in(tmp_path / "results"))
    assert kinds["car_trip"] == summary["car_trips"] > 0


def test_with_no_display_the_city_says_so_and_runs_headless(cli, monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)
    status, out, err = cli("two-blocks --seed 3")
    assert (status, "no display" in err) == (0, True)
    assert out == cli("run two-blocks --seed 3").out


def test_render_writes_a_png_of_the_size_asked_for(launch, tmp_path):
    options = ["--at=5", "--size=96x64", "--quality=low", "--camera=street", "-o", "shot.png"]
    process = launch("-m", "alien_city", "render", "two-blocks", *options)
    out, err = process.communicate()
    if "OpenGL" in err:
        pytest.skip(err)
    assert out == "Wrote shot.png: Two blocks at 5 s.\n", err
    picture = (tmp_path / "shot.png").read_bytes()
    assert (picture[1:4], struct.unpack(">II", picture[16:24])) == (b"PNG", (96, 64))


def test_a_new_level_passes_check_and_is_not_overwritten_unasked(cli):
    assert cli("new --grid 3 -o town.yaml").status == 0
    assert cli("check town.yaml").out.startswith("town.yaml is a valid level: Grid 3 x 3, 7 x 7")
    assert cli("new --grid 4 -o town.yaml").status == 1
    assert Path("town.yaml").read_text() == grid_level(3)
    cli("new --grid 4 -o town.yaml --force")
    assert Path("town.yaml").read_text() == cli("new --grid 4").out == grid_level(4)


def test_check_warns_of_scenery_and_of_places_that_are_cut_off(cli):
    Path("town.yaml").write_text("name: '[bold]Isle'\nmap: |\n  HH.\n  ---\n")
    status, out, _ = cli("check town.yaml")
    assert (status, "[bold]Isle" in out) == (0, True)
    assert "Warning: town.yaml: the house at [0, 0]" in out
    assert out.count("Warning") > 1


def test_every_built_in_file_passes_check_without_a_warning(cli):
    files = [
        *folders.MODELS.glob("*/*.yaml"),
        *folders.MODELS.glob("*/*.xml"),
        *folders.LEVELS.iterdir(),
    ]
    assert len(files) >= 20
    for file in files:
        status, out, err = cli("check", str(file))
        assert (status, " is a valid " in out, "Warning" in out) == (0, True, False), err


def test_check_finds_the_fault_in_a_loose_prefab_or_tree(cli):
    Path("taxi.yaml").write_text("format: 1\nkind: car\nextends: miner\ntop_sped: 3")
    Path("taxi.xml").write_text("<root>")
    assert "taxi.yaml, line 4: there is no key 'top_sped'" in cli("check taxi.yaml").err
    assert cli("check taxi.xml").err.startswith("Error: taxi.xml")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("rnu downtown", "There is no command 'rnu'. Did you mean 'run'?"),
        ("Check town.yaml", "Did you mean 'check'?"),
        ("dowtown", "Did you mean 'downtown'?"),
        ("fly", "The commands are run, render, new, edit, check"),
        ("run two_blocks", "Did you mean 'two-blocks'?"),
        ("run --secnds 3", "--seconds"),
        ("run --seconds nan", "needs a number of seconds from 0"),
        ("run --seconds -1", "needs a number of seconds from 0"),
        ("run --seed -1", "--seed"),
        ("run --threads 0", "threads must be a whole number"),
        ("run --set number_of_cars", "--set needs NAME=VALUE"),
        ("run --set number-of-cars=3", "Did you mean 'number_of_cars'?"),
        ("run --set number_of_cars=many", "needs a whole number from 0 to 500000, not 'many'"),
        ("run --set car_prefabs=miner,carier", "Did you mean 'carrier'?"),
        ("run --set car_prefabs=[miner", "--set car_prefabs, line"),
        ("render -o clip.avi", "End the name with .png"),
        ("render -o clip.gif --speed nan", "--speed needs a number above 0"),
        ("render run.npz -o shot.png", "run.npz"),
        ("render -o absent/shot.png", "there is no folder absent"),
        pytest.param(f"render -o {'x' * 300}.png", "name too long", id="a long name"),
        ("render -o shot.png --size big", "as in 1280x720"),
        ("new --grid 1", "2 to 86 junctions"),
        ("check .", "Cannot read"),
    ],
)
def test_a_bad_command_gets_a_message_and_leaves_nothing_behind(cli, line, message):
    status, out, err = cli(line)
    assert (status in (1, 2), out, list(Path().iterdir())) == (True, "", [])
    assert message in err


def test_help_and_the_manual_cover_every_command_and_option(cli):
    manual = (Path(__file__).parents[2] / "docs/command-line.md").read_text(encoding="utf-8")
    assert all(f"  {command} " in cli("--help").out for command in COMMANDS)
    for command in "", *COMMANDS:
        lines = cli(f"{command} --help").out.splitlines()
        options = {line.split()[0].rstrip(",") for line in lines if line.startswith("  -")}
        assert "-h" in options
        assert [option for option in options - {"-h"} if option not in manual] == []


def test_the_version_needs_no_heavy_import(launch):
    out, err = launch("-X", "importtime", "-m", "alien_city", "--version").communicate()
    assert out == f"alien-city {metadata.version('alien-city')}\n"
    assert "typer" in err
    assert [name for name in ("numpy", "yaml", "panda3d") if name in err] == []


def test_a_headless_run_imports_no_graphics_and_survives_an_ascii_terminal(launch, tmp_path):
    (tmp_path / "town.yaml").write_text("name: Zoë\nmap: |\n  --", encoding="utf-8")
    command = "-X importtime -m alien_city run town.yaml --seconds 1"
    out, err = launch(*command.split(), PYTHONIOENCODING="ascii").communicate()
    assert "Zo" in out
    assert [name for name in ("numba", "panda3d", "imgui") if name in err] == ["numba"]
