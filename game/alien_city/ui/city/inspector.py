"""The selected agent: what it is doing and why, and the cameras that follow it."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from imgui_bundle import icons_fontawesome_6 as fa
from imgui_bundle import imgui

from alien_city.settings import cell_in
from alien_city.sim.inspection import Inspection
from alien_city.simulation import Simulation
from alien_city.ui.city.highlight import Highlight
from alien_city.ui.city.tool import Tool
from alien_city.ui.keys import Binding
from alien_city.ui.theme import ALARM, GOLD, LARGE_PX, TEXT
from alien_city.ui.widgets import (
    FOOT_PX,
    ICON_BUTTON_PX,
    button,
    choice,
    fact,
    icon_button,
    panel,
    paragraph,
    share_of_row,
)
from alien_city.view.following import Following, figures_of
from alien_city.view.scene import Scene

if TYPE_CHECKING:
    from alien_city.ui.city.room import CityRoom

CAMERAS = {"Free": None, "Chase": "chase", "Driver": "driver"}
ICONS = {"car": fa.ICON_FA_CAR_SIDE, "pedestrian": fa.ICON_FA_PERSON_WALKING}
STEP_KEYS = {"car": "N", "pedestrian": "M"}
VIEW_DISTANCE_M = {"car": 36.0, "pedestrian": 20.0}
WIDTH_PX = 290
TREES = "Trees"  # the tool
REASON_LINES = 2  # kept free, so that the buttons do not jump about


class Selection(NamedTuple):
    kind: str  # "car" or "pedestrian"
    row: int


class Inspector(Tool):
    def __init__(self, city: "CityRoom") -> None:
        super().__init__(city)
        self.camera: str | None = None  # "chase" or "driver"
        self._following: Following | None = None
        self._probe = city.stepper.probe(self._inspect)
        self._probed: Selection | None = None

    def stage(self, scene: Scene) -> None:
        self._highlight = Highlight(scene.sky)
        self._following = None

    def keys(self) -> Sequence[Binding]:
        steps = [
            Binding(f"{shift}{key}", f"{which} {kind}", partial(self.step, kind, onward))
            for kind, key in STEP_KEYS.items()
            for shift, which, onward in (("", "next", 1), ("Shift+", "previous", -1))
        ]
        selected = self.city.selected
        return [
            Binding("Click", "select an agent"),
            *steps,
            Binding("G", "go to it", self._go_there),
            Binding("F", "follow it: chase, driver, free", self._next_camera),
            Binding("V", "make it drunk", self._make_drunk),
            Binding("Shift+V", "crash it", self._crash),
            *([Binding("Esc", "", self._let_go)] if selected else []),
        ]

    def step(self, kind: str, onward: int) -> None:
        """Select the next one on the street, or with -1 the one before."""
        rows = np.flatnonzero(figures_of(self.city.snapshot, kind)["on_street"])[::onward]
        if not len(rows):
            self.shell.notices.tell(f"No {kind} is on the street.")
            return
        if (selected := self.city.selected) and selected.kind == kind:
            rows = np.roll(rows, -np.count_nonzero(onward * rows <= onward * selected.row))
        self.city.selected = Selection(kind, int(rows[0]))
        if self.camera is None:
            self._go_there()

    def follow(self, camera: str | None) -> None:
        self.camera = camera

    def aim_camera(self, seconds: float) -> None:
        """Before the scene is shown. Flying by hand ends the following."""
        city, selected = self.city, self.city.selected
        if selected is None or self.shell.camera.was_steered or self.shell.camera.is_in_flight:
            self.camera = None
        if selected is None or self.camera is None:
            self._following = None
            return
        old = self._following
        if old is None or (old.camera, old.kind, old.row) != (self.camera, *selected):
            old = self._following = Following(city.level, self.camera, *selected)
        if figures_of(city.snapshot, selected.kind)["on_street"][selected.row]:
            self.shell.camera.viewpoint = old.viewpoint(city.snapshot, city.blend, seconds)

    def frame(self, seconds: float) -> None:
        if self._probed != self.city.selected:
            self._probed = self.city.selected
            self._probe.refresh()
        seen = self.seen
        if seen is None or not len(seen.path) or not self.city.shows_panels:
            self._highlight.hide()
        else:
            pose = self.city.scene.where(seen.kind, seen.row)
            self._highlight.show(seen, *pose, self.camera)

    @property
    def seen(self) -> Inspection | None:
        seen = self._probe.value if self.city.selected else None
        return seen if seen and (seen.kind, seen.row) == self.city.selected else None

    def lay_out(self) -> None:
        # The last agent's facts stay for the frame or two that the next one's take to come.
        if self.city.selected is None or (seen := self._probe.value) is None:
            return
        title = f"{ICONS[seen.kind]}  {seen.kind.title()} {seen.row}###Agent"
        with panel(title, 0, 0, (WIDTH_PX, 0), closable=True, foot_px=FOOT_PX) as stays_open:
            _facts(seen)
            self._lay_out_actions(seen)
        if not stays_open:
            self._let_go()

    def _lay_out_actions(self, seen: Inspection) -> None:
        imgui.separator()
        camera = next(name for name, it in CAMERAS.items() if it == self.camera)
        if (chosen := choice("Camera", list(CAMERAS), camera)) != camera:
            self._switch_camera(CAMERAS[chosen])
        width, is_out = share_of_row(2), seen.on_street
        is_sober = is_out and seen.state == "sober"
        if button("Make drunk", fa.ICON_FA_WINE_BOTTLE, "V", width=width, enabled=is_sober):
            self._make_drunk()
        imgui.same_line()
        can_crash = is_out and seen.state != "accident"
        if button("Crash", fa.ICON_FA_CAR_BURST, "Shift+V", width=width, enabled=can_crash):
            self._crash()
        key = STEP_KEYS[seen.kind]
        if icon_button(fa.ICON_FA_CHEVRON_LEFT, f"Previous {seen.kind}", f"Shift+{key}"):
            self.step(seen.kind, -1)
        imgui.same_line()
        width -= ICON_BUTTON_PX.x + imgui.get_style().item_spacing.x
        if button("Go there", fa.ICON_FA_LOCATION_CROSSHAIRS, "G", width=width):
            self._go_there()
        imgui.same_line()
        if button(
            "Its tree", fa.ICON_FA_SITEMAP, "T", width=width, enabled=TREES in self.city.rail
        ):
            self.city.rail.tool(TREES).is_open = True
        imgui.same_line()
        if icon_button(fa.ICON_FA_CHEVRON_RIGHT, f"Next {seen.kind}", key):
            self.step(seen.kind, 1)

    def _inspect(self, sim: Simulation) -> Inspection | None:
        """On the simulation's thread, where a rewind may just have taken the agent away."""
        if (selected := self._probed) is None:
            return None
        if selected.row >= len(figures_of(self.city.stepper.moment.snapshot, selected.kind)):
            return None
        return (sim.inspect_car if selected.kind == "car" else sim.inspect_pedestrian)(selected.row)

    def _let_go(self) -> None:
        self._switch_camera(None)
        self.city.selected = None

    def _go_there(self) -> None:
        if selected := self.city.selected:
            figure = figures_of(self.city.snapshot, selected.kind)[selected.row]
            x, y = float(figure["x"]), float(figure["y"])
            self.shell.camera.look_at(x, y, VIEW_DISTANCE_M[selected.kind])

    def _next_camera(self) -> None:
        if self.city.selected is None:
            self.step("car", 1)
        cameras = list(CAMERAS.values())
        self._switch_camera(cameras[(cameras.index(self.camera) + 1) % len(cameras)])

    def _switch_camera(self, camera: str | None) -> None:
        if camera is not None:
            self.shell.camera.land()
        elif self.camera is not None:
            self._go_there()
        self.camera = camera

    def _make_drunk(self) -> None:
        if selected := self.city.selected:
            self.city.make_drunk(*selected)

    def _crash(self) -> None:
        if selected := self.city.selected:
            self.city.ask(lambda sim: getattr(sim, f"crash_{selected.kind}")(selected.row))


def _facts(seen: Inspection) -> None:
    top = imgui.get_cursor_pos_y()
    paragraph(seen.reason, GOLD, LARGE_PX - 1)
    imgui.set_cursor_pos_y(max(imgui.get_cursor_pos_y(), top + REASON_LINES * (LARGE_PX - 1) + 4))
    fact("State", seen.state, TEXT if seen.state == "sober" else ALARM)
    fact("Kind", seen.prefab)
    fact("Tree", seen.tree)
    fact("Speed", f"{seen.speed:.1f} m/s")
    fact("From" if seen.on_street else "At", _place(seen.origin))
    fact("Destination", _place(seen.destination))
    metres = np.hypot(*np.diff(seen.path, axis=0).T).sum()
    fact("Path", f"{metres:,.0f} m" if seen.on_street else "none")

    fact("Sees", seen.sees[0] if seen.sees else "nothing")


def _place(name: str | None) -> str:
    return "none" if name is None else f"cell {name}" if cell_in(name) else name
