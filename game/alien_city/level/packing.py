"""A level as a set of files that a saved run can carry, and back."""

import hashlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from alien_city import folders
from alien_city.atomic import make_folder, write_bytes
from alien_city.errors import InputError
from alien_city.level.level import Level
from alien_city.level.library import OWN_FOLDER, PIECES, PROPS, SHELVES, TREES, Library, listing
from alien_city.level.loading import build_level
from alien_city.level.prefabs import Schema
from alien_city.near_miss import quoted
from alien_city.settings import Settings

LEVEL_FILE = "level.yaml"
LABEL_FILE = "label.json"
BUILT_IN_FOLDER = "built-in"


class Label(Schema):
    """What a Level holds that its file does not."""

    source: str
    settings: Settings


def pack_level(level: Level) -> dict[str, bytes]:
    """The level's file, settings, prefabs and trees as they were loaded, and its own meshes."""
    source = level.source.encode(errors="replace").decode()  # a path may not be valid Unicode
    label = Label(source=source, settings=level.settings)
    files = {LEVEL_FILE: level.content, LABEL_FILE: label.model_dump_json().encode()}
    for file in *level.library.built_in[PIECES].values(), *level.library.built_in[PROPS].values():
        level.library.read(file)  # one that is replaced still decides the rank of its replacement
    for file, content in dict(level.library.contents).items():
        layer = OWN_FOLDER if file.is_own else BUILT_IN_FOLDER
        files[f"{layer}/{file.shelf.folder}/{file.subfolder}{file.path.name}"] = content
    return dict(sorted(files.items()))


def unpack_level(files: Mapping[str, bytes], /, **settings: Any) -> Level:
    """The level that was packed, with `settings` on top of those that it had."""
    try:
        content, label = files[LEVEL_FILE], Label.model_validate_json(files[LABEL_FILE])
    except (KeyError, ValidationError):
        raise InputError(
            f"The saved level is damaged: its {LEVEL_FILE} or {LABEL_FILE} cannot be read."
        ) from None
    models = {name: files[name] for name in sorted(files) if name not in (LEVEL_FILE, LABEL_FILE)}
    library = _library(_write_to_cache(models))
    return build_level(content, label.source, library, {**dict(label.settings), **settings})


def _write_to_cache(models: Mapping[str, bytes]) -> Path:
    """Meshes and trees are handed on as paths, so they need a folder."""
    digest = hashlib.sha256()
    for name, content in models.items():
        if not _is_model_name(name):
            raise InputError(f"The saved level is damaged: it may not hold {quoted(name)}.")
        digest.update(name.encode(errors="replace") + hashlib.sha256(content).digest())
    folder = folders.CACHE / "levels" / digest.hexdigest()[:32]
    for name, content in models.items():
        path = folder / name
        make_folder(path.parent)
        write_bytes(path, content)
    return folder


def _is_model_name(name: str) -> bool:
    layer, *inner, file = name.split("/") if "/" in name else ("", name)
    is_inside = set(name).isdisjoint("\0\\:") and {"", ".", ".."}.isdisjoint(inner)
    return is_inside and any(
        (inner[:1] if shelf == TREES else inner) == [shelf.folder]
        and Path(file).suffix.lower() in shelf.suffixes
        for shelf in SHELVES
        if layer in (OWN_FOLDER, BUILT_IN_FOLDER)
    )


def _library(folder: Path) -> Library:
    """Today's built-in files only fill gaps: meshes, and agents that new settings may name."""
    today = Library.of(folder / OWN_FOLDER)
    packed = {shelf: listing(folder / BUILT_IN_FOLDER, shelf, is_own=False) for shelf in SHELVES}
    built_in = {shelf: {**today.built_in[shelf], **packed[shelf]} for shelf in SHELVES}
    for shelf in PIECES, PROPS:
        built_in[shelf] = packed[shelf]  # one added since could claim a character of the map
    library = Library(today.own, built_in)
    for listed in *today.own.values(), *packed.values():
        for file in listed.values():
            library.read(file)  # so that packing it again gives the same files
    return library
