import json
import os
import shutil
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, nullcontext
from pathlib import Path

import numpy as np
import pandas as pd
import psutil
import pytest
from distributed import LocalCluster
from lxml import etree
from scipy import stats

from alien_city import InputError, Simulation
from alien_city.study import sweep, sweeping
from alien_city.study.journal import read_journal
from alien_city.study.measures import MEASURES
from alien_city.study.plan import draw_plan
from alien_city.study.statistics import mean_and_margin
from alien_city.study.trial import Trial, run_trial
from alien_city.study.workers import LocalProcesses, Workers

TOWN = """\
map: |
  .H.H.
  +-L-+
  +-+-+
settings: {number_of_cars: 4, number_of_pedestrians: 4, car_prefabs: [taxi]}
"""
VARY = {"chaos_chance": [0, 0.5]}
SAMPLE = Path(__file__).parents[1] / "samples/sweep-journal-format-1.jsonl"


@pytest.fixture(scope="module")
def town(tmp_path_factory):
    """It has a car of its own, which no worker can know of."""
    folder = tmp_path_factory.mktemp("town")
    (folder / "models/cars").mkdir(parents=True)
    (folder / "models/cars/taxi.yaml").write_text(
        "format: 1\nkind: car\nextends: miner\ntop_speed: 9"
    )
    (folder / "town.yaml").write_text(TOWN)
    return folder / "town.yaml"


@pytest.fixture(scope="module")
def expected(town):
    """The same runs, made directly."""
    rows = []
    for chance in VARY["chaos_chance"]:
        sim = Simulation(town, chaos_chance=chance)
        for seed in 1, 2, 3:
            sim.reset(seed)
            sim.run(90)
            rows.append(sim.summary())
    return pd.DataFrame(rows).drop(columns=["level", "time"])


def assert_as_expected(findings, expected):
    pd.testing.assert_frame_equal(
        pd.DataFrame(findings.runs)[expected.columns], expected, check_exact=True
    )


@pytest.fixture
def in_a_thread(monkeypatch):
    """A worker that starts at once."""

    @contextmanager
    def one_thread(_):
        with ThreadPoolExecutor(1) as executor:
            yield Workers(executor, 1)

    monkeypatch.setattr(sweeping, "local_workers", one_thread)


@pytest.fixture
def trials(monkeypatch, expected, in_a_thread):
    """Answers from the runs made directly, and lists the seeds asked for."""
    asked = []

    def look_up(trial):
        asked.append(trial.seed)
        is_calm = json.loads(trial.files["label.json"])["settings"]["chaos_chance"] == 0
        row = expected.to_dict("records")[(trial.seed - 1) % 3 + 3 * (not is_calm)]
        return sweeping.Outcome({name: row[name] for name in row if name != "seed"})

    monkeypatch.setattr(sweeping, "run_trial", look_up)
    return asked


def test_local_processes_give_the_runs_made_directly_though_one_is_killed(town, expected):
    others, killed = set(psutil.Process().children()), []

    def kill_the_worker(share):
        if share > 0 and not killed:
            children = set(psutil.Process().children()) - others
            killed.extend(each for each in children if "popen_loky" in " ".join(each.cmdline()))
            killed[0].kill()

    findings = sweep(town, VARY, seeds=3, seconds=90, workers=1, progress=kill_the_worker)
    assert len(killed) == 1
    assert_as_expected(findings, expected)
    assert [
        each for each in psutil.Process().children() if "popen_loky" in str(each.cmdline())
    ] == []


def test_a_run_does_not_depend_on_what_its_worker_ran_before(town, tmp_path):
    level = shutil.copytree(town.parent, tmp_path / "town") / town.name
    events = "[{time: 9, do: change, number_of_cars: 9}, {time: 9, do: close_street, at: [1, 2]}]"
    level.write_text(f"{TOWN}events: {events}")
    vary = {"driving_side": ["left", "right"], "number_of_cars": [6, 2]}
    vary["light_control"] = ["actuated", "off"]
    plan = draw_plan(level, vary, 1, 60, {"chaos_chance": 0.3})
    trials = [Trial(plan.version, case.files, 7, plan.seconds) for case in plan.cases]
    with ThreadPoolExecutor(1) as forwards, ThreadPoolExecutor(1) as backwards:
        outcomes = list(forwards.map(run_trial, trials))
        assert list(backwards.map(run_trial, trials[::-1])) == outcomes[::-1]
    assert len({str(outcome.measures) for outcome in outcomes}) == 8


def test_a_task_that_kills_every_process_fails_alone():
    executor = LocalProcesses(1)
    futures = [executor.submit(abs, -1), executor.submit(os._exit, 3), executor.submit(abs, -2)]
    assert (futures[0].result(), futures[2].result()) == (1, 2)
    assert "process died" in str(futures[1].exception())
    executor.shutdown()


