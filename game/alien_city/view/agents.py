"""Drawing cars and pedestrians: one batch for each prefab and level of detail."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from alien_city.kernels.tables import Table, as_array
from alien_city.level.prefabs import AgentPrefab
from alien_city.sim.agents import ACCIDENT, SOBER
from alien_city.sim.snapshot import Figure
from alien_city.view.camera import Sight
from alien_city.view.instances import Batch, Branch, Buffer, Layers
from alien_city.view.meshes import speck_for
from alien_city.view.sky import Sky, mesh_path

AGENT_REACH_M = 12.0  # with its shadow and the beam of its headlights
SPECK_RANGE = 3.0  # against the distance at which it turns simple
ROW_WIDTH = 16  # as figure.glsl reads it: a Figure's floats, and then its state and its brakes
FLOATS = 12
BLOCK = np.dtype(("V", 4 * FLOATS))  # copied in one go


class AgentDrawing:
    """One table of agents. `placing` is the shader file that poses them."""

    def __init__(
        self,
        sky: Sky,
        layers: Layers,
        placing: str,
        prefabs: Sequence[AgentPrefab],
        meshes: Mapping[str, Path],
        wreckage: Mapping[str, str],
    ) -> None:
        """`wreckage` has the shader file for each mesh that is drawn at a crashed agent."""
        self._buffer = Buffer.of_rows()
        self._seen, self._distances = np.zeros(0, np.intp), np.zeros(0, np.float32)

        def posed(by: str) -> Branch:
            return layers.branch(["figure", by], sky.quality, rows=self._buffer.texture)

        figures = posed(placing)
        self._batches, details_m = [], []
        for prefab in prefabs:
            near = sky.mesh(meshes[prefab.mesh])
            far = sky.mesh(meshes[prefab.far_mesh]) if prefab.far_mesh else near
            self._batches += [Batch(figures, mesh) for mesh in (near, far, speck_for(far))]
            details_m.append(sky.quality.agent_detail * near.radius)
        self._details_m = np.array(details_m, np.float32)
        self._alarms = Batch(figures, sky.mesh(mesh_path("alarm")))
        self._wreckage = []
        for name, shader in wreckage.items():
            branch = posed(shader)
            branch.caster.hide()
            self._wreckage.append(Batch(branch, sky.mesh(mesh_path(name))))

    def upload(self, figures: Table[Figure]) -> None:
        table = as_array(figures).view(np.ndarray)
        floats = table.view(np.float32).reshape(len(table), table.itemsize // 4)
        rows = self._buffer.room_for(len(table) * ROW_WIDTH, np.float32).reshape(-1, ROW_WIDTH)
        rows[:, :FLOATS].view(BLOCK)[:] = floats[:, :FLOATS].view(BLOCK)
        rows[:, FLOATS], rows[:, FLOATS + 1] = table["state"], table["braking"]
        self._seen, self._distances = self._seen[:0], self._distances[:0]
        self._table = table
        self._x, self._y, self._is_out = (table[it].copy() for it in ("x", "y", "on_street"))

    def cull(self, sight: Sight) -> None:
        """Choose which of the uploaded agents to draw, and with which mesh."""
        distances = sight.distances(self._x, self._y, AGENT_REACH_M)
        self._seen = rows = np.flatnonzero((distances < np.inf) & self._is_out)
        self._distances = distances = distances.take(rows)
        prefab, state = self._table["prefab"][rows], self._table["state"][rows]
        away = distances / self._details_m.take(prefab)
        batch = 3 * prefab.astype(np.int16) + (away > 1) + (away > SPECK_RANGE)
        for number, each in enumerate(self._batches):
            each.show(rows.compress(batch == number))
        self._alarms.show(rows.compress(state != SOBER))
        wrecks = rows.compress((state == ACCIDENT) & (away <= SPECK_RANGE))
        for each in self._wreckage:
            each.show(wrecks)

    def within(self, metres: float) -> tuple[NDArray[Any], NDArray[Any]]:
        """The positions and headings of those in sight that are this near."""
        near = self._table.take(self._seen.compress(self._distances < metres))
        return near["x"] + 1j * near["y"], near["heading"]
