"""Libraries that only some features need."""

import importlib
import sys
from types import ModuleType

from alien_city.errors import InputError

EXTRAS = {
    "matplotlib": "plots",
    "pyarrow": "parquet",
    "imageio_ffmpeg": "video",
    "gymnasium": "learning",
    "distributed": "cluster",
}


def require(module: str) -> ModuleType:
    """Import a module of an extra, or say how to get it."""
    package = module.partition(".")[0]
    try:
        return importlib.import_module(module)
    except ModuleNotFoundError as error:
        if getattr(sys, "frozen", False):
            raise InputError(
                f"This needs {package}, which the standalone build leaves out. "
                "Install Alien City in Python to use it."
            ) from error
        raise InputError(
            f"This needs {package}, which is not installed. In Alien City's folder, run "
            f'`pip install ".[{EXTRAS[package]}]"` or `uv sync --extra {EXTRAS[package]}`.'
        ) from error
