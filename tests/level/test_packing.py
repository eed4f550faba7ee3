import shutil

import pytest

from alien_city import folders
from alien_city.folders import MODELS
from alien_city.level.loading import load_level
from alien_city.level.packing import pack_level, unpack_level


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(folders, "CACHE", tmp_path / "cache")
    return tmp_path / "cache"


def contents(level):
    return level.name, level.placements, level.settings, level.cars, level.pedestrian


def test_a_packed_level_outlives_its_files(draw, own, tmp_path):
    own("pieces/house.yaml", "format: 1\nextends: house\nsymbols: H\nmeshes: [hut.glb]")
    own("pieces/villa.yaml", "format: 1\nextends: house\nsymbols: H")
    own("meshes/hut.glb", "").write_bytes(hut := (MODELS / "meshes/cone.glb").read_bytes())
    own("meshes/hut_far.glb", "").write_bytes(hut)
    own("meshes/unused.glb", "")
    own("trees/car.xml", "the tree")
    level = draw(".HP.\n----", number_of_cars=3, car_spawn_points=[[1, 0]])
    shutil.rmtree(tmp_path / "models")
    files = pack_level(level)
    unpacked = unpack_level(files)
    assert contents(unpacked) == contents(level)
    assert unpacked.meshes["hut.glb"].read_bytes() == hut
    assert unpacked.trees["car.xml"].read_text() == "the tree"
    meshes = [name for name in files if name.endswith(".glb")]
    assert meshes == ["models/meshes/hut.glb", "models/meshes/hut_far.glb"]
    assert pack_level(unpacked) == files


def test_a_packed_level_ignores_later_changes_to_the_built_in_prefabs(tmp_path, monkeypatch):
    level = load_level("downtown")
    files, tree = pack_level(level), level.trees["car.xml"].read_bytes()
    models = shutil.copytree(folders.MODELS, tmp_path / "newer")
    monkeypatch.setattr(folders, "MODELS", models)
    shutil.copy(models / "pieces/house.yaml", models / "pieces/tower.yaml")
    for name in "cars/miner.yaml", "pieces/tee.yaml", "trees/car.xml":
        (models / name).write_text("changed")
    unpacked = unpack_level(files)
    assert contents(unpacked) == contents(level)
    assert unpacked.trees["car.xml"].read_bytes() == tree


def test_new_settings_go_on_top_of_the_packed_ones():
    files = pack_level(load_level("two-blocks", number_of_cars=3, car_prefabs=["miner"]))
    level = unpack_level(files, car_prefabs=["speedster"])
    assert (level.settings.number_of_cars, level.cars[0].name) == (3, "speedster")


def test_a_damaged_cache_is_mended():
    files = pack_level(load_level("two-blocks"))
    unpack_level(files).trees["car.xml"].write_text("damaged")
    assert unpack_level(files).trees["car.xml"].read_bytes() == files["built-in/trees/car.xml"]


@pytest.mark.parametrize(
    "name",
    ["../a.yaml", "models/cars/../../../a.yaml", "models/cars/..\\a.yaml", "models/cars/a.py"],
)
def test_a_name_outside_the_model_folders_is_refused(refusal, cache, name):
    assert "may not hold" in refusal(unpack_level, pack_level(load_level("downtown")) | {name: b""})
    assert not cache.exists()


def test_a_pack_without_its_level_is_refused(refusal):
    assert "damaged" in refusal(unpack_level, {})
