"""A running city's level, read again."""

from pathlib import Path
from typing import Any

from alien_city.level.document import parse, read_bytes
from alien_city.level.level import Level
from alien_city.level.library import OWN_FOLDER, Library
from alien_city.level.loading import build_level


def reloaded(level: Level, path: Path | None, home: Path | None) -> Level:
    """From the file at `path`, if it has one, and with the prefabs beside `home`.

    A setting that the user has changed stays so, unless the file changes it too.
    """
    content = read_bytes(path) if path else level.content
    library = Library.of(home and home.parent / OWN_FOLDER)
    as_written = build_level(level.content, level.source, level.library, {}).settings
    before, after = (_written_settings(each, level.source) for each in (level.content, content))
    kept = {
        name: value
        for name, value in level.settings
        if value != getattr(as_written, name) and before.get(name) == after.get(name)
    }
    return build_level(content, level.source, library, kept)


def _written_settings(content: bytes, source: str) -> dict[str, Any]:
    data = parse(content, source).data
    settings = data.get("settings") if isinstance(data, dict) else None
    return settings if isinstance(settings, dict) else {}
