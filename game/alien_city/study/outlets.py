"""Where a recording's rows go: into memory, or straight into the files of a folder."""

from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from alien_city.atomic import write_text
from alien_city.errors import InputError
from alien_city.level.level import Level
from alien_city.sim.columns import Records, joined
from alien_city.sim.readings import DECIMALS
from alien_city.sim.record import RECORD_FILE
from alien_city.sim.world import World
from alien_city.study import folder
from alien_city.study.table_files import Append, checked_format, table_file
from alien_city.study.trajectories import fcd_file

TABLES = ("trips", "events", "junctions", "approaches", "series", "trajectories")
SUMMARY_FILE, FCD_FILE = "summary.json", "fcd.xml"
EVERY_FILE = (SUMMARY_FILE, RECORD_FILE, folder.REPORT_FILE, FCD_FILE, *folder.table_names(TABLES))


class Memory:
    def __init__(self) -> None:
        self._parts: dict[str, list[Records]] = defaultdict(list)

    def add(self, table: str, rows: Records) -> None:
        self._parts[table].append(rows)

    def table(self, name: str, *more: Records) -> Records:
        return joined([*self._parts[name], *more])


class Files:
    """None of them appears, and no earlier one is touched, until `finish`."""

    def __init__(self, path: Path, table_format: str, fcd: bool, force: bool) -> None:
        self._path, self._format = path, checked_format(table_format)
        self._tables: dict[str, Append] = {}
        with ExitStack() as stack:
            stack.enter_context(folder.claimed(path))
            folder.check_free(path, EVERY_FILE, force)
            self._add_time_step = stack.enter_context(fcd_file(path / FCD_FILE)) if fcd else None
            self._open = stack.pop_all()

    def add(self, table: str, rows: Records) -> None:
        name = f"{table}.{self._format}"
        if name not in self._tables:
            self._tables[name] = self._open.enter_context(table_file(self._path / name, DECIMALS))
        self._tables[name](rows)

    def add_fcd(self, world: World, level: Level) -> None:
        if self._add_time_step:
            self._add_time_step(world, level)

    def table(self, name: str, *more: Records) -> Records:
        raise InputError(
            f"This recorder writes to a folder. Read {self._path / name}.{self._format} once it "
            "is closed, or leave `out` out to keep the tables in memory."
        )

    def finish(self, summary: dict[str, Any], record: dict[str, Any], report: str) -> None:
        written = {SUMMARY_FILE, RECORD_FILE, folder.REPORT_FILE, *self._tables}
        if self._add_time_step:
            written.add(FCD_FILE)
        with self._open:
            folder.write_json(self._path / SUMMARY_FILE, summary)
            folder.write_json(self._path / RECORD_FILE, record)
            write_text(self._path / folder.REPORT_FILE, report)
        folder.remove(self._path, set(EVERY_FILE) - written)  # those of a run that it replaces

    def abandon(self, cause: BaseException) -> None:
        self._open.__exit__(type(cause), cause, cause.__traceback__)
