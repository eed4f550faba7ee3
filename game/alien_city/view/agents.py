"""Drawing cars and pedestrians: one batch for each prefab and level of detail."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from alien_city.kernels.tables import Table, as_array
from alien_city.level.prefabs import AgentPrefab
from alien_city.sim.agents import ACCIDENT, SOBER
from alien_city.sim.snapshot import Figure
from alien_city.view.camera import Sight
from alien_city.view.instances import Batch, Buffer, Layers
from alien_city.view.sky import Sky, mesh_path

AGENT_REACH_M = 12.0  # with its shadow and the beam of its headlights
# The columns of a row, four to a texel, as figure.glsl reads them.
COLUMNS = (
    *("x", "y", "heading", "travelled"),
    *("previous_x", "previous_y", "previous_heading", "speed"),
    *("red", "green", "blue", "state"),
    "braking",
)
ROW_WIDTH = 16


class AgentDrawing:
    """One table of agents. `placing` is the shader file that poses them."""

    def __init__(
        self,
        sky: Sky,
        layers: Layers,
        placing: str,
        prefabs: Sequence[AgentPrefab],
        meshes: Mapping[str, Path],
    ) -> None:
        quality = sky.quality
        self._buffer = Buffer.of_rows()
        self._rows = np.zeros((0, ROW_WIDTH), np.float32)

        def posed(by: str) -> Layers:
            return layers.branch(["figure", by], quality, rows=self._buffer.texture)

        figures, sparks = posed(placing), posed("place_spark")
        sparks.caster.hide()
        self._batches = []
        for prefab in prefabs:
            near = sky.mesh(meshes[prefab.mesh])
            far = sky.mesh(meshes[prefab.far_mesh]) if prefab.far_mesh else near
            detail_m = quality.agent_detail * near.radius
            self._batches.append((Batch(figures, near), Batch(figures, far), detail_m))
        self._alarms = Batch(figures, sky.mesh(mesh_path("alarm")))
        self._sparks = Batch(sparks, sky.mesh(mesh_path("sparks")))

    def upload(self, figures: Table[Figure]) -> None:
        table = as_array(figures).view(np.ndarray)
        if len(table) != len(self._rows):
            self._rows = np.zeros((len(table), ROW_WIDTH), np.float32)
        for number, column in enumerate(COLUMNS):
            self._rows[:, number] = table[column]
        self._buffer.write(self._rows)
        self._out = np.flatnonzero(table["on_street"])
        self._x, self._y, self._prefab, self._state = (
            table[column][self._out] for column in ("x", "y", "prefab", "state")
        )

    def cull(self, sight: Sight) -> None:
        """Choose which of the uploaded agents to draw, and with which mesh."""
        distances = sight.distances(self._x, self._y, AGENT_REACH_M)
        is_seen = np.isfinite(distances)
        for number, (near, far, detail_m) in enumerate(self._batches):
            is_this, is_near = is_seen & (self._prefab == number), distances < detail_m
            near.show(self._out.compress(is_this & is_near))
            far.show(self._out.compress(is_this & ~is_near))
        self._alarms.show(self._out.compress(is_seen & (self._state != SOBER)))
        self._sparks.show(self._out.compress(is_seen & (self._state == ACCIDENT)))
