import io
import json
import struct

import numpy as np
import pytest
import shapely
import trimesh
from PIL import Image

from alien_city.city.lines import outline
from alien_city.errors import InputError
from alien_city.folders import MODELS
from alien_city.level.glb import read_glb
from alien_city.level.loading import load_level
from alien_city.view.meshes import VERTEX, load_mesh
from alien_city.view.shapes import Shapes
from alien_city.view.views import looking_at
from tests.view.pixels import at, green, red, where
from tools.build_meshes import ROADS, build_all, piece
from tools.meshes.glb import encode

HEADROOM_M = 2.6
BLACK = {"baseColorFactor": [0, 0, 0, 255]}


def vertices(geom):
    return np.frombuffer(geom.get_vertex_data().get_array_handle(0).get_data(), VERTEX)


def triangles(name):
    body = load_mesh(MODELS / "meshes" / name).body
    order = np.frombuffer(body.get_primitive(0).get_vertices().get_handle().get_data(), np.uint32)
    return vertices(body)["vertex"][order.reshape(-1, 3)]


def footprint(corners):
    return shapely.union_all(shapely.convex_hull(shapely.multipoints(corners[:, :, :2])))


def test_the_meshes_on_disk_are_what_the_script_builds_from_todays_prefabs():
    built = {name: encode(shape) for name, shape in build_all().items()}
    on_disk = {path.name: path.read_bytes() for path in (MODELS / "meshes").iterdir()}
    stale = [name for name in built | on_disk if built.get(name) != on_disk.get(name)]
    assert not stale, "run: uv run python -m tools.build_meshes"


def test_another_reader_finds_the_same_house_in_the_file():
    scene = trimesh.load(MODELS / "meshes" / "house_spire.glb")
    assert scene.bounds[1][1] == pytest.approx(triangles("house_spire.glb")[..., 2].max())


@pytest.mark.parametrize("name", [*ROADS, "house", "park"])
def test_lanes_and_sidewalks_are_paved_and_clear(name):
    prefab = piece(name)
    ways = [(lane, 1.0) for lane in prefab.lanes.values()]
    ways += [(strip.line, strip.width / 2 - 0.2) for strip in prefab.sidewalks]
    used = shapely.union_all(
        [shapely.LineString(outline(line)).buffer(half, cap_style="flat") for line, half in ways]
    )
    outdoors = shapely.box(-9.9, 6.6 if name == "house" else -9.9, 9.9, 9.9)
    for mesh in prefab.meshes:
        corners = triangles(mesh)
        low, high = corners[..., 2].min(axis=1), corners[..., 2].max(axis=1)
        paved = footprint(corners[(low >= 0) & (high < 0.1)])
        assert (used & outdoors - paved).area == pytest.approx(0, abs=0.01)
        assert not footprint(corners[(high > 0.1) & (low < HEADROOM_M)]).intersects(used & outdoors)


def test_each_car_is_the_size_that_the_simulation_gives_it():
    for car in load_level("downtown").cars:
        for mesh in (car.mesh, car.far_mesh):
            size = np.ptp(triangles(mesh).reshape(-1, 3), axis=0)
            assert size[:2] == pytest.approx((car.length, car.width), abs=0.32), mesh


def exported(path, **material):
    """A cube as another program writes it, moved up by its node."""
    cube = trimesh.creation.box()
    cube.visual = trimesh.visual.TextureVisuals(
        material=trimesh.visual.material.PBRMaterial(**material)
    )
    scene = trimesh.Scene()
    scene.add_geometry(cube, transform=trimesh.transformations.translation_matrix((0, 3, 0)))
    scene.export(path)
    return vertices(load_mesh(path).body)


def test_a_users_mesh_keeps_its_place_and_colour_and_its_material_names_count(tmp_path):
    cube = exported(tmp_path / "é.glb", name="Body_Paint.001", baseColorFactor=[0, 255, 0, 255])
    assert (cube["vertex"][:, 2].min(), cube["vertex"][:, 2].max()) == (2.5, 3.5)
    assert (cube["color"] == (0, 1, 0, 1)).all()
    assert cube["paint"].all() and not cube["glow"].any()
    assert (np.einsum("ij,ij->i", cube["normal"], cube["vertex"] - (0, 0, 3)) > 0).all()


def test_a_word_inside_another_does_not_count(tmp_path):
    cube = exported(tmp_path / "cube.glb", name="Unpainted armour")
    assert not cube["paint"].any() and not cube["swing"].any()


def test_an_emissive_material_glows_whatever_its_name(tmp_path):
    cube = exported(tmp_path / "cube.glb", name="Neon", emissiveFactor=[0, 0, 1])
    assert cube["glow"].all() and (cube["color"][:, :3] == (0, 0, 1)).all()


def test_a_mesh_with_no_material_is_plain(tmp_path):
    trimesh.creation.box().export(tmp_path / "cube.glb")
    assert (vertices(load_mesh(tmp_path / "cube.glb").body)["color"] == 1).all()


@pytest.mark.parametrize("share", [0, 0.01, 0.6, 0.99])
def test_a_file_that_was_cut_short_is_named(tmp_path, share):
    whole = (MODELS / "meshes" / "miner.glb").read_bytes()
    (tmp_path / "cut.glb").write_bytes(whole[: int(share * len(whole))])
    with pytest.raises(InputError, match=r"cut\.glb.*Export it again"):
        load_mesh(tmp_path / "cut.glb")


