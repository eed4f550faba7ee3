"""The files that a level can name: the built-in models, under those of the folder beside it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from alien_city import folders
from alien_city.errors import InputError
from alien_city.level.document import MEGABYTE, MOST_BYTES, read_bytes
from alien_city.level.glb import read_glb
from alien_city.level.misnamed import refuse_misnamed
from alien_city.near_miss import quoted, suggest

OWN_FOLDER = "models"
FAR_SUFFIX = "_far"  # hut_far.glb, beside hut.glb, is drawn in the distance
DISTANT_SUFFIX = "_distant"  # and hut_distant.glb further still
MOST_MESH_BYTES = 64 * MEGABYTE


class Shelf(NamedTuple):
    """One folder of a models folder."""

    folder: str
    noun: str
    suffixes: tuple[str, ...]

    def name_of(self, path: Path) -> str:
        """Prefabs go by their stems, and meshes and trees by their whole names."""
        return path.stem if self.suffixes == YAML_SUFFIXES else path.name

    def paths_in(self, models: Path) -> list[Path]:
        listed = (models / self.folder).glob("**/[!.]*" if self == TREES else "[!.]*")
        return sorted(path for path in listed if path.suffix.lower() in self.suffixes)


YAML_SUFFIXES = (".yaml", ".yml")
PIECES = Shelf("pieces", "piece", YAML_SUFFIXES)
PROPS = Shelf("props", "prop", YAML_SUFFIXES)
CARS = Shelf("cars", "car", YAML_SUFFIXES)
PEDESTRIANS = Shelf("pedestrians", "pedestrian", YAML_SUFFIXES)
TREES = Shelf("trees", "tree", (".xml",))
MESHES = Shelf("meshes", "mesh", (".glb", ".png"))  # a PNG is an icon
SHELVES = (PIECES, PROPS, CARS, PEDESTRIANS, TREES, MESHES)


class ModelFile(NamedTuple):
    shelf: Shelf
    path: Path
    is_own: bool  # the level's, not built in
    subfolder: str = ""  # of the shelf, with a slash at its end. Only trees have any.

    def read(self) -> bytes:
        models = self.path.absolute().parents[self.subfolder.count("/")].parent
        if self.is_own and not self.path.resolve().is_relative_to(models.resolve()):
            raise InputError(f"{self.path} is a link that leads out of {models}. Copy the file in.")
        return read_bytes(self.path, MOST_MESH_BYTES if self.shelf == MESHES else MOST_BYTES)


@dataclass(frozen=True)
class Library:
    """A name is only ever looked up in a listing, so none can lead out of the folders."""

    own: Mapping[Shelf, dict[str, ModelFile]]
    built_in: Mapping[Shelf, Mapping[str, ModelFile]]
    contents: dict[ModelFile, bytes] = field(default_factory=dict)  # all that has been read

    @classmethod
    def of(cls, models: Path | None) -> "Library":
        built_in = {shelf: listing(folders.MODELS, shelf, False) for shelf in SHELVES}
        if models is None or models.resolve() == folders.MODELS.resolve():
            return cls({shelf: {} for shelf in SHELVES}, built_in)
        for shelf, files in built_in.items():
            # A mesh keeps the name that it was exported with, and its prefab spells that out.
            replaceable = [] if shelf == MESHES else [file.path for file in files.values()]
            refuse_misnamed(models / shelf.folder, shelf.suffixes, replaceable)
        return cls({shelf: listing(models, shelf, True) for shelf in SHELVES}, built_in)

    def files(self, shelf: Shelf) -> dict[str, ModelFile]:
        return {**self.built_in[shelf], **self.own[shelf]}

    def find(self, shelf: Shelf, name: str) -> ModelFile | None:
        return self.own[shelf].get(name) or self.built_in[shelf].get(name)

    def read(self, file: ModelFile) -> bytes:
        """A file as it was when the level first needed it."""
        if file not in self.contents:
            content = file.read()
            if file.shelf == MESHES:
                read_glb(content, file.path)  # so that a damaged one is refused with its level
            self.contents[file] = content
        return self.contents[file]

    def take_in(self, shelf: Shelf, models: Path, name: str) -> None:
        """One of the level's own files that is newer than the listing."""
        if file := listing(models, shelf, True).get(name):
            self.contents[file] = file.read()
            self.own[shelf][name] = file

    def not_found(self, shelf: Shelf, name: str, known: Iterable[str] = ()) -> str:
        return (
            f"there is no {shelf.noun} {quoted(name)}, built in or in {OWN_FOLDER}/{shelf.folder} "
            f"beside the level. {suggest(name, known or self.files(shelf))}"
        )


def listing(models: Path | None, shelf: Shelf, is_own: bool) -> dict[str, ModelFile]:
    files: dict[str, ModelFile] = {}
    if models is None:
        return files
    for path in filter(Path.is_file, shelf.paths_in(models)):
        subfolder = "".join(f"{part}/" for part in path.relative_to(models).parts[1:-1])
        if (name := subfolder + shelf.name_of(path)) in files:
            raise InputError(f"{files[name].path} and {path} have the same name. Keep one.")
        files[name] = ModelFile(shelf, path, is_own, subfolder)
    return files
