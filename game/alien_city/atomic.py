"""Writing a file so that it is either whole or as it was."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from alien_city.errors import InputError


@contextmanager
def atomic_write(path: str | os.PathLike[str]) -> Iterator[Path]:
    """Yield a scratch path with the same suffix, which replaces `path` if the block ends well.

    An OSError, from the block too, becomes an InputError that names `path`.
    """
    target = Path(os.path.realpath(path))  # through a symbolic link, which so stays one
    scratch = target.parent / f".{secrets.token_hex(8)}{Path(path).suffix}"
    check_writable(path)
    with _explained(path):
        scratch.touch(exist_ok=False)
        try:
            yield scratch
            with scratch.open("rb+") as written:
                os.fsync(written.fileno())
            if target.exists():
                shutil.copymode(target, scratch)
            scratch.replace(target)
        finally:
            scratch.unlink(missing_ok=True)


def write_bytes(path: str | os.PathLike[str], content: bytes) -> None:
    with atomic_write(path) as scratch:
        scratch.write_bytes(content)


def write_text(path: str | os.PathLike[str], text: str) -> None:
    """As UTF-8. The text may hold a file's name that is not valid Unicode."""
    write_bytes(path, text.encode(errors="replace"))


@contextmanager
def text_file(path: str | os.PathLike[str]) -> Iterator[TextIO]:
    """For text that is written bit by bit."""
    with atomic_write(path) as scratch, scratch.open("w", encoding="utf-8", newline="") as file:
        yield file


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"Cannot make the folder {folder}: {error.strerror}.") from error


def check_writable(path: str | os.PathLike[str]) -> None:
    """Raise InputError now for a path that could not be written after long work."""
    target = Path(path)
    with _explained(path):
        if not target.parent.is_dir():
            raise OSError(f"there is no folder {target.parent}. Make it first")
        if target.exists() and not target.is_file():
            raise OSError("it is a folder or a device. Give a file's name")
        if not os.access(target if target.exists() else target.parent, os.W_OK):
            raise OSError("it is read-only. Choose another place")


@contextmanager
def _explained(path: str | os.PathLike[str]) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror or error}.") from error
