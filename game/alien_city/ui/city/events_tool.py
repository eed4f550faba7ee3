"""The feed of accidents, offences and drunks, from which to fly there and see it again."""

from typing import TYPE_CHECKING

from imgui_bundle import ImVec2, imgui
from imgui_bundle import icons_fontawesome_6 as fa

from alien_city.ui.city.bars import clock
from alien_city.ui.city.inspector import Selection
from alien_city.ui.city.journal import SORTS, Happening
from alien_city.ui.city.tool import Tool
from alien_city.ui.theme import GOLD, QUIET, SMALL_PX, TEAL, rgb
from alien_city.ui.widgets import ICON_BUTTON_PX, choice, icon_button, paragraph, write
from alien_city.view.marks import Lines, circle, path_segments
from alien_city.view.scene import Scene

if TYPE_CHECKING:
    from alien_city.ui.city.room import CityRoom

REPLAYED_S = 10.0
MARKED_S = 5.0  # after it has happened again
MARK_RADIUS_M = 5.0
VIEW_DISTANCE_M = 38.0
DEEDS = {
    "red_light_run": "ran a red light",
    "stop_sign_run": "ran a stop sign",
    "car_drunk": "got drunk",
    "pedestrian_drunk": "got drunk",
}


def in_words(event: Happening) -> str:
    who = " and ".join(f"{kind} {row}" for kind, row in event.parties).capitalize()
    return f"{who} {DEEDS.get(event.kind, 'collided' if len(event.parties) > 1 else 'crashed')}"


class EventsTool(Tool):
    def __init__(self, city: "CityRoom") -> None:
        super().__init__(city)
        self._sort = next(iter(SORTS))
        self._listed: list[Happening] = []
        self._marked: Happening | None = None
        self._is_replaying = False

    def stage(self, scene: Scene) -> None:
        self._ring = Lines(scene.sky, on_top=True)
        self._mark(None)

    def restarted(self) -> None:
        self._mark(None)

    def frame(self, seconds: float) -> None:
        if self._marked is not None:
            is_over = self.city.snapshot.time > self._marked.time + MARKED_S
            if is_over if self._is_replaying else not self.is_open:
                self._mark(None)

    def lay_out(self) -> None:
        sort, self._sort = self._sort, choice("Sort", list(SORTS), self._sort)
        self._lay_out_status()
        imgui.begin_child("feed")
        # The list holds still under a pointer that has come to click on it.
        latest, now = self.city.journal.events[self._sort], self.city.snapshot.time
        is_pointed_at = imgui.is_window_hovered(
            imgui.HoveredFlags_.allow_when_blocked_by_active_item
        )
        if not (
            is_pointed_at and sort == self._sort and self._listed and self._listed[-1].time <= now
        ):
            self._listed = latest
        if not self._listed:
            write("None yet.", QUIET)
        clipper = imgui.ListClipper()
        clipper.begin(len(self._listed))
        while clipper.step():
            for number in range(clipper.display_start, clipper.display_end):
                self._lay_out_event(self._listed[-1 - number])
        imgui.end_child()

    def _lay_out_status(self) -> None:
        event = self._marked
        if event and self._is_replaying and (left := event.time - self.city.snapshot.time) > 0:
            write(
                f"{fa.ICON_FA_CLOCK_ROTATE_LEFT}  Again in {left:.0f} s: {in_words(event)}",
                GOLD,
                SMALL_PX,
            )
        else:
            hint = f"Click one to fly there. {fa.ICON_FA_CLOCK_ROTATE_LEFT} shows it again."
            paragraph(hint, QUIET, SMALL_PX)

    def _lay_out_event(self, event: Happening) -> None:
        imgui.push_id(str(event.number))
        imgui.align_text_to_frame_padding()
        write(clock(event.time), TEAL)
        imgui.same_line(56)
        width = (
            imgui.get_content_region_avail().x - ICON_BUTTON_PX.x - imgui.get_style().item_spacing.x
        )
        if imgui.selectable(in_words(event), event == self._marked, 0, ImVec2(width, 0))[0]:
            self._go_to(event)
        imgui.same_line()
        if icon_button(fa.ICON_FA_CLOCK_ROTATE_LEFT, "Rewind to ten seconds before"):
            self.city.rewind(event.time - REPLAYED_S, lambda: self._replay(event))
        imgui.pop_id()

    def _go_to(self, event: Happening) -> None:
        self._mark(event)
        self.city.inspector.follow(None)
        self.shell.camera.look_at(event.position.real, event.position.imag, VIEW_DISTANCE_M)

    def _replay(self, event: Happening) -> None:
        self._go_to(event)
        self._is_replaying = True
        self.city.selected = Selection(*event.parties[0])
        self.city.stepper.speed = min(self.city.stepper.speed, 1)
        self.city.stepper.start()

    def _mark(self, event: Happening | None) -> None:
        self._marked, self._is_replaying = event, False
        self._ring.visible = event is not None
        if event is not None:
            ring = path_segments(circle(event.position, MARK_RADIUS_M, 48), closed=True)
            self._ring.show(*ring, rgb(GOLD), width_px=2.5)
