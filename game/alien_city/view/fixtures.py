"""Drawing what stands still: culled in chunks, and simpler in the distance."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from alien_city.city.scenery import Fixture, Scenery
from alien_city.kernels.tables import Table, as_array, as_table, new_table
from alien_city.level.library import DISTANT_SUFFIX
from alien_city.view.camera import Sight
from alien_city.view.columns import side_by_side
from alien_city.view.instances import Batch, Buffer, Layers
from alien_city.view.meshes import Mesh, twin_of
from alien_city.view.passes import mapped_within
from alien_city.view.sky import Sky

CHUNK_M = 40.0
CHUNK_REACH_M = 48.0  # from its centre, with overhangs, shadows and pools of light
SMALL_M = 6.0  # a mesh of a smaller radius with no far twin is left out in the distance
SMALL_RANGE = 1.5  # how far it is drawn, against Quality.detail_m
DISTANT_RANGE = 2.4  # against Quality.detail_m
SHADOWS_M = 900.0  # nothing further off casts a shadow or a pool of light
LAMP_PX_A_METRE = 9.0  # at least, while it is lit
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

# Chunks fall into bands by their distance.
IN_DETAIL, WITH_SMALL_THINGS, FAR, DISTANT, UNSEEN = range(5)
BANDS = UNSEEN + 1

Rows = NDArray[np.intp]
NO_BATCH = -1
NO_ROWS = np.zeros(0, np.intp)


class Chunks:
    """The squares of ground that fixtures stand on. `chunk` has each fixture's."""

    def __init__(self, fixtures: Table[Fixture]) -> None:
        east, north = (np.floor(fixtures[axis] / CHUNK_M).astype(int) for axis in "xy")
        west, south = east.min(initial=0), north.min(initial=0)
        height = north.max(initial=0) - south + 1
        self.chunk = (east - west) * height + north - south
        east, north = np.divmod(np.arange(self.chunk.max(initial=0) + 1), height)
        self._x = ((east + west + 0.5) * CHUNK_M).astype(np.float32)
        self._y = ((north + south + 0.5) * CHUNK_M).astype(np.float32)

    def distances(self, sight: Sight) -> NDArray[np.float32]:
        return sight.distances(self._x, self._y, CHUNK_REACH_M)


def _placed(fixtures: Table[Fixture], paint: NDArray[Any], size: Any = 1) -> NDArray[np.float32]:
    """Rows as place_fixture.glsl reads them."""
    pose = (fixtures[column] for column in ("x", "y", "z", "heading"))
    return side_by_side(len(fixtures), *pose, paint, size)