def textured_card(**material):
    """Two metres square, flat on the ground. Its texture is red in the north-west and green in the
    north-east, and clear blue in the south."""
    pixels = np.array([[(255, 0, 0, 255), (0, 255, 0, 255)], [(0, 0, 255, 0)] * 2], np.uint8)
    image = Image.fromarray(pixels.repeat(8, axis=0).repeat(8, axis=1))
    corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
    x, y = 2 * corners.T - 1
    card = trimesh.Trimesh(np.column_stack([x, 0 * x, -y]), [(0, 1, 2), (0, 2, 3)])
    uses = {name: image if value == "image" else value for name, value in material.items()}
    material = trimesh.visual.material.PBRMaterial(**uses)
    card.visual = trimesh.visual.TextureVisuals(uv=corners, material=material)
    return card.export(file_type="glb")


@pytest.mark.parametrize(
    ("material", "hour", "shows_south"),
    [
        ({"baseColorTexture": "image"}, 12, True),
        ({"baseColorTexture": "image", "alphaMode": "MASK"}, 12, False),
        ({"emissiveTexture": "image", "emissiveFactor": [1, 1, 1], **BLACK}, 0, True),
    ],
)
def test_a_users_texture_is_drawn_the_right_way_round(sky, tmp_path, material, hour, shows_south):
    (tmp_path / "card.glb").write_bytes(textured_card(**material))
    sky.hour = hour
    empty = sky.shoot(looking_at(0, 3, np.pi / 2, -1.5))
    Shapes(sky, tmp_path / "card.glb").show(0j)
    picture = sky.shoot()
    assert at(red(picture), sky.sight, -0.5 + 0.5j) and at(green(picture), sky.sight, 0.5 + 0.5j)
    south = where(picture, 2) & (picture != empty).any(axis=2)
    assert at(south, sky.sight, -0.5j) == shows_south


def rewritten(content, change):
    ends = 20 + struct.unpack_from("<I", content, 12)[0]
    document = json.loads(content[20:ends])
    change(document)
    text = json.dumps(document).encode()
    rest = struct.pack("<I4s", len(text), b"JSON") + text + content[ends:]
    return struct.pack("<4sII", b"glTF", 2, 12 + len(rest)) + rest


def test_nodes_within_nodes_are_turned_scaled_and_mirrored_as_another_reader_does():
    def nest(file):
        turn = {"rotation": [0.1, 0.7, -0.1, 0.7], "scale": [2, -1, 0.5], "translation": [1, 2, 3]}
        file["nodes"] = [{"children": [1], **turn}, {"mesh": 0, **turn}]

    content = rewritten((MODELS / "meshes" / "box.glb").read_bytes(), nest)
    (part,) = read_glb(content, "box")
    x, up, south = trimesh.load(io.BytesIO(content), "glb").to_mesh().vertices.T
    theirs = np.column_stack([x, -south, up])
    assert np.sort(part.positions, axis=0) == pytest.approx(np.sort(theirs, axis=0), abs=1e-5)
    sides = np.diff(part.positions[part.triangles], axis=1)
    facing = np.cross(sides[:, 0], sides[:, 1])
    facing /= np.linalg.norm(facing, axis=1, keepdims=True)
    assert facing == pytest.approx(part.normals[part.triangles[:, 0]], abs=1e-4)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda file: file["accessors"][0].update(count=10**9), "damaged"),
        (lambda file: file["accessors"][0].update(byteOffset=-4), "damaged"),
        (lambda file: file["bufferViews"][0].update(byteOffset=10**12), "damaged"),
        (lambda file: file["nodes"][0].update(children=[0]), "damaged"),
        (lambda file: file["nodes"][0].update(scale=[5000] * 3), "in metres"),
        (lambda file: file["buffers"][0].update(uri="other.bin"), "another file"),
        (lambda file: file["scenes"][0].update(nodes=[]), "no triangles"),
        (lambda file: file.update(extensionsRequired=["KHR_draco_mesh_compression"]), "compress"),
        (lambda file: file["meshes"][0].update(primitives=[{"mode": 1}] * 5000), "parts"),
    ],
)
def test_a_faulty_file_is_refused_with_its_cause(change, message):
    with pytest.raises(InputError, match=f"box.glb.*({message})"):
        read_glb(rewritten((MODELS / "meshes" / "box.glb").read_bytes(), change), "box.glb")


def test_any_damage_to_a_file_gives_a_mesh_or_a_message(tmp_path):
    random, refused = np.random.default_rng(1), 0
    whole = np.frombuffer(textured_card(baseColorTexture="image"), np.uint8)
    digits = np.flatnonzero((whole >= ord("0")) & (whole <= ord("9")))
    for trial in range(150):
        damaged = whole.copy()
        if trial % 2:
            damaged[random.integers(len(whole), size=2)] = random.integers(256, size=2)
        else:  # so that the JSON is still good
            damaged[random.choice(digits, 2)] = random.integers(ord("1"), ord("9") + 1, size=2)
        (tmp_path / "card.glb").write_bytes(damaged)
        try:
            load_mesh(tmp_path / "card.glb")
        except InputError as error:
            refused += "card.glb" in str(error)
    assert 50 < refused < 150


def test_a_level_with_a_damaged_mesh_of_its_own_is_refused_as_it_loads(tmp_path):
    (tmp_path / "town.yaml").write_text("map: |\n  .H.\n  ---")
    (tmp_path / "models/meshes").mkdir(parents=True)
    (tmp_path / "models/meshes/miner.glb").write_bytes(textured_card()[:-9])
    with pytest.raises(InputError, match=r"miner\.glb.*its end is missing"):
        load_level(tmp_path / "town.yaml")
