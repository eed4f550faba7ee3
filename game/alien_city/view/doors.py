"""Garage doors, which roll up for cars."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from alien_city.city.scenery import Fixture
from alien_city.kernels.tables import Table
from alien_city.view.camera import Sight
from alien_city.view.columns import side_by_side
from alien_city.view.fixtures import NO_ROWS, Chunks
from alien_city.view.instances import Batch, Buffer, Layers
from alien_city.view.meshes import Door
from alien_city.view.sky import Sky

MOVES_WITHIN_M = 220.0  # of the camera. Further off, doors stay shut.
# A door opens while it lies in this box about a car's centre.
AHEAD_M, BEHIND_M, ASIDE_M = 9.0, 3.0, 1.5
ROLLING_S = 0.5  # from shut to open


class DoorDrawing:
    """The doors of those fixtures that are near enough to be drawn in detail."""

    def __init__(self, sky: Sky, layers: Layers) -> None:
        self._sky, self._buffer = sky, Buffer.of_rows()
        self._branch = layers.branch(["place_door"], sky.quality, rows=self._buffer.texture)
        self._batches: dict[tuple[Path, int], Batch] = {}
        self._doors: dict[Path, Sequence[Door]] = {}

    def replace(self, meshes: Sequence[Path], fixtures: Table[Fixture], chunks: Chunks) -> None:
        for batch in self._batches.values():
            batch.show(NO_ROWS)
        self._kinds = []
        blocks, fixture_rows = [np.zeros((0, 8), np.float32)], [NO_ROWS]
        middles = [np.zeros(0, np.complex64)]
        for mesh, path in enumerate(meshes):
            if path not in self._doors:
                self._doors[path] = self._sky.mesh(path, doors=True).doors
            for number, door in enumerate(self._doors[path]):
                if (path, number) not in self._batches:
                    self._batches[path, number] = Batch(self._branch, door.mesh)
                rows = np.flatnonzero(fixtures["mesh"] == mesh)
                x, y, z, heading = (fixtures[name][rows] for name in ("x", "y", "z", "heading"))
                blocks.append(side_by_side(len(rows), x, y, z, heading, 0, door.top, 0, 0))
                middles.append((x + 1j * y + door.middle * np.exp(1j * heading)).astype("c8"))
                fixture_rows.append(rows)
                self._kinds.append(self._batches[path, number])
        self._rows, self._middles = np.concatenate(blocks), np.concatenate(middles)
        self._kind_ends = np.cumsum([len(block) for block in blocks])
        self._chunk = chunks.chunk[np.concatenate(fixture_rows)]
        self._openness = np.zeros(len(self._rows), np.float32)
        self._near_chunks, self._near, self._shown = np.zeros(0, bool), NO_ROWS, self._rows[:0]
        self._wanted = np.zeros(len(self._rows), np.float32)

    def cull(self, is_near: NDArray[np.bool_]) -> None:
        """`is_near` says which chunks are in detail."""
        if not np.array_equal(is_near, self._near_chunks):
            self._near_chunks = is_near
            self._near = np.flatnonzero(is_near.take(self._chunk))
            ends = np.searchsorted(self._near, self._kind_ends).tolist()
            for batch, start, end in zip(self._kinds, ends, ends[1:], strict=False):
                batch.show(np.arange(start, end))
            self._shown = self._rows[self._near]
            self._write()

    def expect(self, cars: NDArray[Any], headings: NDArray[Any], sight: Sight) -> None:
        """Choose the doors that are to open for the cars at these points."""
        eye = np.complex64(complex(sight.viewpoint.x, sight.viewpoint.y))
        doors = self._near[abs(self._middles[self._near] - eye) < MOVES_WITHIN_M]
        seen = (self._middles[doors, None] - cars) * np.exp(-1j * headings)
        in_way = (abs(seen.imag) < ASIDE_M) & (seen.real > -BEHIND_M) & (seen.real < AHEAD_M)
        self._wanted[:] = 0
        self._wanted[doors] = in_way.any(axis=1)

    def roll(self, seconds: float) -> None:
        """Move the doors on by this much simulated time. After a leap, they are at rest."""
        most = seconds / ROLLING_S if seconds >= 0 else 1
        change = (self._wanted - self._openness).clip(-most, most)
        if change.any():
            self._openness += change
            self._write()

    def _write(self) -> None:
        self._shown[:, 4] = self._openness[self._near]
        self._buffer.write(self._shown)
