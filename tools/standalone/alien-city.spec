"""PyInstaller's recipe. tools/build_standalone.py runs it, and passes the folder that it staged."""

import pkgutil
import re
import sys
from importlib import metadata
from pathlib import Path

import imgui_bundle
import panda3d
from PyInstaller.utils.hooks import collect_data_files, collect_dynamic_libs, copy_metadata

import alien_city
from alien_city.extras import EXTRAS
from tools.standalone.licences import write_licences

staged, name = Path(sys.argv[1]), sys.argv[2]
panda, imgui = Path(panda3d.__file__).parent, Path(imgui_bundle.__file__).parent
# The user's own OpenGL driver must get the user's own C++ runtime and X libraries.
THE_USERS_OWN = re.compile(r"lib(stdc\+\+|gcc_s\.|X|xcb|GL\.|GLX\.|GLdispatch\.|EGL\.|bsd|md\.)")
UNUSED = ["tkinter", "setuptools", "readline", "curses", "sqlite3", "IPython", "scipy"]
UNUSED += ["pandas", "polars", "dask", "mypy", "pytest", "hypothesis", "trimesh", "shapely"]
UNUSED += ["attr", "numba.np.ufunc.omppool", "numba.np.ufunc.tbbpool"]
UNUSED += ["psutil", "coverage", "tornado", "numba.cuda.tests", "numba.tests", "pydantic.mypy"]

analysis = Analysis(
    [str(Path(SPECPATH, "main.py"))],
    pathex=[str(Path(alien_city.__file__).parent.parent)],
    binaries=[
        *(
            (str(file), "panda3d")
            for display in ("pandagl", "p3headlessgl", "p3windisplay")
            for file in panda.glob(f"lib{display}.*")
        ),
        *collect_dynamic_libs("wasmtime", search_patterns=["*.so", "*.dll", "*.dylib"]),
    ],
    datas=[
        *collect_data_files("alien_city"),
        *copy_metadata("alien-city"),
        (str(staged / "_data"), "alien_city/_data"),
        (str(panda / "etc"), "panda3d/etc"),
        (str(imgui / "assets/fonts"), "imgui_bundle/assets/fonts"),
    ],
    # The menu and the commands import by name.
    hiddenimports=[
        module.name for module in pkgutil.walk_packages(alien_city.__path__, "alien_city.")
    ],
    excludes=[*UNUSED, *EXTRAS],
    module_collection_mode={"alien_city": "pyz+py"},  # the kernels' cache is named for the source
)
analysis.binaries = [entry for entry in analysis.binaries if not THE_USERS_OWN.match(entry[0])]
analysis.datas = [
    entry
    for entry in analysis.datas
    if not (entry[2] == "SYMLINK" and THE_USERS_OWN.match(entry[0]))
    and not entry[0].endswith("direct_url.json")
]
bundled = (*analysis.pure, *analysis.binaries, *analysis.datas)
write_licences(
    [Path(source) for _, source, kind in bundled if kind != "SYMLINK" and Path(source).is_file()],
    staged / "licences",
)

version = None
if sys.platform == "win32":
    from PyInstaller.utils.win32.versioninfo import FixedFileInfo, VSVersionInfo

    numbers = (*map(int, metadata.version("alien-city").split(".")[:3]), 0)
    version = VSVersionInfo(FixedFileInfo(filevers=numbers, prodvers=numbers))
program = EXE(
    PYZ(analysis.pure),
    analysis.scripts,
    exclude_binaries=True,
    name=name,
    icon=str(staged / "_data/models/icon.png") if sys.platform == "win32" else None,
    version=version,
)
COLLECT(program, analysis.binaries, analysis.datas, name=name)
