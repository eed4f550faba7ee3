"""A level's own files that a slip in a name would leave unused, with no word said."""

from collections.abc import Collection, Iterator
from pathlib import Path

from alien_city.errors import InputError


def refuse_misnamed(folder: Path, suffixes: Collection[str], built_in: Collection[Path]) -> None:
    """`folder` is a shelf, such as `models/cars`. Only some systems ignore letter case."""
    built_in_stems = {path.stem.casefold(): path.stem for path in built_in}
    for path in _files_in_any_case(folder):
        name = Path(path.stem if path.suffix.lower() == ".txt" else path.name)  # Notepad adds that
        if name.suffix.lower() in suffixes:
            meant = folder / name.with_stem(built_in_stems.get(name.stem.casefold(), name.stem))
            if meant.name != path.name or not (folder.is_dir() and folder.samefile(path.parent)):
                raise InputError(f"{path} would not be used. Rename it to {meant}, or remove it.")


def _files_in_any_case(folder: Path) -> Iterator[Path]:
    for models in _namesakes(folder.parent):
        for shelf in _namesakes(models / folder.name):
            yield from sorted(shelf.glob("[!.]*"))


def _namesakes(path: Path) -> list[Path]:
    spellings = path.name, path.name.lower(), path.name.capitalize(), path.name.upper()
    return [each for name in dict.fromkeys(spellings) if (each := path.parent / name).is_dir()]
