"""Compiles every entry point for any processor, and copies the machine code to a folder."""

import importlib
import os
import shutil
import sys
from pathlib import Path
from typing import Any, get_args, get_origin, get_type_hints

import numpy as np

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


def signature_of(function: Any) -> tuple[Any, ...]:
    """The types that Python calls an entry point with, from its annotations."""
    import numba

    from alien_city.kernels.bundle import Bundle
    from alien_city.kernels.tables import Table, new_row, new_table

    def type_of(hint: Any) -> Any:
        if get_origin(hint) is Table:
            return numba.typeof(new_table(get_args(hint)[0], 1))
        if get_origin(hint) is np.ndarray:
            (number,) = get_args(get_args(hint)[1])
            return numba.typeof(np.zeros(1, number))
        if issubclass(hint, Bundle):
            return hint._numba_type_
        return numba.typeof(hint() if hint in (bool, int, float, complex) else new_row(hint))

    hints = get_type_hints(function, include_extras=True)
    return tuple(type_of(hint) for name, hint in hints.items() if name != "return")


def main(target: Path) -> None:
    os.environ.update(ANY_PROCESSOR)  # before Numba is imported
    from alien_city.kernels.cache import folder_for

    for entry_point in entry_points():
        entry_point.compile(signature_of(entry_point.py_func))
        folder = folder_for(entry_point.py_func)
        shutil.copytree(folder, target / folder.name, ignore=shutil.ignore_patterns("lock"))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
