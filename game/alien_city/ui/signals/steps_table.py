"""The table in which a cycle's steps are edited."""

from collections.abc import Mapping, Sequence

from imgui_bundle import ImVec2, ImVec4, imgui
from imgui_bundle import icons_fontawesome_6 as fa

from alien_city.errors import InputError
from alien_city.level.plans import MOST_STEPS, STOP
from alien_city.sim.signals.rulebook import PlanFault
from alien_city.ui.signals.colours import colour_of
from alien_city.ui.signals.draft import Draft, Row
from alien_city.ui.theme import ALARM, GOLD, QUIET, SELECTED, SMALL_PX, TEAL
from alien_city.ui.widgets import button, paragraph, tooltip, write

NUMBER_PX, FIELD_PX, ARROW_PX, DELETE_PX, GAP_PX = 20, 54, 22, 56, 4
ROW_PADDING = ImVec2(6, 3)
FAULTY = ImVec4(0.55, 0.14, 0.24, 0.9)
STEP_PAYLOAD = "step"


class StepsTable:
    """`arms` gives the title of each arm's column. `blank` stands for no signal chosen."""

    def __init__(
        self, arms: Mapping[str, str], signals: Sequence[str], blank: tuple[str, ...] = ()
    ) -> None:
        self._arms, self._signals, self._blank = arms, signals, blank
        self._shows_the_end = False

    def lay_out(
        self, draft: Draft, fault: InputError | None, current: int | None, most_px: float
    ) -> None:
        """The fault is explained under its step. `current` is the step that is showing."""
        imgui.push_style_var(imgui.StyleVar_.frame_padding, ROW_PADDING)
        imgui.push_style_var(imgui.StyleVar_.item_spacing, ImVec2(GAP_PX, GAP_PX))
        others = NUMBER_PX + 2 * FIELD_PX + 2 * ARROW_PX + DELETE_PX + 5 * GAP_PX
        room = imgui.get_content_region_avail().x - others - imgui.get_style().scrollbar_size
        arm_px = max(room / len(self._arms) - GAP_PX, FIELD_PX)
        self._titles(arm_px)
        imgui.set_next_window_size_constraints(ImVec2(0, 0), ImVec2(imgui.FLT_MAX, most_px))
        imgui.begin_child("steps", ImVec2(0, 0), imgui.ChildFlags_.auto_resize_y)
        at_fault = fault.step if isinstance(fault, PlanFault) else None
        for number, row in enumerate(list(draft.rows)):
            imgui.push_id(number)
            typing_fault = row.fault()
            self._number(draft, number, number == current)
            self._fields(row, arm_px)
            self._buttons(draft, number)
            if typing_fault or number == at_fault:
                imgui.set_cursor_pos_x(NUMBER_PX + GAP_PX)
                paragraph(typing_fault or reason_of(fault), ALARM, SMALL_PX)
            imgui.pop_id()
        if self._shows_the_end:
            imgui.set_scroll_here_y(1)
            self._shows_the_end = False
        imgui.end_child()
        imgui.pop_style_var(2)
        if fault is not None and at_fault is None:
            paragraph(reason_of(fault), ALARM, SMALL_PX)

    def add_and_commit(self, draft: Draft, is_changed: bool) -> bool:
        """The two buttons. Returns whether the user wants to commit."""
        if button("Add Step", fa.ICON_FA_CIRCLE_PLUS, enabled=len(draft.rows) < MOST_STEPS):
            draft.add(dict.fromkeys(self._arms, self._blank))
            self._shows_the_end = True
        imgui.same_line()
        return button("Commit Steps", fa.ICON_FA_CHECK, selected=is_changed)

    def _titles(self, arm_px: float) -> None:
        x = imgui.get_cursor_pos_x() + NUMBER_PX + GAP_PX
        columns = [(title, arm_px) for title in self._arms.values()]
        for title, width in (*columns, ("Seconds", FIELD_PX), ("Blink", FIELD_PX)):
            imgui.set_cursor_pos_x(x)
            write(title, QUIET, SMALL_PX)
            imgui.same_line()
            x += width + GAP_PX
        tooltip("The lamps that go out after the step blink for its last so many seconds.")
        imgui.new_line()

    def _number(self, draft: Draft, number: int, is_current: bool) -> None:
        """It is also the handle by which a step is dragged."""
        imgui.push_style_color(imgui.Col_.button, SELECTED if is_current else ImVec4())
        imgui.push_style_var(imgui.StyleVar_.frame_padding, ImVec2(0, ROW_PADDING.y))
        imgui.button(f"{number + 1}##step {number + 1}", ImVec2(NUMBER_PX, 0))
        imgui.pop_style_var()
        imgui.pop_style_color()
        if imgui.begin_drag_drop_source():
            imgui.set_drag_drop_payload_py_id(STEP_PAYLOAD, number)
            write(f"Step {number + 1}", TEAL)
            imgui.end_drag_drop_source()
        if imgui.begin_drag_drop_target():
            if payload := imgui.accept_drag_drop_payload_py_id(STEP_PAYLOAD):
                draft.move(payload.data_id, number)
            imgui.end_drag_drop_target()

    def _fields(self, row: Row, arm_px: float) -> None:
        for arm, title in self._arms.items():
            imgui.same_line()
            imgui.set_next_item_width(arm_px)
            row.arms[arm] = self._drop_down(title, row.arms.get(arm, ()))
        row.seconds = _field("Seconds", row.seconds, row.fault_of_seconds())
        row.blink = _field("Blink", row.blink, row.fault_of_blink())

    def _drop_down(self, title: str, chosen: tuple[str, ...]) -> tuple[str, ...]:
        """A click on a name picks it alone, and the boxes pick several."""
        shown = chosen or (STOP,)
        imgui.push_style_color(imgui.Col_.text, colour_of(shown[-1]))
        is_open = imgui.begin_combo(f"##{title}", " + ".join(shown), imgui.ComboFlags_.height_large)
        imgui.pop_style_color()
        if not is_open:
            tooltip(" + ".join(shown) if len(shown) > 1 else "")
            return chosen
        for signal in self._signals:
            if imgui.checkbox(f"##also {signal}", signal in shown)[0]:
                toggled = set(chosen) ^ {signal}
                chosen = tuple(name for name in self._signals if name in toggled) or self._blank
            imgui.same_line()
            imgui.push_style_color(imgui.Col_.text, colour_of(signal))
            if imgui.selectable(f"{signal}##only {signal}", False)[0]:
                chosen = self._blank if signal == STOP else (signal,)
            imgui.pop_style_color()
        imgui.end_combo()
        return chosen

    def _buttons(self, draft: Draft, number: int) -> None:
        imgui.push_style_var(imgui.StyleVar_.frame_padding, ImVec2(0, ROW_PADDING.y))
        for icon, name, to in (
            (fa.ICON_FA_ARROW_UP, "Move up", number - 1),
            (fa.ICON_FA_ARROW_DOWN, "Move down", number + 1),
        ):
            imgui.same_line()
            if button(
                f"{icon}##{name}", tip=name, width=ARROW_PX, enabled=0 <= to < len(draft.rows)
            ):
                draft.move(number, to)
        imgui.same_line()
        if button("Delete", width=DELETE_PX):
            del draft.rows[number]
        imgui.pop_style_var()


def _field(name: str, text: str, fault: str | None) -> str:
    imgui.same_line()
    imgui.set_next_item_width(FIELD_PX)
    usual = imgui.get_style_color_vec4(imgui.Col_.frame_bg)
    imgui.push_style_color(imgui.Col_.frame_bg, FAULTY if fault else usual)
    _, typed = imgui.input_text(f"##{name}", text, imgui.InputTextFlags_.auto_select_all)
    imgui.pop_style_color()
    return typed


def reason_of(fault: InputError | None) -> str:
    reason = fault.reason if isinstance(fault, PlanFault) else str(fault)
    return reason[:1].upper() + reason[1:]


def say_where_it_stands(fault: InputError | None, is_changed: bool, was_refused: bool) -> None:
    """Beside the buttons."""
    imgui.same_line()
    imgui.align_text_to_frame_padding()
    if fault is not None and was_refused:
        step = fault.step if isinstance(fault, PlanFault) else None
        where = "" if step is None else f" (step {step + 1})"
        paragraph(f"Refused{where}. The old plan keeps running.", ALARM, SMALL_PX)
    else:
        write("Not committed yet." if is_changed else "", GOLD, SMALL_PX)
