"""Build a folder and an archive that run with no Python installed.

uv run --group standalone tools/build_standalone.py [--level FILE] [--name NAME] [--out DIR]
"""

import argparse
import os
import platform
import re
import shutil
import subprocess
import sys
import tempfile
from importlib import metadata
from pathlib import Path

from alien_city import InputError, Simulation, folders
from alien_city.level.library import OWN_FOLDER
from alien_city.level.loading import find_level

TOOLS = Path(__file__).parent
ARCHIVE_FORMAT = "zip" if sys.platform == "win32" else "xztar"  # a tar keeps links and modes
READ_ME = """{name}, built with Alien City {version}

Start `{name}`, and press F1 for the keys. It needs OpenGL 3.3.
In a terminal, `{name} --help` lists its commands.
`licences` has the licence of everything that it bundles.
"""


def stage_data(data: Path, level: Path | None) -> None:
    shutil.copytree(folders.MODELS, data / "models")
    shutil.copytree(folders.LEVELS, data / "levels")
    if level:
        opening = data / "levels" / folders.OPENING.name
        opening.mkdir()
        shutil.copyfile(level, opening / f"{level.stem}.yaml")
        if (level.parent / OWN_FOLDER).is_dir():
            shutil.copytree(level.parent / OWN_FOLDER, opening / OWN_FOLDER)


def python(*arguments: object) -> None:
    environment = os.environ | {"PYTHONPATH": str(TOOLS.parent)}
    subprocess.run([sys.executable, "-m", *map(str, arguments)], env=environment, check=True)


def build(level: Path | None, name: str, out: Path, force: bool, archive: bool) -> None:
    version = metadata.version("alien-city")
    stem = f"{name}-{version}-{platform.system().lower()}-{platform.machine().lower()}"
    if not force and (taken := [*out.glob(name), *out.glob(f"{stem}.*")]):
        raise InputError(f"{taken[0]} already exists. Choose another --out, or add --force.")
    if level:
        for warning in Simulation(level).warnings:
            print(f"Warning: {warning}", file=sys.stderr)
    out.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=out) as scratch:
        staged = Path(scratch).resolve()
        stage_data(staged / "_data", level)
        print("Compiling the kernels...")
        python("tools.standalone.kernels", staged / "_data" / folders.SHIPPED_KERNELS.name)
        print("Gathering the program...")
        places = "--distpath", staged / "dist", "--workpath", staged / "work"
        spec = TOOLS / "standalone/alien-city.spec"
        python("PyInstaller", "--log-level=ERROR", *places, spec, "--", staged, name)
        built = staged / "dist" / name
        (staged / "licences").rename(built / "licences")
        shutil.copyfile(folders.MODELS / "icon.png", built / "icon.png")
        (built / "README.txt").write_text(READ_ME.format(name=name, version=version), "utf-8")
        if archive:
            print("Compressing...")
            packed = Path(
                shutil.make_archive(str(staged / stem), ARCHIVE_FORMAT, built.parent, name)
            )
            packed = packed.replace(out / packed.name)
            print(f"Wrote {packed}: {packed.stat().st_size / 1e6:.0f} MB.")
        if (out / name).exists():
            (out / name).rename(staged / "old")
        built.rename(out / name)
    print(f"Wrote {out / name}.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--level", help="the level that opens, with its own prefabs and trees")
    parser.add_argument("--name", default="alien-city", help="of the program and its folder")
    parser.add_argument("--out", type=Path, default=Path("dist"))
    parser.add_argument("--no-archive", action="store_true", help="which takes most of the time")
    parser.add_argument("--force", action="store_true", help="replace an earlier build")
    given = parser.parse_args()
    if not re.fullmatch(r"\w[\w -]*", given.name):
        parser.error("--name may have letters, digits, spaces and hyphens")
    try:
        level = find_level(given.level) if given.level else None
        build(level, given.name, given.out, given.force, not given.no_archive)
    except InputError as error:
        sys.exit(f"Error: {error}")
    except subprocess.CalledProcessError:
        sys.exit("Error: the build failed, as said above. Did you give uv `--group standalone`?")


if __name__ == "__main__":
    main()
