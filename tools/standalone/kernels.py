"""Compiles every entry point for any processor, and copies the machine code to a folder."""

import importlib
import os
import shutil
import sys
from pathlib import Path
from typing import Any

from alien_city import folders
from alien_city.standalone import ANY_PROCESSOR


def entry_points() -> list[Any]:
    from numba.core.dispatcher import Dispatcher

    found = []
    for file in sorted(folders.PACKAGE.rglob("*.py")):
        if "@entry_point" in file.read_text(encoding="utf-8"):
            name = ".".join(file.relative_to(folders.PACKAGE.parent).with_suffix("").parts)
            members = vars(importlib.import_module(name)).values()
            found += [each for each in members if isinstance(each, Dispatcher)]
    return list(dict.fromkeys(found))


def main(target: Path) -> None:
    os.environ.update(ANY_PROCESSOR)  # before Numba is imported
    from alien_city.kernels.cache import folder_for
    from alien_city.kernels.jit import signature_of

    for entry_point in entry_points():
        entry_point.compile(signature_of(entry_point.py_func))
        folder = folder_for(entry_point.py_func)
        shutil.copytree(folder, target / folder.name, ignore=shutil.ignore_patterns("lock"))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
