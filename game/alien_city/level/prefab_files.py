"""Reading a prefab: its file, the files that it extends, and the meshes and tree that it names."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from alien_city.errors import InputError
from alien_city.level.document import Document, KeyPath, parse, read_bytes
from alien_city.level.library import (
    CARS,
    MESHES,
    OWN_FOLDER,
    PEDESTRIANS,
    PIECES,
    PROPS,
    TREES,
    Library,
    ModelFile,
    Shelf,
)
from alien_city.level.prefab_checks import first_fault
from alien_city.level.prefabs import (
    AgentPrefab,
    CarPrefab,
    Drawn,
    PedestrianPrefab,
    Piece,
    Prefab,
    PropPrefab,
)
from alien_city.level.validation import top_level_keys, validate
from alien_city.near_miss import quoted, suggest
from alien_city.shares import shares_in

LONGEST_CHAIN = 16  # of prefabs that extend one another
SCHEMAS: dict[Shelf, type[Prefab]] = {
    PIECES: Piece,
    PROPS: PropPrefab,
    CARS: CarPrefab,
    PEDESTRIANS: PedestrianPrefab,
}
Kind = TypeVar("Kind", bound=Prefab)


class Written(NamedTuple):
    """A top-level value, and the file that it came from."""

    value: Any
    document: Document


class PrefabReader(Generic[Kind]):
    def __init__(self, library: Library, shelf: Shelf, schema: type[Kind]) -> None:
        self.library, self.shelf, self.schema = library, shelf, schema
        self.merged: dict[ModelFile, dict[str, Written]] = {}

    def read(self, file: ModelFile) -> Kind:
        keys = self.keys(file)

        def blame(path: KeyPath, message: str) -> InputError:
            return keys.get(str(path[0]), keys["format"]).document.error(path, message)

        data = {key: written.value for key, written in keys.items()}
        prefab = validate(self.schema, {**data, "name": file.path.stem}, blame)
        if fault := first_fault(prefab):
            raise blame(*fault)
        for path, shelf, name in files_named_by(prefab):
            if not self.library.find(shelf, name):
                raise blame(path, self.library.not_found(shelf, name))
        return prefab

    def writes_itself(self, file: ModelFile, key: str) -> bool:
        """Whether the key is in the file itself, and not inherited."""
        keys = self.keys(file)
        return key in keys and keys[key].document is keys["format"].document

    def keys(self, file: ModelFile, heirs: tuple[ModelFile, ...] = ()) -> dict[str, Written]:
        if file in self.merged:
            return self.merged[file]
        document = parse(self.library.read(file), str(file.path))
        own = top_level_keys(document, f"`kind: {self.shelf.noun}`")
        if "name" in own:
            raise document.error(("name",), "a prefab is named by its file. Remove `name`.")
        if own.get("kind", self.shelf.noun) != self.shelf.noun:
            raise document.error(
                ("kind",),
                f"a prefab in {self.shelf.folder}/ needs `kind: {self.shelf.noun}`, "
                f"not {quoted(own['kind'])}.",
            )
        keys: dict[str, Written] = {}
        chain = (*heirs, file)
        for base in self.bases(own.pop("extends", []), document, chain):
            keys |= self.keys(base, chain)
        keys.pop("description", None)  # a base's would not be true of its heir
        self.merged[file] = keys | {key: Written(value, document) for key, value in own.items()}
        return self.merged[file]

    def bases(
        self, extends: Any, document: Document, chain: tuple[ModelFile, ...]
    ) -> Iterator[ModelFile]:
        for name in extends if isinstance(extends, list) else [extends]:
            if not isinstance(name, str):
                raise document.error(("extends",), "`extends` needs a name or a list of names.")
            base = self.library.find(self.shelf, name)
            if name == chain[-1].path.stem:  # a replacement may start from the built-in one
                base = self.library.built_in[self.shelf].get(name, base)
            if base is None:
                raise document.error(("extends",), self.library.not_found(self.shelf, name))
            if base in chain:
                circle = " -> ".join(link.path.stem for link in (*chain, base))
                raise document.error(("extends",), f"`extends` goes round in a circle: {circle}.")
            if len(chain) >= LONGEST_CHAIN:
                raise document.error(
                    ("extends",), f"`extends` is over the limit of {LONGEST_CHAIN} files deep."
                )
            yield base


def load_prefab(path: Path) -> tuple[Prefab, Library] | None:
    """A prefab by itself and the files that it may name, or None if the file is no prefab."""
    document = parse(read_bytes(path), str(path))
    keys = document.data if isinstance(document.data, dict) else {}
    by_kind = {shelf.noun: shelf for shelf in SCHEMAS}
    folder = path.parent.resolve()
    shelf = next((shelf for shelf in SCHEMAS if shelf.folder == folder.name), None)
    if "map" in keys or not (shelf or keys.keys() & {"kind", "extends", "mesh", "meshes"}):
        return None
    library = Library.of(folder.parent if shelf else folder / OWN_FOLDER)
    kind = str(keys.get("kind", ""))
    if (shelf := shelf or by_kind.get(kind)) is None:
        raise document.error(("kind",), f"a prefab needs a known `kind`. {suggest(kind, by_kind)}")
    listed = library.find(shelf, path.stem)
    is_listed = listed is not None and listed.path.samefile(path)
    file = listed if listed and is_listed else ModelFile(shelf, path, is_own=False)
    return PrefabReader(library, shelf, SCHEMAS[shelf]).read(file), library


def files_named_by(prefab: Prefab) -> Iterator[tuple[KeyPath, Shelf, str]]:
    if isinstance(prefab, AgentPrefab):
        yield from ((("tree",), TREES, name) for name in shares_in(prefab.tree))
        yield ("mesh",), MESHES, prefab.mesh
        if prefab.far_mesh is not None:
            yield ("far_mesh",), MESHES, prefab.far_mesh
    if isinstance(prefab, Drawn):
        for index, mesh in enumerate(prefab.meshes):
            yield ("meshes", index), MESHES, mesh
    if isinstance(prefab, Piece):
        for where in ("approach", "crosswalk"):
            for group, props in getattr(prefab.control, where):
                for index, prop in enumerate(props):
                    yield ("control", where, group, index), MESHES, prop.mesh
