"""Noticing that a level, or a prefab or mesh that it may use, has been saved by another program."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from alien_city import folders
from alien_city.level.library import MESHES, OWN_FOLDER, SHELVES, TREES, Shelf

LOOK_EVERY_S = 0.25
NEED_A_RESTART = tuple(shelf for shelf in SHELVES if shelf != TREES)


class Watch:
    def __init__(self, level: Path | None, shelves: Sequence[Shelf] = NEED_A_RESTART) -> None:
        self._level = level
        self._shelves = [(folders.MODELS, shelf) for shelf in shelves if shelf != MESHES]
        self._shelves += [(level.parent / OWN_FOLDER, shelf) for shelf in shelves if level]
        self._reported = self._seen = self._stamps()
        self._waited_s = 0.0

    def changed(self, seconds_later: float) -> list[Path]:
        """The files that have changed since the last answer, once they have stopped changing."""
        self._waited_s += seconds_later
        if self._waited_s < LOOK_EVERY_S:
            return []
        self._waited_s, before, self._seen = 0.0, self._seen, self._stamps()
        if self._seen != before:
            return []
        differences = self._seen.items() ^ self._reported.items()
        self._reported = self._seen
        return sorted({path for path, _ in differences})

    def _stamps(self) -> dict[Path, tuple[int, int]]:
        paths = [self._level] if self._level else []
        paths += [path for models, shelf in self._shelves for path in shelf.paths_in(models)]
        stamps = {}
        for path in paths:
            with suppress(OSError):  # some editors save by removing the file first
                status = path.stat()
                stamps[path] = status.st_mtime_ns, status.st_size
        return stamps
