"""Copies of unsaved work, which outlive a crash."""

import hashlib
import secrets
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from filelock import FileLock, Timeout
from platformdirs import user_state_path

from alien_city.atomic import atomic_write, make_folder
from alien_city.level.opened_file import OpenedFile


class Autosave:
    """One editor's copy: an ordinary level file, locked for as long as the editor lives."""

    def __init__(self) -> None:
        self._token = secrets.token_hex(4)
        self._held: tuple[Path, FileLock] | None = None
        self._writer = ThreadPoolExecutor(1, "autosave")  # one thread, so that jobs keep order

    def keep(self, file: OpenedFile, content: Callable[[], bytes]) -> Future[None]:
        return self._writer.submit(lambda: self._write(file, content()))

    def drop(self) -> None:
        self._writer.submit(self._remove).result()

    def leave_behind(self) -> None:
        self._writer.shutdown()
        if self._held is not None:
            self._held[1].release()

    def _write(self, file: OpenedFile, content: bytes) -> None:
        path = _folder() / f"{_key(file)}-{self._token}.yaml"
        if self._held is None:
            make_folder(path.parent)
        with atomic_write(path) as scratch:
            scratch.write_bytes(content)
            if self._held is None:
                self._held = path, _lock(path)
                self._held[1].acquire()

    def _remove(self) -> None:
        if self._held is not None:
            (path, lock), self._held = self._held, None
            lock.release()
            discard(path)


def left_behind(file: OpenedFile) -> Path | None:
    """The latest autosave of this level whose editor is no longer running."""
    copies = _folder().glob(f"{_key(file)}-*.yaml")
    for path in sorted(copies, key=lambda path: path.stat().st_mtime, reverse=True):
        try:
            with _lock(path):
                return path
        except Timeout:
            continue
    return None


def discard(path: Path) -> None:
    path.unlink(missing_ok=True)
    path.with_suffix(".lock").unlink(missing_ok=True)


def _folder() -> Path:
    return user_state_path("alien-city", appauthor=False) / "autosaves"


def _key(file: OpenedFile) -> str:
    name = str(file.path.resolve()) if file.path else file.source
    return hashlib.sha256(name.encode(errors="replace")).hexdigest()[:16]


def _lock(path: Path) -> FileLock:
    return FileLock(path.with_suffix(".lock"), blocking=False, thread_local=False)
