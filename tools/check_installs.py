"""Install the wheel, the source archive and the git repository afresh, and run each from elsewhere.

uv run tools/check_installs.py [--python PATH]... [--only wheel|sdist|git]

It tries what is committed. Needs Linux with EGL, as it also renders.
"""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
WAYS = ("wheel", "sdist", "git")


def run(*command: object, folder: Path, status: int = 0) -> str:
    done = subprocess.run(list(map(str, command)), cwd=folder, capture_output=True, text=True)
    if done.returncode != status or "Traceback" in done.stderr:
        sys.exit(f"Failed: {' '.join(map(str, command))}\n{done.stdout}{done.stderr}")
    return done.stdout + done.stderr * (status != 0)


def check(python: str, source: str, extras: bool, folder: Path) -> None:
    folder.mkdir()
    run("uv", "venv", "--python", python, "--seed", "venv", folder=folder)
    wanted = f"alien-city{'[all]' if extras else ''} @ {source}"
    # pip itself builds from source, as a user's would. For a wheel, uv does the same sooner.
    installer = ["uv", "pip", "install", "--python", "venv"]
    if not source.endswith(".whl"):
        run("venv/bin/pip", "install", "--no-deps", "--no-cache-dir", wanted, folder=folder)
        wanted = wanted.partition(" @")[0]
    run(*installer, wanted, folder=folder)

    program = folder / "venv/bin/alien-city"
    summary = json.loads(run(program, "run", "--seconds", 120, "--json", folder=folder))
    if not summary["car_trips"] > 0 < summary["pedestrian_trips"]:
        sys.exit(f"Nobody got anywhere: {summary}")
    run(program, "render", "--at", 20, "-o", "city.png", folder=folder)
    clip = [program, "render", "-o", "clip.mp4", "--seconds", 0.2, "--size", "160x90"]
    if extras:
        run(*clip, folder=folder)
    elif "[video]" not in run(*clip, folder=folder, status=1):
        sys.exit("A missing extra did not say how to install it.")
    shutil.rmtree(folder)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--python", action="append", help="by default, this one")
    parser.add_argument("--only", choices=WAYS)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        run("git", "clone", "--quiet", ROOT, "clone", folder=scratch)
        run("uv", "build", "--out-dir", scratch, folder=scratch / "clone")
        sources = {
            "wheel": next(scratch.glob("*.whl")).as_uri(),
            "sdist": next(scratch.glob("*.tar.gz")).as_uri(),
            "git": f"git+{(scratch / 'clone').as_uri()}",
        }
        for python in given.python or [sys.executable]:
            for way in [given.only] if given.only else WAYS:
                for extras in (False, True):
                    check(python, sources[way], extras, scratch / "elsewhere")
                    print(f"{python}: {way} {'with' if extras else 'without'} the extras runs.")


if __name__ == "__main__":
    main()
