"""How the standalone build starts: with its own compiled kernels, and with a log."""

import contextlib
import faulthandler
import io
import multiprocessing
import os
import platform
import shutil
import sys
import tempfile
import traceback
from pathlib import Path
from typing import Any, TextIO

from platformdirs import user_log_path

from alien_city import folders

LOG_NAME = "alien-city.log"
# Numba then makes, and looks for, machine code that runs on any processor of the family.
ANY_PROCESSOR = {
    "NUMBA_CPU_NAME": "x86-64-v2" if platform.machine() in ("x86_64", "AMD64") else "generic",
    "NUMBA_CPU_FEATURES": "",
}


class Tee(io.TextIOBase):
    """Messages go to the terminal, and to the log as well."""

    def __init__(self, terminal: TextIO, log: TextIO) -> None:
        self._terminal, self._log = terminal, log
        self.has_news = False

    def write(self, text: str) -> int:
        self._log.write(text)
        self.has_news |= bool(text.strip())
        return self._terminal.write(text)

    def flush(self) -> None:
        self._terminal.flush()

    def isatty(self) -> bool:
        return self._terminal.isatty()


def unpack_kernels(shipped: Path, cache: Path) -> None:
    """Into the user's cache, as the build's own folder may be read-only."""
    cache.mkdir(parents=True, exist_ok=True)
    for kernel in shipped.iterdir():
        if not any((cache / kernel.name).glob("*.nbi")):
            (cache / kernel.name).mkdir(exist_ok=True)
            with tempfile.TemporaryDirectory(dir=cache) as scratch:
                for file in sorted(kernel.iterdir()):  # the index last, when its data is there
                    copy = shutil.copyfile(file, Path(scratch, file.name))
                    copy.replace(cache / kernel.name / file.name)


def _open_log() -> TextIO:
    folder = user_log_path("alien-city", appauthor=False)
    with contextlib.suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        return (folder / LOG_NAME).open("w", 1, "utf-8", "backslashreplace")
    descriptor, name = tempfile.mkstemp(LOG_NAME)  # a home that cannot be written is worth a log
    os.close(descriptor)
    return Path(name).open("w", 1, "utf-8", "backslashreplace")


def _run(log: TextIO) -> Any:
    """Returns the exit status."""
    try:
        unpack_kernels(folders.SHIPPED_KERNELS, folders.KERNELS)
        from alien_city.cli import main

        main()
    except SystemExit as leaving:
        return leaving.code
    except Exception as error:
        traceback.print_exc(file=log)
        print(f"Alien City has to stop: {error}\nThe details are in {log.name}", file=sys.stderr)
        return 1


def launch() -> None:
    os.environ.update(ANY_PROCESSOR)
    multiprocessing.freeze_support()  # a sweep's workers are this program too
    log = _open_log()
    print(f"Alien City on {platform.platform()}, started as {sys.argv}", file=log)
    faulthandler.enable(log)
    sys.stderr = messages = Tee(sys.stderr, log)
    status = _run(log)
    was_clicked = len(sys.argv) == 1 and not messages.isatty()
    if messages.has_news and (was_clicked or (status and len(sys.argv) == 1)):
        import typer

        typer.launch(log.name)  # there may be no terminal, or one that closes at once
    sys.exit(status)
