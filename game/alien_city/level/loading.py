"""Loading a level, from a built-in name, a file or text."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from alien_city import folders
from alien_city.errors import InputError
from alien_city.level.document import Document, KeyPath, parse, read_bytes
from alien_city.level.legend import Legend
from alien_city.level.level import Level, Placement, ScheduledEvent
from alien_city.level.level_file import LevelFile
from alien_city.level.library import (
    CARS,
    DISTANT_SUFFIX,
    FAR_SUFFIX,
    MESHES,
    OWN_FOLDER,
    PEDESTRIANS,
    TREES,
    YAML_SUFFIXES,
    Library,
    Shelf,
)
from alien_city.level.prefab_files import Kind, PrefabReader, files_named_by
from alien_city.level.prefabs import CarPrefab, PedestrianPrefab, Prefab
from alien_city.level.spawn_points import with_placement_names
from alien_city.level.text_map import TextMap
from alien_city.level.validation import Blame, top_level_keys, validate
from alien_city.near_miss import closest
from alien_city.settings import Settings
from alien_city.shares import shares_in


def load_level(name_or_path: str | os.PathLike[str], /, **settings: Any) -> Level:
    """A built-in level or a file, with `settings` on top of its own."""
    path = find_level(name_or_path)
    library = Library.of(path.parent / OWN_FOLDER)
    return build_level(read_bytes(path), os.fspath(name_or_path), library, settings)


def level_from_text(
    yaml_text: str,
    source: str = "<text>",
    folder: str | os.PathLike[str] | None = None,
    **settings: Any,
) -> Level:
    """A level as if it were a file in `folder`, which messages call `source`."""
    library = Library.of(None if folder is None else Path(folder, OWN_FOLDER))
    return build_level(yaml_text.encode(errors="surrogatepass"), source, library, settings)


def with_settings(level: Level, /, **settings: Any) -> Level:
    """The same city with some settings changed."""
    blame = Document("").error
    changed = validate(Settings, {**dict(level.settings), **settings}, blame)
    if changed.driving_side != level.settings.driving_side:  # which decides one-way pieces
        anew = build_level(level.content, level.source, level.library, dict(changed))
        level = replace(level, placements=anew.placements)
    return replace(level, **_decided_by(changed, level.placements, level.library, blame))


def built_in_levels() -> dict[str, Path]:
    files = (*sorted(folders.LEVELS.glob("*.yaml")), *folders.OPENING.glob("*.yaml"))
    return {path.stem: path for path in files}


def find_level(name_or_path: str | os.PathLike[str]) -> Path:
    """A built-in name wins over a file that has no suffix, which `./name` still reaches."""
    built_in = built_in_levels()
    if name_or_path in built_in:
        return built_in[str(name_or_path)]
    path = Path(os.path.expanduser(name_or_path))  # noqa: PTH111  (Path's raises on ~unknown)
    if os.path.exists(path):  # noqa: PTH110  (Path's raises on a name that is too long)
        return path
    nearby = sorted(path.parent.glob("*")) if os.path.isdir(path.parent) else []  # noqa: PTH112
    files = {file.stem: str(file) for file in nearby if file.suffix.lower() in YAML_SUFFIXES}
    choices = {name: name for name in built_in} | files
    meant = closest(path.stem, choices)
    raise InputError(
        f"There is no file or built-in level {os.fspath(name_or_path)!r}. "
        + (f"Did you mean {choices[meant]!r}?" if meant else f"Built in: {', '.join(built_in)}.")
    )


def build_level(
    content: bytes, source: str, library: Library, overrides: Mapping[str, Any]
) -> Level:
    document = parse(content, source)
    file = validate(LevelFile, top_level_keys(document, "a `map: |`"), document.error)

    def blame_file(path: KeyPath, message: str) -> InputError:
        return document.error(("settings", *path), message)

    def blame(path: KeyPath, message: str) -> InputError:
        return InputError(message) if path[0] in overrides else blame_file(path, message)

    written = validate(Settings, file.settings or {}, blame_file)
    settings = validate(Settings, {**dict(written), **overrides}, blame)
    text_map = TextMap(file, document, Legend(library, settings.driving_side))
    return Level(
        name=file.name or Path(source).stem,
        source=source,
        columns=text_map.columns,
        rows=text_map.rows,
        placements=text_map.placements,
        weights={
            entry.name or "{},{}".format(*entry.at): entry.weight
            for entry in file.pieces or ()
            if entry.weight is not None
        },
        plans=file.plans or {},
        timings={
            entry.at: (number, entry)
            for number, entry in enumerate(file.pieces or ())
            if entry.chosen()
        },
        events=tuple(
            ScheduledEvent(
                event.time,
                event.do,
                event.model_extra or {},
                f"{source}, line {document.lines['events', number]}",
            )
            for number, event in enumerate(file.events or ())
        ),
        warnings=tuple(f"{source}: {warning}" for warning in text_map.warnings),
        content=content,
        library=library,
        **_decided_by(settings, text_map.placements, library, blame),
    )


def _decided_by(
    settings: Settings, placements: tuple[Placement, ...], library: Library, blame: Blame
) -> dict[str, Any]:
    """The fields of a Level that depend on its settings."""

    def agent(setting: str, shelf: Shelf, schema: type[Kind], name: str) -> Kind:
        if (file := library.find(shelf, name)) is None:
            raise blame((setting,), f"`{setting}`: {library.not_found(shelf, name)}")
        return PrefabReader(library, shelf, schema).read(file)

    cars = tuple(agent("car_prefabs", CARS, CarPrefab, name) for name in settings.car_prefabs)
    walker = agent("pedestrian_prefab", PEDESTRIANS, PedestrianPrefab, settings.pedestrian_prefab)
    pieces = {placement.piece.name: placement.piece for placement in placements}
    prefabs = (*pieces.values(), *cars, walker)
    for setting in ("car_trees", "pedestrian_trees"):
        for name in shares_in(getattr(settings, setting)):
            if not library.find(TREES, name):
                raise blame((setting,), f"`{setting}`: {library.not_found(TREES, name)}")
    for file in library.own[TREES].values():
        library.read(file)  # any may be included or given out later, as in a sweep
    return {
        "settings": with_placement_names(settings, placements, blame),
        "cars": cars,
        "pedestrian": walker,
        "meshes": _paths(MESHES, prefabs, library),
        "trees": _paths(TREES, prefabs, library),
    }


def _paths(wanted: Shelf, prefabs: Iterable[Prefab], library: Library) -> dict[str, Path]:
    paths = {}
    for prefab in prefabs:
        for _, shelf, name in files_named_by(prefab):
            if shelf == wanted and (file := library.find(shelf, name)):
                paths[name] = file.path
                if file.is_own or shelf == TREES:
                    library.read(file)  # now, so that a saved run holds what it ran with
                for suffix in (FAR_SUFFIX, DISTANT_SUFFIX) if shelf == MESHES else ():
                    twin = file.path.with_stem(file.path.stem + suffix).name
                    if twin in library.own[MESHES]:
                        library.read(library.own[MESHES][twin])
    return paths
