"""Any number of copies of one mesh, placed from arrays and lit like the city."""

from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from alien_city.view.camera import Sight
from alien_city.view.columns import rgba, side_by_side, xyz
from alien_city.view.instances import Batch, Buffer
from alien_city.view.meshes import twin_of
from alien_city.view.sky import Drawing, Sky, mesh_path

GHOST_OPACITY = 0.5
SHADOW_REACH = 2.5  # against a thing's height


class Shapes(Drawing):
    """`mesh` is a file or a built-in name. A ghost is translucent, and tinted all over."""

    def __init__(self, sky: Sky, mesh: Path | str, ghost: bool = False) -> None:
        path = mesh_path(mesh)
        near, twin = sky.mesh(path), twin_of(path)
        far = sky.mesh(twin) if twin else None
        super().__init__(sky)
        self._buffer, self._radius = Buffer.of_rows(), near.radius
        layers = self.layers.branch(["place_shape"], sky.quality, ghost, rows=self._buffer.texture)
        self._near, self._far = Batch(layers, near), Batch(layers, far) if far else None
        self.show([])

    def show(
        self,
        points: ArrayLike,
        z: ArrayLike = 0,
        heading: ArrayLike = 0,
        size: ArrayLike = 1,
        colour: ArrayLike = (1, 1, 1),
        glow: ArrayLike = 0,
        pitch: ArrayLike = 0,
        travelled: ArrayLike = 0,
        speed: ArrayLike = 0,
    ) -> None:
        """Each of the others holds for all the points, or has a row for each.

        `size` may have three columns, for x, y and z. Limbs swing by `travelled` and `speed`.
        """
        places, sizes = xyz(points, z).reshape(-1, 3), np.asarray(size)
        stretch = [sizes] if sizes.ndim == 2 else [sizes] * 3
        tint = rgba(colour, GHOST_OPACITY)
        rows = side_by_side(
            len(places), places, heading, *stretch, pitch, tint, glow, travelled, speed, 0
        )
        self._buffer.write(rows)
        self._x, self._y, self._z = rows[:, :3].T.copy()
        self._radii = self._radius * np.abs(rows[:, 4:7]).max(axis=1)
        self.catch_up(has_changed=True)

    def cull(self, sight: Sight) -> None:
        reach = (1 + SHADOW_REACH) * float((self._radii + np.abs(self._z)).max(initial=0))
        distances = sight.distances(self._x, self._y, reach, self._z)
        is_seen = np.isfinite(distances)
        if self._far is not None:
            is_far = distances > self.sky.quality.agent_detail * self._radii
            self._far.show(np.flatnonzero(is_seen & is_far))
            is_seen &= ~is_far
        self._near.show(np.flatnonzero(is_seen))
