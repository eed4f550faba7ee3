import csv
import json
import math
import signal
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pytest
import sumolib
from lxml import html

from alien_city import InputError, Simulation
from alien_city.level.loading import level_from_text
from alien_city.study import Recorder
from alien_city.study.digest import MOST_POINTS, Digest

TABLES = ("trips", "events", "junctions", "approaches", "series", "trajectories")
SLY = '=HYPERLINK("x"), <script>alert(1)</script> Zoë'
LEVEL = f"""
name: '</title><img src=x>'
map: |
  .H...H.
  +-=L--+
  |P.|.H|
  |H.|.P|
  +--S-=+
settings: {{number_of_cars: 9, number_of_pedestrians: 12, chaos_chance: 0.3}}
pieces:
  - {{at: [3, 1], name: '{SLY}'}}
  - {{at: [1, 0], name: '@home'}}
"""


@pytest.fixture(scope="module")
def town():
    return Simulation(level_from_text(LEVEL))


@pytest.fixture
def sim(town):
    town.reset()
    return town


def record(sim, out=None, **options):
    sim.reset()
    with Recorder(sim, out, trajectories=True, every=2, **options) as recorder:
        recorder.run(60)
        sim.crash_car()
        recorder.run(65)
    return recorder


@pytest.fixture(scope="module")
def kept(town):
    return record(town)


@pytest.fixture(scope="module")
def folder(town, tmp_path_factory):
    out = tmp_path_factory.mktemp("run") / "r\N{LATIN SMALL LETTER E WITH ACUTE}sults 1"
    record(town, out, fcd=True)
    return out


def test_recording_leaves_the_run_as_it_is_and_the_record_repeats_it(folder, sim):
    summary = json.loads((folder / "summary.json").read_text())
    sim.run(60)
    sim.crash_car()
    sim.run(65)
    again = Simulation.repeat(json.loads((folder / "record.json").read_text()))
    again.run(125)
    assert summary == sim.summary() == again.summary()


def test_the_tables_add_up_to_the_summary(kept, folder):
    summary, series = json.loads((folder / "summary.json").read_text()), kept.series
    assert series.time.tolist() == pytest.approx([*range(10, 121, 10), 125])
    for name in "car_trips", "pedestrian_trips", "accidents", "red_lights_run", "stop_signs_run":
        assert series[name].sum() == summary[name]
    assert summary["accidents"] > 0
    cars = kept.trips[kept.trips.agent == "car"]
    assert (cars.finished.sum(), (~cars.finished).sum()) == (
        summary["car_trips"],
        summary["cars_on_street"],
    )
    assert series.car_delay.sum() == pytest.approx(summary["total_car_delay"], abs=0.01)
    assert cars.delay.sum() == pytest.approx(summary["total_car_delay"], abs=0.01)
    for junction in kept.junctions:
        own = kept.approaches[kept.approaches.junction == junction.junction]
        assert junction.cars_passed == own.cars_passed.sum() > 0
        assert junction.cars_per_hour == pytest.approx(junction.cars_passed * 3600 / 125)
        assert junction.total_delay == pytest.approx(own.total_delay.sum())
        assert junction.longest_queue == own.longest_queue.max()


def test_queues_are_sampled_once_a_second(kept, sim):
    queues = []
    for second in range(1, 126):
        sim.run(1)
        queues.append(sim.approaches.queue)
        if second == 60:
            sim.crash_car()
    queues = np.array(queues)
    assert queues.max() > 1
    means = [part.mean(axis=0) for part in np.split(queues, range(10, 121, 10))]
    assert kept.approaches.mean_queue == pytest.approx(np.ravel(means))
    assert kept.junctions.mean_queue == pytest.approx(queues.reshape(125, 2, 3).sum(2).mean(0))


