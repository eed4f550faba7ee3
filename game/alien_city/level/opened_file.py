"""A level file that is open for editing: what it held, and saving without losing anyone's work."""

import os
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count
from pathlib import Path

from alien_city import folders
from alien_city.atomic import atomic_write, check_writable, make_folder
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

    @classmethod
    def open(cls, name_or_path: str | os.PathLike[str]) -> "OpenedFile":
        path = find_level(name_or_path)
        library = Library.of(path.parent / OWN_FOLDER)
        return cls(os.fspath(name_or_path), _if_users_own(path), read_bytes(path), library)

    @classmethod
    def of(cls, level: Level) -> "OpenedFile":
        """The file as it was when the level was loaded."""
        is_file = level.source not in built_in_levels() and os.path.isfile(level.source)  # noqa: PTH113
        path = _if_users_own(Path(level.source)) if is_file else None
        return cls(level.source, path, level.content, level.library)

    @cached_property
    def data(self) -> Data:
        document = parse(self.content, self.source)
        top_level_keys(document, "a `map: |`")
        return dict(document.data)

    def content_with(self, data: Data) -> bytes:
        return rewritten(self.content, as_written(data))

    def has_changed_on_disk(self) -> bool:
        path = self.path
        return path is not None and path.is_file() and read_bytes(path) != self.content

    def suggested_path(self) -> Path:
        """Its own path, or else a free name in the current folder."""
        stem = f"my-{Path(self.source).stem.strip('<>')}"
        paths = (
            Path(f"{stem}-{number}.yaml" if number > 1 else f"{stem}.yaml") for number in count(1)
        )
        return self.path or next(path.absolute() for path in paths if not os.path.lexists(path))

    def save(self, data: Data, to: Path | None = None, overwrite: bool = False) -> "OpenedFile":
        path = self.path if to is None else _if_users_own(to)
        if path is None:
            raise InputError(
                f"{to or self.source} can only be saved as a copy, in a folder of your own."
            )
        check_writable(path)
        is_same = self.path is not None and path.resolve() == self.path.resolve()
        if not overwrite and is_same and self.has_changed_on_disk():
            raise ChangedOnDisk(f"{path} has changed on disk since it was opened.")
        if not overwrite and not is_same and os.path.lexists(path):
            raise AlreadyThere(f"{path} already exists.")
        content, models = self.content_with(data), path.parent / OWN_FOLDER
        if not is_same:
            self._copy_own_models(models, overwrite)
        _write(path, content)
        return OpenedFile(self.source if is_same else str(path), path, content, Library.of(models))

    def _copy_own_models(self, models: Path, overwrite: bool) -> None:
        """A level in another folder would not find its own prefabs."""
        copies = {}
        for files in self.library.own.values():
            for file in files.values():
                copy = models / file.shelf.folder / file.path.name
                if not copy.is_file():
                    copies[copy] = file.read()
                elif file._replace(path=copy).read() != file.read():
                    if not overwrite:
                        raise AlreadyThere(f"{copy} already exists, and differs from this level's.")
                    copies[copy] = file.read()
        for copy, content in copies.items():
            make_folder(copy.parent)
            _write(copy, content)


def _if_users_own(path: Path) -> Path | None:
    return None if path.resolve().parent == folders.LEVELS.resolve() else path.absolute()


def _write(path: Path, content: bytes) -> None:
    with atomic_write(path) as scratch:
        scratch.write_bytes(content)
