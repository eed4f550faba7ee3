"""Drawing what stands still: culled in chunks, and simpler in the distance."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from alien_city.city.scenery import Fixture, Scenery
from alien_city.kernels.tables import Table, as_array, as_table, new_table
from alien_city.view.camera import Sight
from alien_city.view.columns import side_by_side
from alien_city.view.instances import Batch, Buffer, Layers
from alien_city.view.meshes import far_twin
from alien_city.view.sky import Sky

CHUNK_M = 40.0
CHUNK_REACH_M = 48.0  # from its centre, with overhangs, shadows and pools of light
SMALL_M = 6.0  # a mesh of a smaller radius with no far twin is left out in the distance
SMALL_RANGE = 1.5  # how far it is drawn, against Quality.detail_m
DISTANT_M = 900.0
LAMP_RANGE = 2.5
LAMP_WORDS = frozenset({"paint", "glow"})
# In sRGB, for the painted parts of scenery. Each fixture keeps one, by where it stands.
PAINTS = np.array(
    [
        (0.16, 0.72, 0.72),
        (0.52, 0.36, 0.92),
        (0.24, 0.48, 0.92),
        (0.66, 0.46, 0.9),
        (0.3, 0.78, 0.6),
    ]
)

Rows = NDArray[np.intp]
NO_ROWS = np.zeros(0, np.intp)


class Chunks:
    """Fixtures by the square of ground that they stand on, for each mesh."""

    def __init__(self, fixtures: Table[Fixture]) -> None:
        east, north = (np.floor(fixtures[axis] / CHUNK_M).astype(int) for axis in "xy")
        west, south = east.min(initial=0), north.min(initial=0)
        height = north.max(initial=0) - south + 1
        self._chunk = (east - west) * height + north - south
        east, north = np.divmod(np.arange(self._chunk.max(initial=0) + 1), height)
        self._x = ((east + west + 0.5) * CHUNK_M).astype(np.float32)
        self._y = ((north + south + 0.5) * CHUNK_M).astype(np.float32)
        self._mesh = fixtures["mesh"].copy()
        self.meshes: list[int] = np.flatnonzero(np.bincount(self._mesh)).tolist()
        self.keep_only(True)

    def keep_only(self, kept: NDArray[np.bool_] | bool) -> None:
        self._rows = {mesh: np.flatnonzero((self._mesh == mesh) & kept) for mesh in self.meshes}
        self._chunks = {mesh: self._chunk[rows] for mesh, rows in self._rows.items()}

    def distances(self, sight: Sight) -> NDArray[np.float32]:
        return sight.distances(self._x, self._y, CHUNK_REACH_M)

    def rows(self, mesh: int, wanted: NDArray[np.bool_]) -> Rows:
        """The fixtures with this mesh in the wanted chunks."""
        return self._rows[mesh].compress(wanted.take(self._chunks[mesh]))


def _placed(fixtures: Table[Fixture], paint: NDArray[Any], size: Any = 1) -> NDArray[np.float32]:
    """Rows as place_fixture.glsl reads them."""
    pose = (fixtures[column] for column in ("x", "y", "z", "heading"))
    return side_by_side(len(fixtures), *pose, paint, size)


class FixtureDrawing:
    """Further off than `detail_m`, a fixture is drawn with its mesh's far twin."""

    def __init__(self, sky: Sky, layers: Layers, detail_m: float) -> None:
        self._sky, self._rows = sky, Buffer.of_rows()
        self._near, self._distant = (
            layers.branch(["place_fixture"], sky.quality, rows=self._rows.texture, lit=1.0)
            for _ in range(2)
        )
        self._distant.caster.hide()
        self._distant.light.hide()
        # Chunks fall into bands by distance: 0 in detail, 1 with small things, 2 far, 3 so far
        # that they need no shadows or pools of light, and 4 unseen.
        self._limits = [detail_m, SMALL_RANGE * detail_m, DISTANT_M, np.inf]
        self._batches: dict[Path, list[tuple[Batch, range]]] = {}
        self.replace((), new_table(Fixture, 0))

    def replace(self, meshes: Sequence[Path], fixtures: Table[Fixture], sizes: Any = 1) -> None:
        """If a mesh cannot be read, nothing changes."""
        for path in meshes:
            if path not in self._batches:
                self._batches[path] = self._batches_of(path)
        scrambled = (np.sin(fixtures["x"] * 12.9898 + fixtures["y"] * 78.233) * 43758.5).astype(int)
        self._rows.write(_placed(fixtures, PAINTS[scrambled % len(PAINTS)], sizes))
        self._chunks = Chunks(fixtures)
        self._numbers = {meshes[number]: number for number in self._chunks.meshes}
        for path in self._batches.keys() - self._numbers.keys():
            for batch, _ in self._batches[path]:
                batch.show(NO_ROWS)
        self._bands = NO_ROWS

    def keep_only(self, kept: NDArray[np.bool_]) -> None:
        self._chunks.keep_only(kept)
        self._bands = NO_ROWS

    def _batches_of(self, path: Path) -> list[tuple[Batch, range]]:
        """Each with the bands that it is drawn in."""
        mesh, twin = self._sky.mesh(path), far_twin(path)
        if not twin:
            return [(Batch(self._near, mesh), range(2 if mesh.radius < SMALL_M else 4))]
        simple = self._sky.mesh(twin)
        return [
            (Batch(self._near, mesh), range(1)),
            (Batch(self._near, simple), range(1, 3)),
            (Batch(self._distant, simple), range(3, 4)),
        ]

    def cull(self, sight: Sight) -> None:
        bands = np.searchsorted(self._limits, self._chunks.distances(sight), "right")
        if not np.array_equal(bands, self._bands):
            self._bands = bands
            for path, mesh in self._numbers.items():
                for batch, wanted in self._batches[path]:
                    is_wanted = (bands >= wanted.start) & (bands < wanted.stop)
                    batch.show(self._chunks.rows(mesh, is_wanted))