def test_a_dask_cluster_with_no_shared_files_gives_the_same_though_a_worker_is_killed(
    town, expected, tmp_path
):
    copy = shutil.copytree(town.parent, tmp_path / "only here") / town.name
    options = {"host": "127.0.0.1", "dashboard_address": None}
    killed = []
    with LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        local_directory=tmp_path,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        **options,
    ) as cluster:

        def kill_a_busy_worker(_):
            shutil.rmtree(copy.parent, ignore_errors=True)
            for nanny in cluster.workers.values():
                worker = cluster.scheduler.workers.get(nanny.worker_address)
                if worker and worker.processing and not killed:
                    killed.append(nanny.pid)
                    nanny.status = type(nanny.status).closing_gracefully  # so it stays dead
                    psutil.Process(nanny.pid).kill()

        address = cluster.scheduler_address
        findings = sweep(
            copy, VARY, seeds=3, seconds=90, scheduler=address, progress=kill_a_busy_worker
        )
        sockets = psutil.Process().net_connections()
        assert {each.laddr.ip for each in sockets if each.status == "LISTEN"} == {"127.0.0.1"}
        assert len(killed) == len(cluster.scheduler.workers) == 1
    assert_as_expected(findings, expected)


def test_an_interrupted_sweep_resumes_and_may_grow(town, expected, trials, tmp_path):
    def press_ctrl_c(share):
        if share == 0.5:
            signal.raise_signal(signal.SIGINT)

    with pytest.raises(KeyboardInterrupt):
        sweep(town, VARY, seeds=2, out=tmp_path, progress=press_ctrl_c)
    assert pd.read_csv(tmp_path / "means.csv").runs.tolist() == [2, 0]
    with (tmp_path / "journal.jsonl").open("a") as journal:
        journal.write('{"case": "torn by a power cu')
    findings = sweep(town, VARY, seeds=3, out=tmp_path)
    assert trials == [1, 2, 3, 1, 2, 3]
    assert_as_expected(findings, expected)
    assert len(read_journal(tmp_path / "journal.jsonl")) == 6
    written = pd.read_csv(tmp_path / "runs.csv")
    assert written[expected.columns].equals(expected)


def test_a_sweep_that_loses_its_workers_keeps_its_runs(town, trials, tmp_path, monkeypatch):
    with ThreadPoolExecutor(1) as executor:
        monkeypatch.setattr(sweeping, "local_workers", lambda _: nullcontext(Workers(executor, 1)))
        with pytest.raises(InputError, match="no longer be reached"):
            sweep(town, VARY, out=tmp_path, progress=lambda share: share and executor.shutdown())
    assert pd.read_csv(tmp_path / "runs.csv").seed.tolist() == [1]


def test_other_results_are_never_mixed_in_or_replaced_unasked(town, trials, tmp_path):
    own = shutil.copytree(town.parent, tmp_path / "town") / town.name
    out = tmp_path / "out"
    sweep(own, VARY, seeds=2, out=out)
    before = {file: file.read_bytes() for file in out.iterdir()}
    for change in {"seeds": 1}, {"seconds": 5}, {"number_of_cars": 3}:
        with pytest.raises(InputError, match="runs that this sweep lacks"):
            sweep(own, VARY, **{"seeds": 2, **change}, out=out)
    taxi = own.parent / "models/cars/taxi.yaml"
    taxi.write_text(taxi.read_text().replace("9", "5"))
    with pytest.raises(InputError, match="--force"):
        sweep(own, VARY, seeds=2, out=out)
    assert {file: file.read_bytes() for file in out.iterdir()} == before
    sweep(own, VARY, seeds=1, out=out, force=True, format="parquet")
    assert (len(pd.read_parquet(out / "runs.parquet")), list(out.glob("*.csv"))) == (2, [])
    (out / "journal.jsonl").unlink()
    with pytest.raises(InputError, match="already exists"):
        sweep(own, VARY, seeds=1, out=out)


def test_a_failed_run_is_reported_loses_no_other_and_is_tried_again(town, trials, tmp_path):
    healthy = sweeping.run_trial
    sweeping.run_trial = lambda trial: (
        run_trial(trial._replace(version="0.0")) if trial.seed == 2 else healthy(trial)
    )
    with pytest.warns(UserWarning, match="chaos_chance=0.*, seed 2 failed: A worker has Alien"):
        findings = sweep(town, VARY, seeds=3, out=tmp_path)
    assert findings.means[["runs", "failed"]].tolist() == [(2, 1), (2, 1)]
    assert [bool(error) for error in findings.runs.error] == [False, True, False] * 2
    assert "seed 2 failed" in (tmp_path / "report.html").read_text(encoding="utf-8")
    sweeping.run_trial = healthy
    assert sweep(town, VARY, seeds=3, out=tmp_path).failures == []
    assert trials == [1, 3, 1, 3, 2, 2]


