"""A level file that is open for editing: what it held, and saving without losing anyone's work."""

import os
import re
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count
from pathlib import Path

from alien_city import folders
from alien_city.atomic import check_writable, make_folder, write_bytes
from alien_city.errors import InputError
from alien_city.level.document import parse, read_bytes
from alien_city.level.file_data import Data, as_written
from alien_city.level.level import Level
from alien_city.level.library import OWN_FOLDER, Library
from alien_city.level.loading import built_in_levels, find_level
from alien_city.level.rewriting import rewritten
from alien_city.level.validation import top_level_keys


class NeedsConsent(InputError):  # noqa: N818
    """Saving would replace work that the user may not know of."""

    def __init__(self, path: Path, reason: str) -> None:
        super().__init__(f"{path} {reason}.")
        self.path = path


class ChangedOnDisk(NeedsConsent):
    pass


class AlreadyThere(NeedsConsent):
    pass


@dataclass(frozen=True)
class OpenedFile:
    source: str  # how messages name it
    path: Path | None  # None if it can only be saved as a copy
    content: bytes = field(repr=False)
    library: Library = field(repr=False, compare=False)
    # As first opened, so that an edit that is saved and then undone brings its comments back.
    first_content: bytes | None = field(default=None, repr=False)

    @classmethod
    def open(cls, name_or_path: str | os.PathLike[str]) -> "OpenedFile":
        path = find_level(name_or_path)
        library = Library.of(path.parent / OWN_FOLDER)
        return cls(os.fspath(name_or_path), _if_users_own(path), read_bytes(path), library)

    @classmethod
    def of(cls, level: Level) -> "OpenedFile":
        """The file as it was when the level was loaded."""
        path = source_file(level)
        return cls(level.source, path and _if_users_own(path), level.content, level.library)

    @cached_property
    def data(self) -> Data:
        document = parse(self.content, self.source)
        top_level_keys(document, "a `map: |`")
        return dict(document.data)

    def content_with(self, data: Data) -> bytes:
        return rewritten(self.first_content or self.content, as_written(data))

    def has_changed_on_disk(self) -> bool:
        path = self.path
        return path is not None and path.is_file() and read_bytes(path) not in (self.content, b"")

    def suggested_path(self) -> Path:
        """Its own path, or else a free name in the current folder."""
        stem = "-".join(["my", *re.findall(r"\w+", Path(self.source).stem)])
        paths = (
            Path(f"{stem}-{number}.yaml" if number > 1 else f"{stem}.yaml") for number in count(1)
        )
        return self.path or next(path.absolute() for path in paths if not os.path.lexists(path))

    def save(
        self,
        data: Data,
        to: Path | None = None,
        overwrite: bool = False,
        replacing: Collection[Path] = (),
    ) -> "OpenedFile":
        """The user has agreed to replace any file with `overwrite`, or else those `replacing`."""
        path = self.path if to is None else _if_users_own(to)
        if path is None:
            raise InputError(
                f"{to or self.source} can only be saved as a copy, in a folder of your own."
            )
        check_writable(path)
        is_same = self.path is not None and path.resolve() == self.path.resolve()
        content, models = self.content_with(data), path.parent / OWN_FOLDER
        copies = {} if is_same else self._own_models_missing_from(models)
        for target in () if overwrite else (path, *copies):
            if target in replacing:
                continue
            if is_same and self.has_changed_on_disk():
                raise ChangedOnDisk(target, "has changed on disk since it was opened")
            if not is_same and os.path.lexists(target):
                raise AlreadyThere(target, "already exists")
        for copy, model in copies.items():
            make_folder(copy.parent)
            write_bytes(copy, model)
        write_bytes(path, content)
        source, first = self.source if is_same else str(path), self.first_content or self.content
        return OpenedFile(source, path, content, Library.of(models), first)

    def _own_models_missing_from(self, models: Path) -> dict[Path, bytes]:
        """A level in another folder would not find its own prefabs."""
        copies = {}
        for files in self.library.own.values():
            for file in files.values():
                copy = file._replace(path=models / file.shelf.folder / file.path.name)
                if not copy.path.is_file() or copy.read() != file.read():
                    copies[copy.path] = file.read()
        return copies


def source_file(level: Level) -> Path | None:
    """The file that its source names, if there is one."""
    path = built_in_levels().get(level.source, os.path.expanduser(level.source))  # noqa: PTH111
    return Path(path).absolute() if os.path.isfile(path) else None  # noqa: PTH113


def _if_users_own(path: Path) -> Path | None:
    return None if path.resolve().is_relative_to(folders.LEVELS.resolve()) else path.absolute()
