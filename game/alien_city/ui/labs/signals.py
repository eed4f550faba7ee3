"""The signal lab in the window: one large light beside the plan editor."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from imgui_bundle import icons_fontawesome_6 as fa
from imgui_bundle import imgui

from alien_city.city.controls import Posts
from alien_city.city.fixtures import sketch_scenery, stand
from alien_city.city.scenery import Scenery
from alien_city.kernels.tables import as_array, as_table
from alien_city.labs.signals import ARM, LabLight
from alien_city.level.loading import level_from_text
from alien_city.ui.activity import Activity
from alien_city.ui.keys import Binding
from alien_city.ui.labs.lab import notes_panel
from alien_city.ui.shell import Shell
from alien_city.ui.signals.cycle_editor import CycleEditor, Present
from alien_city.ui.signals.steps_table import StepsTable
from alien_city.ui.widgets import button, heading, panel, share_of_row
from alien_city.view.camera import Viewpoint
from alien_city.view.sky import Sky
from alien_city.view.town import Town

STREET = "map: |\n  .H.H.\n  --=--\n"
FOOT = 42.6 - 25.2j  # m, on the near sidewalk
FIRST_VIEW = Viewpoint(x=43.9, y=-33.6, z=2.9, heading=math.pi / 2, pitch=0.04)
PANEL_PX = 470
AROUND_TABLE_PX = 330
LEAST_TABLE_PX = 110
NOTICES = (
    "The light keeps no state: what it shows follows from the clock. Switch the power off and on, "
    "and it is where the cursor has got to.",
    "At night, a schedule overrides the cycle.",
    "Tick several signals in a drop-down, or make the green blink for its last 2 seconds.",
)


class SignalLab(Activity):
    def __init__(self, shell: Shell, light: LabLight | None = None) -> None:
        super().__init__(shell, "Signal lab")
        self.light = light = light or LabLight()
        self.scenery = _street_with(light)
        table = StepsTable({ARM: "Signal"}, light.signals, blank=light.signals[:1])
        self.editor = CycleEditor(light.plan.steps, table, {ARM: "Lamps"}, check=lambda steps: None)

    def stage(self, sky: Sky) -> None:
        self._town = Town(sky, self.scenery)
        self.shell.camera.bounds = self._town.bounds

    def first_view(self) -> Viewpoint:
        return FIRST_VIEW

    def keys(self) -> Sequence[Binding]:
        return (
            Binding("P", "power on or off", self._switch_power),
            Binding("N", "night or day", self._switch_night),
        )

    def frame(self, seconds: float) -> None:
        light = self.light
        light.time += seconds
        glowing = light.glowing
        self.shell.sky.hour = light.hour
        self._town.light(np.array([lamp.signal in glowing for lamp in light.fittings.lamps]))
        with panel("Cycle", 1, 0, (PANEL_PX, 0)):
            self.editor.look_over()
            most_px = max(imgui.get_io().display_size.y - AROUND_TABLE_PX, LEAST_TABLE_PX)
            if self.editor.lay_out(Present(light.cycle_time, {ARM: glowing}), most_px):
                light.commit(self.editor.draft.steps())
                self.editor.load(light.plan.steps)
            self._lay_out_switches()
        notes_panel(NOTICES, self.keys(), across=0)

    def _lay_out_switches(self) -> None:
        heading("Switches")
        width = share_of_row(2)
        if button("Power", fa.ICON_FA_POWER_OFF, "P", width=width, selected=self.light.is_powered):
            self._switch_power()
        imgui.same_line()
        if button("Night", fa.ICON_FA_MOON, "N", width=width, selected=self.light.is_night):
            self._switch_night()

    def _switch_power(self) -> None:
        self.light.is_powered = not self.light.is_powered

    def _switch_night(self) -> None:
        self.light.is_night = not self.light.is_night


def _street_with(light: LabLight) -> Scenery:
    level = level_from_text(STREET)
    street = sketch_scenery(level.placements, level.library, level.columns, level.rows)
    meshes = {name: len(street.meshes) + number for number, name in enumerate(light.meshes)}
    post = Posts(np.zeros(1, np.intp), np.array([FOOT]), np.array([1j]), np.zeros(1, np.intp))

    def stood(props: Sequence[Any]) -> list[Any]:
        return [stand(prop, post, -1, meshes[prop.mesh], light.signals) for prop in props]

    return replace(
        street,
        meshes=(*street.meshes, *light.meshes.values()),
        fixtures=as_table(
            np.concatenate([as_array(street.fixtures), *stood(light.fittings.props)])
        ),
        lamps=as_table(np.concatenate(stood(light.fittings.lamps))),
    )
