"""What a saved run holds, and what becomes of files that are not one."""

import pickle
import shutil
import zipfile
from copy import copy, deepcopy
from random import Random

import numpy as np
import pytest

from alien_city import Simulation, folders
from alien_city.errors import InputError
from tools.scenes import Models, run_digest


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    path = tmp_path_factory.mktemp("saved") / "run.npz"
    sim = Simulation("two-blocks")
    sim.run(30)
    sim.save(path)
    return path


def refusal(path):
    with pytest.raises(InputError) as refused:
        Simulation.load(path)
    message = str(refused.value)
    assert message.startswith(f"Cannot load {path}: ")
    assert "\n" not in message
    return message


def rewritten(saved, path, **changes):
    with np.load(saved) as archive:
        arrays = {**archive, **changes}
    np.savez(path, **{name: array for name, array in arrays.items() if array is not None})
    return path


def assert_same_future(sim, loaded):
    for each in (sim, loaded):
        each.run(60)
    assert run_digest(loaded) == run_digest(sim)


@pytest.mark.parametrize("copied", [copy, deepcopy, lambda sim: pickle.loads(pickle.dumps(sim))])
def test_a_copy_goes_on_by_itself(copied):
    sim = Simulation("two-blocks")
    sim.run(10)
    twin = copied(sim)
    assert_same_future(sim, twin)
    assert sim.time == twin.time == 70
    with pytest.raises(TypeError, match="cannot be copied"):
        copied(sim._world)


def test_a_saved_run_is_plain_arrays_with_a_format_version(saved):
    with np.load(saved, allow_pickle=False) as archive:
        assert archive["format"] == 1
        assert not any(archive[name].dtype.hasobject for name in archive)


@pytest.mark.parametrize("fate", ["deleted", "edited"])
def test_a_saved_run_holds_its_levels_own_prefabs_and_trees(tmp_path, fate):
    home = tmp_path / "town"
    Models().with_car("bus", length=6).without("car/StopAtRedLight").write(home)
    shutil.copy(folders.LEVELS / "two-blocks.yaml", home / "level.yaml")
    sim = Simulation(home / "level.yaml", car_prefabs=["bus"], driving_side="left")
    sim.run(30)
    if fate == "deleted":
        shutil.rmtree(home)
    else:
        Models().with_car("bus", length=3).without("car/KeepDistance").write(home)
        (home / "level.yaml").write_text("map: '--'")
    sim.save(tmp_path / "run.npz")
    assert_same_future(sim, Simulation.load(tmp_path / "run.npz"))


def test_a_saved_run_ignores_later_edits_to_the_built_in_prefabs_and_trees(tmp_path, monkeypatch):
    sim = Simulation("two-blocks")
    sim.run(30)
    sim.save(tmp_path / "run.npz")
    shutil.copytree(folders.MODELS, tmp_path / "models")
    Models().with_car("miner", top_speed=1).without("pedestrian/WaitForCars").write(tmp_path)
    monkeypatch.setattr(folders, "MODELS", tmp_path / "models")
    assert Simulation("two-blocks").level.cars[0].top_speed == 1
    assert_same_future(sim, Simulation.load(tmp_path / "run.npz"))


def test_a_loaded_run_can_be_saved_again_and_reset(saved, tmp_path):
    loaded = Simulation.load(saved)
    loaded.save(tmp_path / "again.npz")
    again = Simulation.load(tmp_path / "again.npz")
    assert run_digest(again) == run_digest(loaded)
    again.reset()
    assert_same_future(Simulation("two-blocks"), again)


@pytest.mark.parametrize("share", [0, 0.01, 0.5, 0.999])
def test_a_truncated_file_is_refused(saved, tmp_path, share):
    content = saved.read_bytes()
    (tmp_path / "cut.npz").write_bytes(content[: int(share * len(content))])
    assert "damaged" in refusal(tmp_path / "cut.npz")


def test_a_flipped_bit_is_refused_or_harmless(saved, tmp_path):
    dice, path, refused = Random(1), tmp_path / "flipped.npz", 0
    digest = run_digest(Simulation.load(saved))
    for _ in range(8):
        content = bytearray(saved.read_bytes())
        content[dice.randrange(len(content))] ^= 1 << dice.randrange(8)
        path.write_bytes(content)
        try:
            assert run_digest(Simulation.load(path)) == digest
        except InputError:
            refused += 1
    assert refused > 4


def test_an_edited_table_is_refused(saved, tmp_path):
    with np.load(saved) as archive:
        cars = archive["state/cars"]
    cars["destination"][0] = 10**6
    assert "changed" in refusal(rewritten(saved, tmp_path / "run.npz", **{"state/cars": cars}))


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"format": 99}, "format 99"),
        ({"format": [1, 1]}, "damaged"),
        ({"seed": "one"}, "damaged"),
        ({"seed": 12345}, "changed"),
        ({"files/built-in/trees/spare.xml": np.zeros(1, "u1")}, "changed"),
        ({"state/cars": None}, "damaged"),
        ({"state/cars": np.zeros(3)}, "does not fit"),
        ({"state/clock": np.array([{}])}, "damaged"),
    ],
)
def test_a_wrong_or_missing_array_is_refused(saved, tmp_path, changes, cause):
    assert cause in refusal(rewritten(saved, tmp_path / "run.npz", **changes))


def test_foreign_files_are_refused(tmp_path):
    np.savez(tmp_path / "arrays.npz", weights=np.ones(3))
    np.save(tmp_path / "array.npy", np.ones(3))
    (tmp_path / "run.pickle").write_bytes(pickle.dumps({"format": 1}))
    shutil.copy(folders.LEVELS / "two-blocks.yaml", tmp_path)
    with zipfile.ZipFile(tmp_path / "other.zip", "w") as archive:
        archive.writestr("format.npy", "hello")
    for path in tmp_path.iterdir():
        assert "not a saved run" in refusal(path)


def test_a_missing_file_or_a_folder_is_refused(tmp_path):
    assert "No such file" in refusal(tmp_path / "absent.npz")
    refusal(tmp_path)


def test_a_save_that_cannot_be_written_says_so(saved, tmp_path):
    with pytest.raises(InputError, match=r"run\.npz"):
        Simulation.load(saved).save(saved / "run.npz")
