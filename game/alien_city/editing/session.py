"""One level being edited: its file, its history and its autosave."""

import os
from collections.abc import Collection
from concurrent.futures import Future
from dataclasses import replace
from pathlib import Path

from alien_city.atomic import check_writable
from alien_city.editing import autosave
from alien_city.editing.draft import Draft
from alien_city.editing.history import History
from alien_city.editing.roads import Roads
from alien_city.level.document import parse, read_bytes
from alien_city.level.file_data import Data
from alien_city.level.legend import Legend
from alien_city.level.level import Level
from alien_city.level.level_file import LevelFile
from alien_city.level.library import OWN_FOLDER, YAML_SUFFIXES, Library
from alien_city.level.loading import build_level, built_in_levels
from alien_city.level.opened_file import OpenedFile
from alien_city.level.text_map import map_rows
from alien_city.level.validation import top_level_keys, validate

BLANK = b"format: 1\nmap: |\n  .\n"
UNNAMED = "town"
UNSAVED = " (unsaved)"


def open_or_begin(name_or_path: str | Path | None) -> OpenedFile:
    """A level or, for no name or a YAML file that is empty or not there yet, a blank one."""
    if name_or_path is None:
        return OpenedFile(UNNAMED, None, BLANK, Library.of(Path(OWN_FOLDER).absolute()))
    path = Path(os.path.expanduser(name_or_path))  # noqa: PTH111  (Path's raises on ~unknown)
    is_written = os.path.exists(path) and path.stat().st_size > 0  # noqa: PTH110
    if is_written or path.suffix.lower() not in YAML_SUFFIXES:
        return OpenedFile.open(name_or_path)
    check_writable(path)
    return OpenedFile(str(path), path.absolute(), BLANK, Library.of(path.parent / OWN_FOLDER))


def editable(content: bytes, source: str) -> Data:
    """A file's data, if it has the form of a level. What it says may still be wrong."""
    document = parse(content, source)
    file = validate(LevelFile, top_level_keys(document, "a `map: |`"), document.error)
    map_rows(file.map, document)
    return dict(document.data)


class Session:
    def __init__(self, file: OpenedFile) -> None:
        self.file = file
        self.history = History(Draft(editable(file.content, file.source)))
        self._legend = Legend(file.library, self.driving_side)
        self._autosave, self._autosaved = autosave.Autosave(), self.draft

    @property
    def draft(self) -> Draft:
        return self.history.draft

    @property
    def legend(self) -> Legend:
        if self._legend.keeps_left != (self.driving_side == "left"):
            self._legend = Legend(self._legend.library, self.driving_side)
        return self._legend

    @property
    def roads(self) -> Roads:
        return Roads(self.draft, self.legend)

    @property
    def home(self) -> Path:
        """Its own prefabs are beside this. A level with no file has the current folder's."""
        file = self.file
        return file.path or built_in_levels().get(file.source) or Path(file.source).absolute()

    @property
    def is_changed(self) -> bool:
        return self.draft.data != self.file.data

    @property
    def driving_side(self) -> str:
        return self.draft.usable_settings.driving_side

    def level(self, draft: Draft | None = None) -> Level:
        """As it would load if it were saved now."""
        data, file = (draft or self.draft).data, self.file
        # Under the file's own name, a running city might save into it, by cells that have moved.
        source = file.source if data == file.data else file.source + UNSAVED
        return build_level(file.content_with(data), source, self._library_now(), {})

    def _library_now(self) -> Library:
        own = (file for files in self.file.library.own.values() for file in files.values())
        folders = (file.path.parent.parent for file in own)  # a saved run's are in the cache
        return Library.of(next(folders, self.home.parent / OWN_FOLDER))

    def take_text(self, what: str, content: bytes) -> None:
        """The whole file from elsewhere, as one step."""
        self.history.do(what, Draft(editable(content, self.file.source), self.draft.origin))

    def save(self, to: Path | None = None, replacing: Collection[Path] = ()) -> None:
        self.file = self.file.save(self.draft.data, to, replacing=replacing)
        self.close()

    def reload(self) -> None:
        """Take the file as it now is on disk. Undo brings back what was here."""
        file = OpenedFile.open(self.file.path or self.file.source)
        self.take_text("reload", file.content)
        self.file = replace(file, source=self.file.source)

    def reload_prefabs(self) -> None:
        library = self._library_now()
        self._legend = Legend(library, self.driving_side)
        self.file = replace(self.file, library=library)

    def autosave(self) -> Future[None] | None:
        """Keep a copy, in the background, if there is anything new to keep."""
        file, draft = self.file, self.draft
        if draft is self._autosaved:
            return None
        if not self.is_changed:
            self.close()
            return None
        self._autosaved = draft
        return self._autosave.keep(file, lambda: file.content_with(draft.data))

    def recover(self, copy: Path) -> None:
        """Go on from an autosave, which becomes this session's own."""
        self.take_text("recover", read_bytes(copy))
        if written := self.autosave():
            written.result()
        autosave.discard(copy)

    def abandon(self) -> None:
        """The program is ending unasked, so the next editor of this level is offered the work."""
        self.autosave()
        self._autosave.leave_behind()

    def close(self) -> None:
        """The work is saved, or the user has chosen to drop it."""
        self._autosave.drop()
        self._autosaved = self.draft
