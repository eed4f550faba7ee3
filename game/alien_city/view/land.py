"""The ground: a plain under the city, wild plants on what is unbuilt, and hills all round."""

from typing import Any

import numpy as np
import panda3d.core as p3d
from numpy.typing import NDArray

from alien_city.city.scenery import Fixture
from alien_city.folders import MODELS
from alien_city.kernels.tables import Table, new_table
from alien_city.level.prefabs import PIECE_SIZE_M
from alien_city.view.camera import Bounds, Sight
from alien_city.view.fixtures import FixtureDrawing
from alien_city.view.instances import LAND_SORT, attach_unculled
from alien_city.view.meshes import VERTEX, make_geom
from alien_city.view.sky import Drawing, Sky

SEED = 7  # the land is the same in every run
PLAIN_Z_M = -0.08
# Beyond the city's edge: how far out each ring of the terrain lies, and its tallest hill.
RINGS_M = (
    60,
    170,
    230,
    290,
    350,
    420,
    500,
    590,
    700,
    850,
    1200,
    1800,
    3000,
    5000,
    9000,
    16e3,
    30e3,
)
HILLS_M = (0, 0, 8, 20, 34, 52, 72, 66, 30, 20, 12, 0, 0, 0, 0, 0, 0)
HILL_SPACING_M = 75.0
HILLS_END_M = 1800.0
SMALL_CITY_M, LARGEST_HILLS, WANDER_M = 500.0, 4.0, 110.0
PLANT_MESHES = tuple(
    MODELS / "meshes" / f"wild_{name}.glb"
    for name in ("mushrooms", "tree", "crystals", "lanterns", "sprouts")
)
PLANT_SHARES = (0.16, 0.22, 0.11, 0.11, 0.4)
PLANT_SIZES = (0.55, 1.3)
PLANT_MARGIN_M = 150.0
PLANT_SPACING_M = PIECE_SIZE_M / 2
PLANT_COVER = 1.0  # of the free spots, in the thick of a grove beside the city
PLANT_DETAIL = 0.55  # wild plants turn simple this much sooner than the city


def terrain(bounds: Bounds) -> p3d.Geom:
    west, south, east, north = bounds
    random = np.random.default_rng(SEED)

    # Round a large city the hills are larger too, and wander further from its square.
    scale = float(np.clip(max(east - west, north - south) / SMALL_CITY_M, 1, LARGEST_HILLS))
    rings = np.array(RINGS_M, float)
    rings[2:] += (scale - 1) * (rings[2:].clip(max=HILLS_END_M) - rings[1])
    spacing = scale * HILL_SPACING_M

    def lines(low: float, high: float) -> NDArray[np.float64]:
        inside = np.linspace(low, high, int((high - low) / spacing) + 2)
        return np.concatenate([low - np.flip(rings), inside, high + rings])

    x, y = np.meshgrid(lines(west, east), lines(south, north), indexing="ij")
    bearing = np.arctan2(y - (south + north) / 2, x - (west + east) / 2)
    waves = 1 + 0.6 * np.sin(3 * bearing + 1) + 0.4 * np.sin(7 * bearing)
    beyond = _beyond(bounds, x, y) - (scale - 1) * WANDER_M * waves
    tallest = scale * np.interp(beyond, rings, HILLS_M)
    jitter = random.uniform(-0.3, 0.3, (2, *x.shape)) * np.minimum(4 * tallest, spacing)
    z = PLAIN_Z_M + tallest * random.uniform(0.45, 1, x.shape) ** 2
    grid = np.dstack([x + jitter[0], y + jitter[1], z])
    quads = np.stack([grid[:-1, :-1], grid[1:, :-1], grid[1:, 1:], grid[:-1, 1:]], axis=2)
    corners = quads[:, :, [[0, 1, 2], [0, 2, 3]]].reshape(-1, 3, 3)
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    vertices = np.zeros(3 * len(corners), VERTEX)
    vertices["vertex"] = corners.reshape(-1, 3)
    vertices["normal"] = (normals / np.linalg.norm(normals, axis=1)[:, None]).repeat(3, axis=0)
    vertices["color"] = 1
    return make_geom(vertices, np.arange(len(vertices), dtype=np.uint32).reshape(-1, 3))


def _beyond(bounds: Bounds, x: NDArray[Any], y: NDArray[Any]) -> NDArray[Any]:
    """Metres outside the bounds."""
    west, south, east, north = bounds
    outside: NDArray[Any] = np.hypot(x - x.clip(west, east), y - y.clip(south, north))
    return outside


class Wilderness:
    """The groves that would grow in and round a city if nothing were built."""

    def __init__(self, bounds: Bounds) -> None:
        west, south, east, north = bounds
        random = np.random.default_rng(SEED)
        self._corner = np.array([west, south]) - PLANT_MARGIN_M
        shape = (np.array([east, north]) + PLANT_MARGIN_M - self._corner) // PLANT_SPACING_M
        self._shape = tuple(shape.astype(int))
        spots = np.argwhere(np.ones(self._shape, bool))
        x, y = (self._corner + (spots + random.uniform(0.2, 0.8, spots.shape)) * PLANT_SPACING_M).T
        waves = np.sin(x / 23 + 2 * np.sin(y / 41)) * np.sin(y / 19 + np.sin(x / 37))
        thinning = 1 - 0.92 * np.sqrt(_beyond(bounds, x, y) / PLANT_MARGIN_M)
        grows = random.random(len(x)) < PLANT_COVER * (0.55 + 0.45 * waves) * thinning
        self._spots = np.flatnonzero(grows)
        count = len(self._spots)
        self.plants = new_table(
            Fixture,
            count,
            mesh=random.choice(len(PLANT_MESHES), count, p=PLANT_SHARES),
            x=x[grows],
            y=y[grows],
            heading=random.uniform(0, 2 * np.pi, count),
        )
        self.sizes = random.uniform(*PLANT_SIZES, count)

    def spared_by(self, fixtures: Table[Fixture]) -> NDArray[np.bool_]:
        """Which plants are not in the way."""
        is_free = np.ones(self._shape, bool)
        for step in ((-1, -1), (-1, 1), (1, -1), (1, 1)):  # a piece covers two spots each way
            spot = (
                ((fixtures[axis] + 0.1 * nudge - corner) / PLANT_SPACING_M).astype(int)
                for axis, nudge, corner in zip("xy", step, self._corner, strict=True)
            )
            is_free[tuple(spot)] = False
        return is_free.take(self._spots)


class Land(Drawing):
    """At first, wild plants grow only outside the bounds."""

    def __init__(self, sky: Sky, bounds: Bounds, plants: bool = True) -> None:
        super().__init__(sky)
        self.bounds = bounds
        ground = self.layers.branch(["place_land"], sky.quality).body
        ground.set_bin("fixed", LAND_SORT)
        ground.set_shader_input("mean_light", p3d.LVecBase4f(0))
        attach_unculled(ground, terrain(bounds))
        self._wilderness = wild = Wilderness(bounds)
        self._plants = FixtureDrawing(sky, self.layers, PLANT_DETAIL * sky.quality.detail_m)
        self._plants.replace(PLANT_MESHES, wild.plants, wild.sizes)
        self._plants.keep_only((_beyond(bounds, wild.plants["x"], wild.plants["y"]) > 0) & plants)
        self.catch_up()

    def build_on(self, fixtures: Table[Fixture]) -> None:
        """Let plants grow wherever none of these stands."""
        self._plants.keep_only(self._wilderness.spared_by(fixtures))
        self.catch_up(has_changed=True)

    def cull(self, sight: Sight) -> None:
        self._plants.cull(sight)
