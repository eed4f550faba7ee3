"""A folder of results. What is in it is replaced only on request, and then all together."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from alien_city.atomic import check_writable, make_folder, write_text
from alien_city.errors import InputError
from alien_city.study.table_files import FORMATS

REPORT_FILE = "report.html"


def table_names(tables: Iterable[str]) -> list[str]:
    return [f"{table}.{suffix}" for table in tables for suffix in FORMATS]


def check_free(folder: Path, names: Iterable[str], force: bool) -> None:
    make_folder(folder)
    for name in names:
        path = folder / name
        if not force and (path.exists() or path.is_symlink()):
            raise InputError(
                f"{path} already exists. Choose another folder, or add --force (force=True)."
            )
        check_writable(path)


@contextmanager
def claimed(folder: Path) -> Iterator[None]:
    """So that two runs never mix their files. The system frees the lock if the process dies."""
    from filelock import FileLock, Timeout

    make_folder(folder)
    path = folder / ".lock"
    check_writable(path)
    lock = FileLock(path, blocking=False, thread_local=False)
    try:
        lock.acquire()
    except Timeout:
        raise InputError(f"Another run is writing to {folder}. Choose another folder.") from None
    try:
        yield
    finally:
        lock.release()
        path.unlink(missing_ok=True)


def remove(folder: Path, names: Iterable[str]) -> None:
    for name in names:
        (folder / name).unlink(missing_ok=True)


def write_json(path: Path, content: Any) -> None:
    write_text(path, json.dumps(content, indent=2) + "\n")
