"""Where entry points keep their machine code.

Numba's own cache misses a change to a callee in another file, and is tied to the folder that the
source is in. Ours is named for the source of an entry point's module and of all that it imports.
"""

import hashlib
import re
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import numba
from filelock import FileLock
from numba.core.caching import CompileResultCacheImpl, FunctionCache

from alien_city.folders import KERNELS, PACKAGE

# Kernels take their constants and tables only from these.
KERNEL_SOURCES = ("kernels/", "behavior/", "city/tables", "navmesh/", "sim/", "labs/")
_IMPORT = re.compile(r"^from alien_city\.([\w.]+) import (\([^)]*|.*)", re.MULTILINE)


@cache
def _source_of(module: str) -> str:
    path = PACKAGE / f"{module}.py"
    is_source = module.startswith(KERNEL_SOURCES) and path.is_file()
    return path.read_text(encoding="utf-8") if is_source else ""


@cache
def _imports_of(module: str) -> list[str]:
    """Any imported name may be a module of its own."""
    found = []
    for package, names in _IMPORT.findall(_source_of(module)):
        folder = package.replace(".", "/")
        found.append(folder)
        if (PACKAGE / folder).is_dir():
            found += [f"{folder}/{name}" for name in re.findall(r"\w+", names)]
    return [name for name in found if _source_of(name)]


def sources_of(module: str) -> list[str]:
    """A module, such as `sim/step`, and all the kernel modules that it leads to."""
    found = [module]
    for name in found:
        found += [other for other in dict.fromkeys(_imports_of(name)) if other not in found]
    return sorted(found)


@cache
def folder_for(function: Callable[..., Any]) -> Path:
    module = function.__module__.removeprefix("alien_city.").replace(".", "/")
    target = numba.__version__, sys.version_info[:2], numba.config.CPU_NAME
    digest = hashlib.sha256(f"{target} {numba.config.BOUNDSCHECK}".encode())
    digest.update(Path(function.__globals__["__file__"]).read_text(encoding="utf-8").encode())
    for name in sources_of(module):
        digest.update(_source_of(name).encode())
    return KERNELS / f"{function.__name__}-{digest.hexdigest()[:16]}"


class _Locator:
    """The interface is that of Numba's cache locators."""

    def __init__(self, function: Callable[..., Any], source: str) -> None:
        self._folder, self._py_file = folder_for(function), source

    @classmethod
    def from_function(cls, function: Callable[..., Any], source: str) -> "_Locator":
        return cls(function, source)

    def ensure_cache_path(self) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)

    def get_cache_path(self) -> str:
        return str(self._folder)

    def get_source_stamp(self) -> str:
        return self._folder.name

    def get_disambiguator(self) -> str:
        return "0"


class _Storage(CompileResultCacheImpl):  # type: ignore[misc]
    _locator_classes = (_Locator,)


class _Cache(FunctionCache):  # type: ignore[misc]
    _impl_class = _Storage

    def load_overload(self, signature: Any, context: Any) -> Any:
        """Numba would first import all that it can compile, which takes a third of a second."""
        return self._load_overload(signature, context)


def keep_on_disk(dispatcher: Any) -> None:
    """Processes that start together, as in a sweep, wait for one of them to compile."""
    dispatcher._cache = _Cache(dispatcher.py_func)
    compile_or_load = dispatcher.compile

    def one_at_a_time(signature: Any) -> Any:
        with FileLock(folder_for(dispatcher.py_func) / "lock"):
            return compile_or_load(signature)

    dispatcher.compile = one_at_a_time


def is_on_disk(dispatcher: Any) -> bool:
    """With NUMBA_DISABLE_JIT=1, an entry point is a plain function with nothing to compile."""
    return numba.config.DISABLE_JIT or any(folder_for(dispatcher.py_func).glob("*.nbc"))
