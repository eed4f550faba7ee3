"""Runs a sweep, on local processes or on a Dask cluster, and keeps whatever has been done."""

import os
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import Future
from contextlib import AbstractContextManager, ExitStack
from itertools import islice
from numbers import Integral
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Event
from typing import Any

from alien_city.atomic import write_text
from alien_city.errors import InputError
from alien_city.interrupts import ctrl_c_as_request
from alien_city.near_miss import quoted
from alien_city.study import folder
from alien_city.study.findings import Findings
from alien_city.study.journal import JOURNAL_FILE, Measures, RunKey, journal, read_journal
from alien_city.study.measures import checked_measures
from alien_city.study.plan import LeafFile, LevelLike, Plan, draw_plan
from alien_city.study.table_files import checked_format, table_file
from alien_city.study.trial import Outcome, Trial, explained, run_trial
from alien_city.study.workers import Workers, cluster_workers, local_workers

TABLES = ("means", "runs")
PLOT_FILE = "plot.svg"
EVERY_FILE = (folder.REPORT_FILE, PLOT_FILE, *folder.table_names(TABLES))
MOST_WORKERS = 1024
WORKERS_LOST = "The workers can no longer be reached. Run the sweep again to resume it."
LISTEN_S = 0.1  # between looks for Ctrl+C


def sweep(
    levels: LevelLike | Iterable[LevelLike] = "downtown",
    vary: Mapping[str, Iterable[Any]] | None = None,
    *,
    seeds: int | Iterable[int] = 10,
    seconds: float = 600,
    leaves: LeafFile | Iterable[LeafFile] = (),
    measures: str | Iterable[str] = (),
    out: str | os.PathLike[str] | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    format: str = "csv",
    force: bool = False,
    progress: Callable[[float], None] = lambda share: None,
    **settings: Any,
) -> Findings:
    """Run each level with each mix of the values in `vary`, once for each seed.

    A number of seeds means 1 to that number. Any other keyword is a setting for every run. With
    `out`, the results are also written to that folder, and the same call resumes from it.
    """
    plan = draw_plan(levels, vary or {}, seeds, seconds, settings, leaves)
    job = Sweep(plan, measures, workers, scheduler, lambda text: warnings.warn(text, stacklevel=4))
    findings = job.run(progress) if out is None else job.run_in(Path(out), format, force, progress)
    if job.was_interrupted:
        raise KeyboardInterrupt
    for sentence in findings.failures:
        warnings.warn(sentence, stacklevel=2)
    return findings