class FixtureDrawing:
    """Further off than `detail_m`, a fixture is drawn with its mesh's far twin."""

    def __init__(self, sky: Sky, layers: Layers, detail_m: float) -> None:
        self._sky, self._rows = sky, Buffer.of_rows()
        inputs: dict[str, Any] = {"rows": self._rows.texture, "lit": 1.0, "swell": 0.0}
        self._branches = [layers.branch(["place_fixture"], sky.quality, **inputs) for _ in range(2)]
        plain = self._branches[1]
        plain.caster.hide()
        plain.light.hide()
        distant_m = min(DISTANT_RANGE * detail_m, SHADOWS_M)
        self._limits = np.array([detail_m, SMALL_RANGE * detail_m, distant_m, np.inf], np.float32)
        self._batches: list[Batch] = []
        # For each mesh, its batch or NO_BATCH in each band: with shadows, and then without.
        self._choices: dict[Path, NDArray[np.int16]] = {}
        self.replace((), new_table(Fixture, 0))

    def replace(self, meshes: Sequence[Path], fixtures: Table[Fixture], sizes: Any = 1) -> None:
        """If a mesh cannot be read, nothing changes."""
        for path in meshes:
            if path not in self._choices:
                choices = np.full((2, BANDS), NO_BATCH, np.int16)
                for mesh, first, last in self._levels_of(path):
                    for own, branch in zip(choices, self._branches, strict=True):
                        own[first : last + 1] = len(self._batches)
                        self._batches.append(Batch(branch, mesh))
                self._choices[path] = choices
        self._batch_of = np.array([self._choices[path] for path in meshes], np.int16).ravel()
        self._first_choice = fixtures["mesh"].astype(np.intp) * 2 * BANDS
        scrambled = (np.sin(fixtures["x"] * 12.9898 + fixtures["y"] * 78.233) * 43758.5).astype(int)
        self._rows.write(_placed(fixtures, PAINTS[scrambled % len(PAINTS)], sizes))
        self.chunks = Chunks(fixtures)
        self.keep_only(np.ones(len(fixtures), bool))

    def keep_only(self, kept: NDArray[np.bool_]) -> None:
        self._kept = np.flatnonzero(kept)
        self._kept_chunks = self.chunks.chunk.take(self._kept)
        self._kept_choices = self._first_choice.take(self._kept)
        self._chosen: NDArray[np.int16] | None = None
        self._bands = np.zeros(0, np.int8)

    def _levels_of(self, path: Path) -> list[tuple[Mesh, int, int]]:
        """Each with the first and the last band that it is drawn in."""
        mesh = self._sky.mesh(path, doors=True)
        if not (far := twin_of(path)):
            return [(mesh, IN_DETAIL, WITH_SMALL_THINGS if mesh.radius < SMALL_M else DISTANT)]
        return [
            (mesh, IN_DETAIL, IN_DETAIL),
            (self._sky.mesh(far), WITH_SMALL_THINGS, FAR),
            (self._sky.mesh(twin_of(path, DISTANT_SUFFIX) or far), DISTANT, DISTANT),
        ]

    def cull(self, sight: Sight) -> None:
        distances = self.chunks.distances(sight)
        bands = (distances >= self._limits[:, None]).sum(axis=0, dtype=np.int8)
        self.is_in_detail = bands == IN_DETAIL
        lit_m = min(mapped_within(sight.viewpoint) + CHUNK_REACH_M, SHADOWS_M)
        bands += np.int8(BANDS) * (distances > lit_m)
        if np.array_equal(bands, self._bands):
            return
        self._bands, before = bands, self._chosen
        self._chosen = chosen = self._batch_of.take(
            self._kept_choices + bands.take(self._kept_chunks)
        )
        # Only the batches that gain or lose a fixture are filled again.
        is_stale = np.full(len(self._batches) + 1, before is None)
        if before is not None:
            moved = np.flatnonzero(chosen != before)
            is_stale[chosen.take(moved)] = is_stale[before.take(moved)] = True
        is_stale[NO_BATCH] = False
        affected = np.flatnonzero(is_stale.take(chosen))
        batches = chosen.take(affected)
        rows = self._kept.take(affected.take(batches.argsort(kind="stable")))
        ends = [0, *np.bincount(batches, minlength=len(is_stale)).cumsum().tolist()]
        for batch in np.flatnonzero(is_stale).tolist():
            self._batches[batch].show(rows[ends[batch] : ends[batch + 1]])


class LampDrawing:
    """The lamps of signals, each drawn either lit or dark."""

    def __init__(self, sky: Sky, layers: Layers) -> None:
        self._sky, self._rows = sky, Buffer.of_rows()
        self._lit, self._dark = (
            layers.branch(
                ["place_fixture"],
                sky.quality,
                rows=self._rows.texture,
                lit=lit,
                swell=lit * LAMP_PX_A_METRE,
            )
            for lit in (1.0, 0.0)
        )
        for unwanted in (self._lit.caster, self._dark.caster, self._dark.light):
            unwanted.hide()
        self._batches: dict[Path, tuple[Batch, Batch]] = {}
        self._seen: list[tuple[Batch, Batch, Rows, Rows]] = []

    def replace(self, scenery: Scenery) -> None:
        lamps = as_table(as_array(scenery.lamps))
        colours = np.column_stack([lamps["red"], lamps["green"], lamps["blue"]])
        self._rows.write(_placed(lamps, colours, lamps["size"]))
        self._chunks, self._seen = Chunks(lamps), []
        used = np.flatnonzero(np.bincount(lamps["mesh"])).tolist()
        self._rows_of = {scenery.meshes[it]: np.flatnonzero(lamps["mesh"] == it) for it in used}
        for path in sorted(self._rows_of.keys() - self._batches.keys()):
            mesh = self._sky.mesh(path, LAMP_WORDS)
            self._batches[path] = Batch(self._lit, mesh), Batch(self._dark, mesh)
        for path in self._batches.keys() - self._rows_of.keys():
            for batch in self._batches[path]:
                batch.show(NO_ROWS)

    def cull(self, sight: Sight) -> None:
        distances, detail_m = self._chunks.distances(sight), self._sky.quality.detail_m
        self._seen = []
        is_near = distances < LAMP_RANGE * detail_m
        for path, rows in self._rows_of.items():
            seen = rows.compress(is_near.take(self._chunks.chunk.take(rows)))
            near = seen.compress(distances.take(self._chunks.chunk.take(seen)) < detail_m / 2)
            self._seen.append((*self._batches[path], seen, near))

    def show(self, lamps_on: NDArray[np.bool_]) -> None:
        for lit, dark, seen, near in self._seen:
            lit.show(seen.compress(lamps_on.take(seen)))
            dark.show(near.compress(~lamps_on.take(near)))
