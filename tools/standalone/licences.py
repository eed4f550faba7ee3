"""Gathers the licence of everything that a build bundles."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

from alien_city import folders

ROOT = Path(__file__).parent.parent.parent
LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice|copyright", re.IGNORECASE)
CODE_SUFFIXES = (".py", ".pyc", ".pyi")


def write_licences(bundled: Iterable[Path], folder: Path) -> None:
    """A folder for each package or system library that any of these files came from."""
    bundled = {file.resolve() for file in bundled}
    index = {"alien-city": [ROOT / "LICENSE", ROOT / "THIRD_PARTY_NOTICES.md"]}
    index["recast-navigation"] = [folders.PACKAGE / "navmesh/_recast/LICENSE"]
    index[f"python-{sys.version.split()[0]}"] = [_pythons_licence()]
    for package in metadata.distributions():
        files = {Path(package.locate_file(file)).resolve() for file in package.files or ()}
        if package.name != "alien-city" and (files & bundled or package.name == "pyinstaller"):
            index[f"{package.name}-{package.version}"] = sorted(filter(_is_licence, files))
    ours = [Path(home).resolve() for home in (ROOT, sys.prefix, sys.base_prefix, folder.parent)]
    for file in sorted(bundled):
        if not any(file.is_relative_to(home) for home in ours if home != Path("/usr")):
            index |= _of_system_library(file)
    for name, files in index.items():
        if not files:
            raise SystemExit(f"Found no licence for {name}, which the build would bundle.")
        (folder / name).mkdir(parents=True, exist_ok=True)
        for number, file in enumerate(files):
            is_taken = (folder / name / file.name).exists()
            shutil.copyfile(
                file, folder / name / (f"{number}-{file.name}" if is_taken else file.name)
            )


def _is_licence(file: Path) -> bool:
    return bool(LICENCE_FILE.search(file.name)) and file.suffix not in CODE_SUFFIXES


def _pythons_licence() -> Path:
    homes = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    return next(home / "LICENSE.txt" for home in homes if (home / "LICENSE.txt").exists())


def _of_system_library(file: Path) -> dict[str, list[Path]]:
    """Only on Debian and its kin does the system say whose a file is."""
    if not shutil.which("dpkg-query"):
        print(f"Add the licence of {file} by hand before you pass the build on.", file=sys.stderr)
        return {}
    query = ["dpkg-query", "--search", f"*/{file.name}"]
    owner = subprocess.run(query, capture_output=True, text=True).stdout.partition(":")[0]
    return {owner or file.name: list(Path("/usr/share/doc", owner).glob("copyright"))}