def test_a_look_in_mid_recording_changes_nothing_later(kept, sim):
    recorder = Recorder(sim)
    recorder.run(60)
    sim.crash_car()
    recorder.run(0.3)
    assert recorder.series.time[-1] == pytest.approx(60.3)
    assert len(recorder.trips) == len(sim.trips)
    recorder.run(64.7)
    assert recorder.series.tolist() == kept.series.tolist()
    assert recorder.trips.tolist() == kept.trips.tolist() == sim.trips.tolist()


def test_a_recording_that_starts_late_counts_from_then(sim):
    sim.run(100)
    before = sim.junctions.cars_passed
    recorder = Recorder(sim)
    recorder.run(50)
    assert recorder.events.time.min() > 100
    assert (recorder.junctions.cars_passed == sim.junctions.cars_passed - before).all()


@pytest.fixture(scope="module")
def parquet(town, tmp_path_factory):
    out = tmp_path_factory.mktemp("parquet")
    record(town, out, format="Parquet")
    return out


@pytest.mark.parametrize("table", TABLES)
def test_memory_csv_and_parquet_give_the_same_table_in_one_call(kept, folder, parquet, table):
    records = getattr(kept, table)
    frame = pd.DataFrame(records)
    assert len(frame) > 0
    pd.testing.assert_frame_equal(pd.read_parquet(parquet / f"{table}.parquet"), frame)
    written = pd.read_csv(folder / f"{table}.csv").replace(r"^'(?=[=@])", "", regex=True)
    pd.testing.assert_frame_equal(written, frame, check_dtype=False, atol=6e-4, rtol=0)
    expected = pl.DataFrame(records).fill_nan(None)
    assert pl.read_parquet(parquet / f"{table}.parquet").equals(expected)
    assert pl.read_csv(folder / f"{table}.csv").shape == expected.shape


def test_names_stay_text_in_a_spreadsheet_and_in_the_report(folder):
    cells = set()
    for file in folder.glob("*.csv"):
        with file.open(encoding="utf-8", newline="") as lines:
            cells.update(cell for row in csv.reader(lines) for cell in row)
    assert {f"'{SLY}", "'@home"} <= cells
    assert [cell for cell in cells if cell.startswith(("=", "@", "+"))] == []

    page = html.fromstring((folder / "report.html").read_text(encoding="utf-8"))
    assert page.xpath("//script | //img | //link | //*[@src or @href]") == []
    assert page.findtext(".//h1") == "</title><img src=x>"
    assert SLY in page.xpath("//td/text()")


def test_the_map_shows_every_accident_where_it_happened(kept, folder):
    page = html.fromstring((folder / "report.html").read_text(encoding="utf-8"))
    marks = page.xpath("//*[@class='card map']//circle[@cx]")
    counts = [int(mark.findtext("title").split()[0]) for mark in marks]
    centres = [complex(float(mark.get("cx")), -float(mark.get("cy"))) for mark in marks]
    accidents = kept.events[np.char.endswith(kept.events.kind, "accident")]
    assert sum(counts) == len(accidents)
    middle = complex(accidents.x.mean(), accidents.y.mean())
    assert np.average(centres, weights=counts) == pytest.approx(middle, abs=0.1)


def test_sumolib_reads_the_front_of_each_agent_and_its_compass_bearing(kept, folder, town):
    rows = {(round(row.time), f"{row.agent}{row.row}"): row for row in kept.trajectories}
    for step in sumolib.xml.parse(str(folder / "fcd.xml"), "timestep"):
        for agent in [*(step.vehicle or ()), *(step.person or ())]:
            row = rows.pop((round(float(step.time)), agent.id))
            is_car = agent.name == "vehicle"
            ahead = town.cars.length[row.row] / 2 if is_car else town.pedestrians.radius[row.row]
            bearing = math.radians(float(agent.angle))
            east, north = math.sin(bearing), math.cos(bearing)
            assert 0 <= float(agent.angle) < 360
            assert abs(complex(east, north) - np.exp(1j * row.heading)) < 1e-3
            centre = complex(float(agent.x) - ahead * east, float(agent.y) - ahead * north)
            assert abs(centre - complex(row.x, row.y)) < 0.01
            assert abs(float(agent.speed) - row.speed) < 0.006
            assert agent.type == (town.level.cars[row.row % 3].name if is_car else "alien")
    assert rows == {}