def test_python_leaves_travel_with_their_runs_and_may_fail_some(town, in_a_thread, tmp_path):
    own = shutil.copytree(town.parent, tmp_path / "town")
    (own / "models/trees").mkdir()
    (own / "models/trees/fussy.xml").write_text(
        '<root BTCPP_format="4"><BehaviorTree ID="A"><Fuss/></BehaviorTree></root>'
    )
    (leaves := own / "mine.py").write_text(
        "from alien_city.leaves import Cars, action\n"
        "@action\n"
        "def fuss(cars: Cars):\n"
        "    assert len(cars) < 2\n"
    )
    options = {"seeds": 2, "seconds": 1, "car_trees": "fussy.xml", "out": tmp_path / "out"}
    with pytest.warns(UserWarning, match="cars=2, seed 1, 2 failed: .* mine.py, line 4: Assert"):
        findings = sweep(own / town.name, {"number_of_cars": [2, 1]}, leaves=leaves, **options)
    assert findings.means[["runs", "failed"]].tolist() == [(0, 2), (2, 0)]
    leaves.write_text(leaves.read_text().replace("< 2", "< 3"))
    with pytest.raises(InputError, match="runs that this sweep lacks"):
        sweep(own / town.name, {"number_of_cars": [2, 1]}, leaves=[leaves], **options)


def test_the_table_and_the_plots_show_students_intervals(town, expected, trials):
    findings = sweep(town, {**VARY, "driving_side": ["left", "right"]}, seeds=3)
    delays = expected.mean_car_delay.to_numpy().reshape(2, 3)
    low, high = stats.t.interval(0.95, 2, delays.mean(axis=1), stats.sem(delays, axis=1))
    left = findings.means[findings.means.driving_side == "left"]
    assert left.mean_car_delay_low == pytest.approx(low)
    assert left.mean_car_delay_high == pytest.approx(high)

    (axes,) = findings.plot("mean_car_delay").axes
    line, _, (bars,) = axes.containers[0]
    assert line.get_xydata() == pytest.approx(np.transpose([[0, 0.5], delays.mean(axis=1)]))
    assert np.array(bars.get_segments())[:, :, 1] == pytest.approx(np.transpose([low, high]))

    picture = etree.fromstring(findings.svg("mean_car_delay"))
    texts = {text.text: text for text in picture.iterfind(".//{*}text")}
    assert {"driving_side", "left", "right", "chaos_chance"} <= set(texts)
    ticks = [text for text in picture.iterfind(".//{*}text") if text.get("text-anchor") == "end"]
    scale = np.polyfit([float(t.get("y")) - 4 for t in ticks], [float(t.text) for t in ticks], 1)
    marks = [float(mark.get("cy")) for mark in picture.iterfind(".//{*}circle")]
    assert np.polyval(scale, marks[:2]) == pytest.approx(delays.mean(axis=1), abs=0.05)


@pytest.mark.parametrize("count", [2, 3, 10, 31, 1000, 200_000])
def test_intervals_are_scipys(count):
    values = np.random.default_rng(count).normal(5, 2, count)
    mean, margin = mean_and_margin(values)
    interval = stats.t.interval(0.95, count - 1, values.mean(), stats.sem(values))
    assert (mean - margin, mean + margin) == pytest.approx(interval, rel=1e-6)


def test_one_run_has_no_interval():
    assert mean_and_margin([3]) == (3, pytest.approx(np.nan, nan_ok=True))


def test_every_measure_is_in_the_summary(expected):
    assert set(MEASURES) <= set(expected.columns)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_journal_of_format_1_still_opens(tmp_path, encoding):
    path = tmp_path / "journal.jsonl"
    path.write_text(SAMPLE.read_text(), encoding=encoding, newline="\r\n")
    runs = read_journal(path)
    assert {seed for _, seed in runs} == {1, 2}
    assert all(run["car_trips"] > 0 for run in runs.values())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"vary": {"chaos_chance": 0.1}}, "needs a list"),
        ({"vary": {"driving_side": "left"}}, "needs a list"),
        ({"vary": VARY, "chaos_chance": 0}, "both varied and set"),
        ({"vary": {"number_of_cars": range(10**12)}}, "at most 10,000 cases"),
        ({"seeds": 0}, "seeds must be a whole number from 1"),
        ({"seeds": [1.5]}, "A seed is a whole number"),
        ({"seconds": -1}, "seconds must be"),
        ({"workers": 0}, "workers must be"),
        ({"measures": "acidents"}, "Did you mean 'accidents'"),
    ],
)
def test_a_bad_sweep_is_refused_before_it_starts(arguments, message):
    with pytest.raises(InputError, match=message):
        sweep("two-blocks", **arguments)