class Sweep:
    def __init__(
        self,
        plan: Plan,
        measures: str | Iterable[str],
        workers: int | None,
        scheduler: str | None,
        warn: Callable[[str], None],
    ) -> None:
        if workers is not None and scheduler is not None:
            raise InputError(
                "A cluster has its own workers. Give a scheduler or workers, not both."
            )
        if workers is not None and not (
            isinstance(workers, Integral) and 0 < workers <= MOST_WORKERS
        ):
            raise InputError(f"workers must be from 1 to {MOST_WORKERS}, not {quoted(workers)}.")
        self._plan, self._measures = plan, checked_measures(measures)
        self._worker_count, self._scheduler, self._warn = workers, scheduler, warn
        self._files = {case.key: case.files for case in plan.cases}
        self._done: dict[RunKey, Measures] = {}
        self._errors: dict[RunKey, str] = {}
        self.resumed = 0  # runs that were done before
        self.was_interrupted = False

    def run_in(
        self, out: Path, table_format: str, force: bool, progress: Callable[[float], None]
    ) -> Findings:
        """Whatever stops it, the tables of the runs so far are written."""
        out, table_format = out.expanduser(), checked_format(table_format)
        with folder.claimed(out):
            resumes = not force and (out / JOURNAL_FILE).exists()
            folder.check_free(out, [*EVERY_FILE, JOURNAL_FILE], force or resumes)
            if resumes:
                self._resume_from(out / JOURNAL_FILE)
            with ExitStack() as stack:
                workers = stack.enter_context(self._workers())  # which may fail, with nothing lost
                heading = self._plan.described()
                keep = stack.enter_context(journal(out / JOURNAL_FILE, heading, self._done))
                stack.callback(self._write, out, table_format)
                self._do_runs(workers, progress, keep)
        return self._findings()

    def run(self, progress: Callable[[float], None]) -> Findings:
        with self._workers() as workers:
            self._do_runs(workers, progress, lambda run, measures: None)
        return self._findings()

    def _resume_from(self, path: Path) -> None:
        """A sweep may grow by more seeds, values or levels, but may drop none of its runs."""
        self._done, seeds = read_journal(path), set(self._plan.seeds)
        foreign = sum(key not in self._files or seed not in seeds for key, seed in self._done)
        if foreign:
            raise InputError(
                f"{path.parent} holds {foreign:,} runs that this sweep lacks: their level, "
                "settings, seeds, length or version differ. Choose another folder, or add "
                "--force (force=True)."
            )
        self.resumed = len(self._done)

    def _workers(self) -> AbstractContextManager[Workers]:
        if self._scheduler is None:
            return local_workers(self._worker_count)
        return cluster_workers(self._scheduler, self._warn)

    def _do_runs(
        self,
        workers: Workers,
        progress: Callable[[float], None],
        keep: Callable[[RunKey, Measures], None],
    ) -> None:
        total, warned = len(self._files) * len(self._plan.seeds), set()
        with ctrl_c_as_request() as interrupted:
            for ended in self._outcomes(workers, interrupted):
                if ended:
                    run, outcome = ended
                    if outcome.error:
                        self._errors[run] = outcome.error
                    else:
                        self._done[run] = outcome.measures
                        keep(run, outcome.measures)
                    for warning in outcome.warnings:
                        if warning not in warned:
                            warned.add(warning)
                            self._warn(warning)
                progress((len(self._done) + len(self._errors)) / total)
        self.was_interrupted = interrupted.is_set()

    def _outcomes(
        self, workers: Workers, interrupted: Event
    ) -> Iterator[tuple[RunKey, Outcome] | None]:
        """As runs end, and None while none does. Case by case, so that workers reuse cities."""
        plan = self._plan
        runs = ((key, seed) for key in self._files for seed in plan.seeds)
        waiting = (run for run in runs if run not in self._done)
        running: dict[Future[Outcome], RunKey] = {}
        ended: SimpleQueue[Future[Outcome]] = SimpleQueue()
        while not interrupted.is_set():
            for key, seed in islice(waiting, workers.capacity - len(running)):
                trial = Trial(plan.version, self._files[key], seed, plan.seconds, plan.leaves)
                try:
                    future = workers.executor.submit(run_trial, trial)
                except Exception as error:  # Dask has no kind of its own for this
                    raise InputError(f"{WORKERS_LOST} ({explained(error)})") from error
                running[future] = key, seed
                future.add_done_callback(ended.put)
            if not running:
                return
            try:
                future = ended.get(timeout=LISTEN_S)
            except Empty:
                yield None
                continue
            if future.cancelled():
                raise InputError(WORKERS_LOST)
            fault = future.exception()
            yield (
                running.pop(future),
                Outcome({}, error=explained(fault)) if fault else future.result(),
            )

    def _findings(self) -> Findings:
        return Findings(self._plan, self._done, self._errors, self._measures)

    def _write(self, out: Path, table_format: str) -> None:
        findings = self._findings()
        written = [f"{table}.{table_format}" for table in TABLES]
        for table, name in zip(TABLES, written, strict=True):
            with table_file(out / name) as append:
                append(getattr(findings, table))
        write_text(out / PLOT_FILE, findings.svg())
        write_text(out / folder.REPORT_FILE, findings.report())
        folder.remove(out, set(folder.table_names(TABLES)) - set(written))
