"""The node graph: panning, zooming, selecting, and dragging nodes and links."""

from collections.abc import Callable

from imgui_bundle import ImVec2, imgui

from alien_city.behavior.drafts import Spot
from alien_city.behavior.outline import Box, Key, Outline
from alien_city.ui.theme import QUIET, SMALL_PX, TEAL
from alien_city.ui.trees.layout import Frame, Layout
from alien_city.ui.trees.open_tree import OpenTree
from alien_city.ui.trees.painting import NOTE_PX, Look, Painter, size_of
from alien_city.ui.widgets import literal

MARGIN_PX = 9.0
ZOOMS = (0.15, 2.5)
FITTED_ZOOMS = (0.7, 1.15)  # a tree that would be smaller is shown from its top
ZOOM_A_NOTCH = 1.12
PIN_PX = 8.0  # the part of a node, at its right, from which a link is drawn
INSIDE = (0.25, 0.75)  # of a node's height: a drop between these goes into it


class Graph:
    """Each frame, `wants_menu` and `wants_palette` say what the user has asked for."""

    def __init__(self, tree: OpenTree) -> None:
        self.tree, self.zoom, self.offset = tree, 1.0, ImVec2(0, 0)
        self.fits = True  # until the user pans or zooms
        self.reveals = False  # the selection is to be brought into sight
        self.wants_menu = self.wants_palette = False
        self._laid_out: tuple[Outline, set[Key], Layout] | None = None
        self._held: Key | None = None
        self._holds_pin = False
        self._origin, self._corner = ImVec2(0, 0), (1, 0)
        self._in_sight: list[tuple[ImVec2, ImVec2]] = []

    @property
    def layout(self) -> Layout:
        outline, folded = self.tree.outline, self.tree.folded
        if self._laid_out is None or self._laid_out[:2] != (outline, folded):
            layout = Layout(outline.tops + outline.loose, size_of, folded)
            self._laid_out = outline, set(folded), layout
        return self._laid_out[2]

    def corners(self, frame: Frame) -> tuple[ImVec2, ImVec2]:
        low = self._origin + ImVec2(frame.left, frame.top) * self.zoom
        high = low + ImVec2(frame.width, frame.height) * self.zoom
        return ImVec2(round(low.x), round(low.y)), ImVec2(round(high.x), round(high.y))

    def lay_out(self, look_of: Callable[[Box], Look], describe: Callable[[Box], None]) -> None:
        """Fills the current window."""
        self.wants_menu = self.wants_palette = False
        self._aim()
        painter, frames = Painter(self.zoom), self.layout.frames
        top, bottom = imgui.get_window_pos().y, imgui.get_window_pos().y + imgui.get_window_height()
        shown, under = [], None
        for frame in frames.values():
            low, high = self.corners(frame)
            start = self._pin(frames[frame.parent]) if frame.parent else low
            if max(high.y, start.y) < top or min(low.y, start.y) > bottom:
                continue
            look = look_of(frame.box)
            if frame.parent:
                painter.link(start, ImVec2(low.x, (low.y + high.y) / 2), look.status, look.is_dim)
            shown.append((frame, low, high, look))
        self._in_sight = [(low, high) for _, low, high, _ in shown]
        for frame, low, high, look in shown:
            painter.node(frame.box, low, high, look)
            if self._take_clicks(frame.box, low, high):
                under = frame
            if self._held is None and imgui.begin_item_tooltip():
                describe(frame.box)
                imgui.end_tooltip()
        self._take_backdrop(under)
        self._drag(painter, under)
        self._annotate(painter)

    def emptiest_corner(self, size: ImVec2) -> tuple[int, int]:
        """Where something of this size hides the least: across and down, each 0 or 1."""
        spare = imgui.get_window_size() - size

        def hidden(corner: tuple[int, int]) -> float:
            start = imgui.get_window_pos() + ImVec2(spare.x * corner[0], spare.y * corner[1])
            end = start + size
            return sum(
                max(min(high.x, end.x) - max(low.x, start.x), 0)
                * max(min(high.y, end.y) - max(low.y, start.y), 0)
                for low, high in self._in_sight
            )

        if not imgui.is_any_item_active():
            self._corner = min((1, 0), (1, 1), (0, 1), (0, 0), key=hidden)
        return self._corner

    def _pin(self, frame: Frame) -> ImVec2:
        low, high = self.corners(frame)
        return ImVec2(high.x, (low.y + high.y) / 2)

    def _aim(self) -> None:
        if self.reveals and self.tree.selected not in self.layout.frames:
            self.tree.folded.clear()
        layout, size = self.layout, imgui.get_window_size()
        room = size - ImVec2(2 * MARGIN_PX, 2 * MARGIN_PX)
        if self.fits:
            zoom = min(room.x / layout.width, room.y / layout.height)
            self.zoom = min(max(zoom, FITTED_ZOOMS[0]), FITTED_ZOOMS[1])
            self.offset = ImVec2(
                MARGIN_PX, MARGIN_PX + max(room.y - layout.height * self.zoom, 0) / 2
            )
        if self.reveals and (frame := layout.frames.get(self.tree.selected or ())):
            centre = ImVec2(frame.left + frame.width / 2, frame.top + frame.height / 2) * self.zoom
            seen = centre + self.offset
            if not (0 < seen.x < size.x and 0 < seen.y < size.y):
                self.fits, self.offset = False, size / 2 - centre
        self.reveals, self._origin = False, imgui.get_window_pos() + self.offset

    def _take_clicks(self, box: Box, low: ImVec2, high: ImVec2) -> bool:
        """Returns whether the pointer is over it."""
        tree, pin = self.tree, PIN_PX * self.zoom * box.takes_children
        imgui.set_cursor_screen_pos(low)
        size = ImVec2(max(high.x - low.x + pin / 2, 1), max(high.y - low.y, 1))
        imgui.invisible_button(f"{literal(box.label)}##{box.key}", size)
        if imgui.is_item_activated():
            tree.selected, self._held = box.key, box.key
            self._holds_pin = pin > 0 and imgui.get_mouse_pos().x > high.x - pin
        if imgui.is_item_hovered() and imgui.is_mouse_double_clicked(0) and box.children:
            tree.folded ^= {box.key}
        if imgui.is_item_hovered() and imgui.is_mouse_released(1):
            imgui.set_window_focus()
            tree.selected, self.wants_menu = box.key, True
        return imgui.is_item_hovered(imgui.HoveredFlags_.allow_when_blocked_by_active_item)

    def _take_backdrop(self, under: Frame | None) -> None:
        """The last item, so that a node over it takes the click first."""
        io, buttons = imgui.get_io(), imgui.ButtonFlags_
        imgui.set_cursor_screen_pos(imgui.get_window_pos())
        flags = buttons.mouse_button_left | buttons.mouse_button_middle
        was_clicked = imgui.invisible_button("##backdrop", imgui.get_window_size(), flags)
        if imgui.is_item_active() and (io.mouse_delta.x or io.mouse_delta.y) and _has_dragged():
            self.fits, self.offset = False, self.offset + io.mouse_delta
        is_asking = under is None and imgui.is_item_hovered() and imgui.is_mouse_released(1)
        if is_asking or (was_clicked and not _has_dragged()):
            self.tree.selected, self.wants_palette = None, is_asking
        if io.mouse_wheel and imgui.is_window_hovered():
            zoom = min(max(self.zoom * ZOOM_A_NOTCH**io.mouse_wheel, ZOOMS[0]), ZOOMS[1])
            self.offset += (io.mouse_pos - self._origin) * (1 - zoom / self.zoom)
            self.fits, self.zoom = False, zoom

    def _drag(self, painter: Painter, under: Frame | None) -> None:
        held, pointer = self.layout.frames.get(self._held or ()), imgui.get_mouse_pos()
        is_dropped = not imgui.is_mouse_down(0)
        if is_dropped:
            self._held = None
        if held is None or held.box.stamp is None:
            return
        if self._holds_pin:
            painter.link(self._pin(held), pointer, "running")
            if is_dropped and under is not None and under is not held:
                self.tree.selected = under.box.key
                self.tree.move(Spot(held.box.stamp))
            elif is_dropped:
                self.wants_palette = True
        elif _has_dragged():
            low, high = self.corners(held)
            spot = self._spot_at(under, painter) if under is not held else None
            corner = pointer + ImVec2(10, 8)
            painter.node(held.box, corner, corner + high - low, Look(is_selected=True))
            if is_dropped and spot is not None:
                self.tree.move(spot)

    def _spot_at(self, under: Frame | None, painter: Painter) -> Spot | None:
        """Where a node would go if it were dropped now, which is marked."""
        outline, teal = self.tree.outline, imgui.get_color_u32(TEAL)
        if under is None or under.box.stamp is None:
            return None if outline.tops or outline.holder is None else Spot(outline.holder)
        low, high = self.corners(under)
        down = (imgui.get_mouse_pos().y - low.y) / (high.y - low.y)
        if under.box.takes_children and (under.parent is None or INSIDE[0] < down < INSIDE[1]):
            painter.draw.add_rect(low, high, teal, rounding=4, thickness=3)
            return Spot(under.box.stamp)
        y = high.y + 1 if down > 0.5 else low.y - 1
        painter.draw.add_line(ImVec2(low.x - 6, y), ImVec2(high.x + 6, y), teal, 3)
        return self.tree.draft.spot_of(under.box.stamp, int(down > 0.5))

    def _annotate(self, painter: Painter) -> None:
        """Name the loose nodes as such, and explain one fault."""
        frames, quiet = self.layout.frames, imgui.get_color_u32(QUIET)
        for box in self.tree.outline.loose:
            if frame := frames.get(box.key):
                at = self.corners(frame)[0] - ImVec2(0, (NOTE_PX + 2) * self.zoom)
                painter.text(at, "not connected", NOTE_PX, quiet)
        faulty = [frame for frame in frames.values() if frame.box.faults]
        selected = [frame for frame in faulty if frame.box.key == self.tree.selected]
        if self._held is None:
            for frame in (selected or faulty)[:1]:
                imgui.push_font(None, SMALL_PX)
                painter.callout(*self.corners(frame), "\n".join(frame.box.faults))
                imgui.pop_font()


def _has_dragged() -> bool:
    """Since the left or the middle button went down, even if it has just come up."""
    return any(imgui.get_mouse_drag_delta(button) != ImVec2(0, 0) for button in (0, 2))
