"""Give damaged files to every reader: `uv run tools/fuzz.py`.

Each must be refused with an InputError, or else be read and used. A saved run that loads must
also be the one that was saved. A case that hangs or crashes ends the command with a traceback,
and leaves its file in the folder that is named first.
"""

import argparse
import faulthandler
import json
import shutil
import sys
import tempfile
import time
import traceback
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

TOP = Path(__file__).parents[1]
sys.path.insert(0, str(TOP))

from alien_city import InputError, Simulation, folders  # noqa: E402
from alien_city.labs.search.terrain import BUILT_IN_TERRAIN, Terrain  # noqa: E402
from alien_city.labs.snake.brain import Brain  # noqa: E402
from alien_city.level.prefab_files import load_prefab  # noqa: E402
from alien_city.sim.trees.checking import check_tree  # noqa: E402
from alien_city.sim.trial import try_prefab  # noqa: E402
from tools.fuzzing import damage  # noqa: E402
from tools.scenes.insides import run_digest  # noqa: E402

SAMPLES = TOP / "tests/samples"
TOWN = SAMPLES / "level-format-1.yaml"
RUN_S = 10  # simulated, which is past the town's last event
ANY_TEXT = (damage.in_transit, damage.in_an_editor, damage.mistyped, damage.mistyped)


class Reader(NamedTuple):
    samples: Sequence[Path]
    damages: Sequence[damage.Damage]
    use: Callable[[Path], object]


def use_level(path: Path) -> None:
    sim = Simulation(path)
    sim.run(RUN_S)
    sim.summary()


def use_prefab(path: Path) -> None:
    if found := load_prefab(path):
        try_prefab(*found)
    use_level(Path(shutil.copy(TOWN, path.parents[2])))


def use_tree(path: Path) -> None:
    check_tree(path)
    use_level(Path(shutil.copy(TOWN, path.parents[2])))


def use_terrain(path: Path) -> None:
    terrain = Terrain.load(path)
    terrain.search(*terrain.corner_and_centre)


def readers(folder: Path) -> dict[str, Reader]:
    """The samples of a record and of a saved run are made in this folder."""
    sim = Simulation(TOWN)
    sim.run(1)
    sim.send_car(0, "Market")
    sim.schedule(3, "crash_pedestrian", at=(4, 1), seconds=2)
    sim.change(number_of_pedestrians=35)
    sim.lights.configure("Cross", control="actuated", offset=3)
    sim.lights.define("spare", sim.lights.plans["default"].steps, at="Cross")
    sim.run(4)
    sim.save(saved := folder / "run.npz")
    (record := folder / "record.json").write_text(json.dumps(sim.record(), indent=2))
    sim.run(RUN_S)

    def use_saved_run(path: Path) -> None:
        loaded = Simulation.load(path)
        loaded.run(RUN_S)
        assert (run_digest(loaded), loaded.record()) == (run_digest(sim), sim.record())

    def models(*patterns: str) -> list[Path]:
        return sorted(path for pattern in patterns for path in folders.MODELS.glob(pattern))

    levels = TOWN, TOWN, folders.LEVELS / "two-blocks.yaml", folders.LEVELS / "downtown.yaml"
    any_yaml = (*ANY_TEXT, *[damage.reshaped_yaml] * 4)
    return {
        "level": Reader(levels, (*any_yaml, *[damage.redrawn_map] * 2), use_level),
        "prefab": Reader(models("pieces/*", "cars/*", "pedestrians/*"), any_yaml, use_prefab),
        "tree": Reader(models("trees/*"), (*ANY_TEXT, *[damage.reshaped_xml] * 4), use_tree),
        "terrain": Reader([BUILT_IN_TERRAIN], ANY_TEXT, use_terrain),
        "brain": Reader(models("brains/*"), any_yaml, lambda path: Brain.load(path).scores(1)),
        "record": Reader(
            [record],
            (*ANY_TEXT, *[damage.reshaped_record] * 8),
            lambda path: Simulation.repeat(path).run(RUN_S),
        ),
        "run": Reader([saved], (damage.in_transit, damage.repacked), use_saved_run),
    }


def try_case(reader: Reader, number: int, folder: Path) -> str:
    """Returns "used" or "refused". The file lies where a level in the folder would find it."""
    dice = Random(number)
    sample = dice.choice(reader.samples)
    content = dice.choice(reader.damages)(sample.read_bytes(), dice)
    if dice.random() < 0.15:
        content = dice.choice(ANY_TEXT)(content, dice)
    is_model = sample.is_relative_to(folders.MODELS)
    path = folder / (sample.relative_to(folders.MODELS.parent) if is_model else sample.name)
    path.parent.mkdir(parents=True)
    path.write_bytes(content)
    try:
        reader.use(path)
    except InputError:
        return "refused"
    return "used"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("readers", nargs="*", help="by default, all")
    parser.add_argument("--seconds", type=float, default=15, help="of CPU, for each reader")
    parser.add_argument("--first", type=int, default=0, help="the first case's number, and seed")
    parser.add_argument("--limit", type=float, default=120, help="the seconds that a case may take")
    options = parser.parse_args()
    faulthandler.enable()
    folder = Path(tempfile.mkdtemp(prefix="fuzz é "))
    print(f"Files that fail are kept in {folder}", flush=True)
    every, failed = readers(folder), 0
    for name in options.readers or every:
        outcomes, end = Counter[str](), time.process_time() + options.seconds
        while time.process_time() < end:
            number = options.first + outcomes.total()
            faulthandler.dump_traceback_later(options.limit, exit=True)
            try:
                outcomes[try_case(every[name], number, case := folder / f"{name}-{number}")] += 1
                shutil.rmtree(case)
            except Exception:
                outcomes["FAILED"] += 1
                print(f"{name} {number}: {traceback.format_exc(-2)}", flush=True)
        print(f"{name}:", ", ".join(f"{count} {what}" for what, count in outcomes.most_common()))
        failed += outcomes["FAILED"]
    faulthandler.cancel_dump_traceback_later()
    if not failed:
        shutil.rmtree(folder)
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
