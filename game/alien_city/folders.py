"""Where the built-in data and the cache are."""

from pathlib import Path

from platformdirs import user_cache_path

PACKAGE = Path(__file__).parent
# A wheel carries the data inside the package. A checkout keeps it at the top, easy to edit.
_DATA = PACKAGE / "_data" if (PACKAGE / "_data").is_dir() else PACKAGE.parent.parent
MODELS = _DATA / "models"
LEVELS = _DATA / "levels"
# Only a standalone build has these: compiled kernels, and a designer's level to open first.
SHIPPED_KERNELS = _DATA / "kernels"
OPENING = LEVELS / "opening"
CACHE = user_cache_path("alien-city", appauthor=False)
KERNELS = CACHE / "kernels"