def test_no_event_is_lost_from_a_history_that_holds_only_one_step(sim, kept):
    sim._world.events = sim._world.events[:42].copy()
    with Recorder(sim, interval=1000) as recorder:
        recorder.run(60)
        sim.crash_car()
        recorder.run(65)
    assert len(kept.events) > 42
    assert pd.DataFrame(recorder.events).equals(pd.DataFrame(kept.events))


def test_steps_that_went_by_without_the_recorder_are_not_passed_over_in_silence(sim):
    recorder = Recorder(sim)
    sim.step()
    with pytest.raises(InputError, match="Call the recorder's run"):
        len(recorder.series)
    with pytest.raises(InputError, match="Call the recorder's run"):
        recorder.run(1)
    sim.reset()
    with pytest.raises(InputError, match="reset or rewound"):
        recorder.run(1)


def test_ctrl_c_or_a_fault_in_a_script_keeps_what_was_done(sim, tmp_path, monkeypatch):
    with pytest.raises(ZeroDivisionError), Recorder(sim, tmp_path / "fault") as recorder:
        recorder.run(20)
        raise ZeroDivisionError
    assert len(pd.read_csv(tmp_path / "fault/series.csv")) == 2

    run = sim.run
    monkeypatch.setattr(sim, "run", lambda time: (signal.raise_signal(signal.SIGINT), run(time)))
    with pytest.raises(KeyboardInterrupt), Recorder(sim, tmp_path / "stopped") as recorder:
        recorder.run(1000)
    assert pd.read_csv(tmp_path / "stopped/series.csv").time.tolist() == [21]


def test_a_command_that_fails_in_mid_run_keeps_what_was_done(sim, tmp_path):
    sim.schedule(15, "crash_car", row=999)
    with pytest.raises(InputError, match="due at 15 s"), Recorder(sim, tmp_path) as recorder:
        recorder.run(60)
    assert pd.read_csv(tmp_path / "series.csv").time.tolist() == [10, 15]
    assert Simulation.repeat(tmp_path).log == sim.log


def test_a_folder_holds_one_run_and_is_replaced_whole_and_only_on_request(sim, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    first = Recorder(sim, tmp_path, trajectories=True, fcd=True)
    with pytest.raises(InputError, match="Another run is writing"):
        Recorder(sim, tmp_path, force=True)
    first.close()
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    assert pd.read_csv(tmp_path / "series.csv").shape == (0, 12)
    with pytest.raises(InputError, match="--force"):
        Recorder(sim, tmp_path, format="parquet")
    with pytest.raises(InputError, match="reset"), Recorder(sim, tmp_path, force=True) as recorder:
        recorder.run(10)
        sim.reset()
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before
    Recorder(sim, tmp_path, format="parquet", force=True).close()
    others = {file.name for file in tmp_path.iterdir() if file.suffix != ".parquet"}
    assert others == {"notes.txt", "record.json", "report.html", "summary.json"}


def test_an_empty_field_still_gets_its_report(tmp_path):
    with Recorder(Simulation(level_from_text("map: |\n  H.")), tmp_path) as recorder:
        recorder.run(15)
    assert "nan" not in Path(tmp_path, "report.html").read_text(encoding="utf-8").lower()


def test_a_long_series_is_merged_for_the_report_and_loses_nothing(town):
    digest = Digest(town.level, np.zeros(0))
    for time in range(5000):
        digest.add_interval({"time": time, "accidents": time % 3})
    assert MOST_POINTS / 2 <= len(digest.means("time")) <= MOST_POINTS
    assert digest.sums("accidents").sum() == sum(time % 3 for time in range(5000))
    assert len(set(np.diff(digest.means("time")[:-1]))) == 1
