"""The panel for what is drawn: overlays, heat maps, quality and the panels' size."""

from typing import TYPE_CHECKING

from imgui_bundle import ImVec4, imgui
from imgui_bundle import icons_fontawesome_6 as fa

from alien_city.sim.snapshot import Snapshot
from alien_city.simulation import Simulation
from alien_city.ui.city.tool import Tool
from alien_city.ui.theme import QUIET, SMALL_PX
from alien_city.ui.widgets import button, choice, heading, share_of_row, tooltip, write
from alien_city.view.overlays import OVERLAYS
from alien_city.view.overlays.overlay import Overlay
from alien_city.view.quality import PRESETS
from alien_city.view.scene import Scene

if TYPE_CHECKING:
    from alien_city.ui.city.room import CityRoom

SCALES = {"Auto": None, "100%": 1.0, "125%": 1.25, "150%": 1.5, "200%": 2.0}
LEGEND_INDENT_PX = 33
PAUSED_GATHER_S = 0.5  # some overlays cover only what is near the camera


class ViewTool(Tool):
    def __init__(self, city: "CityRoom") -> None:
        super().__init__(city)
        self.overlays: dict[str, Overlay] = {}  # replaced whole, as the other thread reads it
        self._gathered_from, self._gathered_s_ago = self.shell.camera.viewpoint, 0.0
        city.stepper.recorders.append(self._gather)

    def stage(self, scene: Scene) -> None:
        self._show({name: OVERLAYS[name](scene.sky) for name in self.overlays})

    def restarted(self) -> None:
        self._show(self.overlays)

    def frame(self, seconds: float) -> None:
        self._gathered_s_ago += seconds
        has_moved = self._gathered_from != self.shell.camera.viewpoint
        if (
            has_moved
            and self._gathered_s_ago > PAUSED_GATHER_S
            and not self.city.stepper.is_running
        ):
            self._show(self.overlays)

    def lay_out(self) -> None:
        heading("Overlays and heat maps")
        for name, kind in OVERLAYS.items():
            if imgui.checkbox(kind.title, name in self.overlays)[0]:
                self._toggle(name)
            tooltip(kind.description)
            if name in self.overlays:
                _legend(kind)
        heading("Quality")
        quality = choice("Quality", [name.title() for name in PRESETS], self.shell.quality.title())
        if quality.lower() != self.shell.quality:
            self.shell.set_quality(quality.lower())
        heading("Size of the panels")
        now = next((name for name, it in SCALES.items() if it == self.shell.preferences.scale), "")
        if (chosen := choice("Size", list(SCALES), now)) != now:
            self.shell.set_scale(SCALES[chosen])
        imgui.spacing()
        width = share_of_row(2)
        if button("Screenshot", fa.ICON_FA_CAMERA, "F12", width=width):
            self.shell.chrome.take_screenshot()
        imgui.same_line()
        if button("Hide panels", fa.ICON_FA_EYE_SLASH, "H", width=width):
            self.city.toggle_panels()

    def _toggle(self, name: str) -> None:
        overlays = dict(self.overlays)
        if name in overlays:
            overlays.pop(name).close()
        else:
            overlays[name] = OVERLAYS[name](self.shell.sky)
        self._show(overlays)

    def _show(self, overlays: dict[str, Overlay]) -> None:
        self.overlays = overlays
        self._gathered_from, self._gathered_s_ago = self.shell.camera.viewpoint, 0.0

        def gather(sim: Simulation) -> None:
            for overlay in overlays.values():
                overlay.gather(sim, at_once=True)

        if overlays:
            self.city.ask(gather)

    def _gather(self, sim: Simulation, _: Snapshot) -> None:
        for overlay in self.overlays.values():
            overlay.gather(sim, at_once=not self.city.stepper.is_running)


def _legend(kind: type[Overlay]) -> None:
    imgui.push_font(None, SMALL_PX)
    imgui.indent(LEGEND_INDENT_PX)
    for number, (label, colour) in enumerate(kind.legend):
        if number:
            imgui.same_line(0, 10)
            if imgui.calc_text_size(label).x + 20 > imgui.get_content_region_avail().x:
                imgui.new_line()
        write(fa.ICON_FA_SQUARE, ImVec4(*colour[:3], 1))
        imgui.same_line(0, 3)
        write(label, QUIET)
    imgui.unindent(LEGEND_INDENT_PX)
    imgui.pop_font()
