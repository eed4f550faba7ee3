"""Times a sweep on one worker and on two, and a run with and without its tables.

Run it on an otherwise idle machine: `uv run tools/sweep_speed.py`.
"""

import argparse
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

CHANCES = "chaos_chance=0,0.02,0.05,0.1"


def seconds_for(*words: object) -> float:
    """Of a whole command, with its start."""
    began = time.perf_counter()
    subprocess.run(
        [sys.executable, "-m", "alien_city", *map(str, words)], check=True, capture_output=True
    )
    return time.perf_counter() - began


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=200)
    parser.add_argument("--seconds", type=float, default=600, help="simulated, in each run")
    options = parser.parse_args()
    seeds = max(options.runs // len(CHANCES.split(",")), 1)
    sweep = "sweep", "downtown", "--vary", CHANCES, "--seeds", seeds, "--seconds", options.seconds
    run = "run", "downtown", "--seconds", 24 * options.seconds
    seconds_for("run", "--seconds", 1)  # which compiles, if need be
    with TemporaryDirectory() as scratch:
        outs = [Path(scratch, name) for name in ("one", "two", "run")]
        one, two = (
            seconds_for(*sweep, "--workers", count, "--out", outs[count - 1]) for count in (1, 2)
        )
        if (outs[0] / "runs.csv").read_bytes() != (outs[1] / "runs.csv").read_bytes():
            sys.exit("The two sweeps' results differ.")
        start = seconds_for(*sweep, "--seconds", 0, "--seeds", 1, "--out", Path(scratch, "start"))
        plain, recorded = seconds_for(*run), seconds_for(*run, "--out", outs[2])
    print(f"{options.runs} runs of {options.seconds:g} s on downtown, with the same results:")
    print(f"  one worker {one:.1f} s, two workers {two:.1f} s: {one / two:.2f} times as fast")
    print(f"  without the {start:.1f} s of starting: {(one - start) / (two - start):.2f} times")
    print(f"One run of {run[-1]:g} s: {plain:.1f} s, and {recorded:.1f} s with --out")


if __name__ == "__main__":
    main()
