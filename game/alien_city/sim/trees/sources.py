"""Where trees' files come from: a level's library, a folder, or text that was applied."""

from collections.abc import Mapping
from pathlib import Path

from alien_city.behavior.files import Opener, TreeFile
from alien_city.errors import InputError
from alien_city.level.document import read_bytes
from alien_city.level.library import TREES, Library


def in_library(library: Library) -> Opener:
    def open_file(name: str) -> TreeFile:
        if (file := library.find(TREES, name)) is None:
            raise InputError(library.not_found(TREES, name))
        return TreeFile(str(file.path), library.read(file))

    return open_file


def in_memory(files: Mapping[str, bytes], otherwise: Opener) -> Opener:
    return lambda name: TreeFile(name, files[name]) if name in files else otherwise(name)


def on_disk(path: Path, otherwise: Opener) -> tuple[str, Opener]:
    """A file's name among the trees, and an opener for it and for those beside it."""
    folder = next((each for each in path.parents if each.name == TREES.folder), path.parent)
    own_name = path.relative_to(folder).as_posix()

    def open_file(name: str) -> TreeFile:
        if name == own_name or (folder / name).is_file():
            return TreeFile(str(folder / name), read_bytes(folder / name))
        return otherwise(name)

    return own_name, open_file