class LampDrawing:
    """The lamps of signals, each drawn either lit or dark."""

    def __init__(self, sky: Sky, layers: Layers) -> None:
        self._sky, self._rows = sky, Buffer.of_rows()
        self._lit, self._dark = (
            layers.branch(["place_fixture"], sky.quality, rows=self._rows.texture, lit=lit)
            for lit in (1.0, 0.0)
        )
        for unwanted in (self._lit.caster, self._dark.caster, self._dark.light):
            unwanted.hide()
        self._batches: dict[Path, tuple[Batch, Batch]] = {}

    def replace(self, scenery: Scenery) -> None:
        lamps = as_table(as_array(scenery.lamps))
        colours = np.column_stack([lamps["red"], lamps["green"], lamps["blue"]])
        self._rows.write(_placed(lamps, colours))
        self._chunks = Chunks(lamps)
        self._numbers = {scenery.meshes[number]: number for number in self._chunks.meshes}
        for path in self._numbers.keys() - self._batches.keys():
            mesh = self._sky.mesh(path, LAMP_WORDS)
            self._batches[path] = Batch(self._lit, mesh), Batch(self._dark, mesh)
        for path in self._batches.keys() - self._numbers.keys():
            for batch in self._batches[path]:
                batch.show(NO_ROWS)

    def show(self, lamps_on: NDArray[np.bool_], sight: Sight) -> None:
        distances, detail_m = self._chunks.distances(sight), self._sky.quality.detail_m
        for path, mesh in self._numbers.items():
            lit, dark = self._batches[path]
            seen = self._chunks.rows(mesh, distances < LAMP_RANGE * detail_m)
            near = self._chunks.rows(mesh, distances < detail_m / 2)
            lit.show(seen[lamps_on[seen]])
            dark.show(near[~lamps_on[near]])
