"""The card over the graph: the selected node's ports, and the selected agent's blackboard."""

from collections.abc import Mapping

from imgui_bundle import ImVec2, ImVec4, imgui

from alien_city.behavior.outline import Box
from alien_city.behavior.values import write_value
from alien_city.ui.theme import ALARM, QUIET, SMALL_PX, TEAL
from alien_city.ui.trees.open_tree import OpenTree
from alien_city.ui.trees.painting import STATUS_COLOURS
from alien_city.ui.widgets import (
    TOOLTIP_WIDTH_PX,
    fact,
    heading,
    labelled,
    literal,
    paragraph,
    write,
)

WIDTH_PX, INSET_PX = 214, 6
CARD_PX = ImVec2(WIDTH_PX + INSET_PX, 230)  # as tall as it usually is
GROUND = ImVec4(0.1, 0.08, 0.24, 0.97)
MOST_KEYS = 200


def describe(box: Box, counts: Mapping[str, int] | None, kind: str) -> None:
    """As a tooltip."""
    write(box.kind_name, TEAL)
    texts = ((box.model.description if box.model else "", QUIET), (box.comment, QUIET))
    for text, colour in (*texts, *((fault, ALARM) for fault in box.faults)):
        if text:
            paragraph(text, colour, SMALL_PX, TOOLTIP_WIDTH_PX)
    for status, colour in STATUS_COLOURS.items():
        if counts and (count := counts[status]):
            write(f"{status}: {count:,} {kind}{'s' * (count != 1)}", colour, SMALL_PX)


class Card:
    def __init__(self) -> None:
        self._typed: tuple[OpenTree, int, str, str] | None = None  # a node's stamp, port and text
        self._is_typing, self._height = False, 0.0

    def lay_out(
        self, tree: OpenTree, corner: tuple[int, int], agent: str, blackboard: Mapping[str, float]
    ) -> None:
        """In a corner of the current window. `agent` names the one that is selected."""
        box, self._is_typing = tree.selection, False
        if box is not None or agent:
            inset = ImVec2(INSET_PX, INSET_PX)
            spare = imgui.get_window_size() - inset * 2 - ImVec2(WIDTH_PX, self._height)
            imgui.set_cursor_pos(inset + ImVec2(spare.x * corner[0], spare.y * corner[1]))
            tallest = ImVec2(WIDTH_PX, imgui.get_window_height() - 2 * INSET_PX)
            imgui.set_next_window_size_constraints(ImVec2(WIDTH_PX, 0), tallest)
            imgui.push_style_color(imgui.Col_.child_bg, GROUND)
            imgui.push_font(None, SMALL_PX)
            flags = imgui.ChildFlags_.auto_resize_y | imgui.ChildFlags_.borders
            imgui.begin_child("card", ImVec2(WIDTH_PX, 0), flags)
            if box is not None:
                self._node(tree, box)
            if agent:
                _blackboard(agent, blackboard)
            self._height = imgui.get_window_height()
            imgui.end_child()
            imgui.pop_font()
            imgui.pop_style_color()
        if self._typed and not self._is_typing:
            (edited, stamp, port, text), self._typed = self._typed, None
            edited.draft.set_port(stamp, port, text)

    def _node(self, tree: OpenTree, box: Box) -> None:
        heading(literal(box.kind_name))
        for text in (box.model.description if box.model else "", box.comment):
            if text:
                paragraph(text, QUIET)
        if box.stamp is None:
            paragraph(f"It is in {box.file}, and can be changed there.", TEAL)
            return
        imgui.push_id(str(box.key))
        self._field(tree, box, "name", "Any words, to tell it from others.")
        ports = {port.name: port for port in box.model.ports} if box.model else {}
        for name, port in ports.items():
            default = "" if port.default is None else write_value(port, port.default)
            keys = ", or a {key}" * (port.holds not in ("entry", "weights"))
            self._field(tree, box, name, f"Takes {port.wanted}{keys}.", default)
        is_call = box.kind_name == "SubTree"
        if is_call:
            self._field(tree, box, "_autoremap", "true shares all keys with this tree.", "false")
        for name in dict.fromkeys([*box.ports, *_keys_in(box)] if is_call else box.ports):
            if name not in ports and not (is_call and name == "_autoremap"):
                tip = "A number, or a {key} of this tree." if is_call else "Clear it to remove it."
                self._field(tree, box, name, tip)
        imgui.pop_id()

    def _field(self, tree: OpenTree, box: Box, port: str, tip: str, hint: str = "") -> None:
        """What is typed is one step to undo, made when the field is left."""
        assert box.stamp is not None
        labelled(port, tip)
        text = box.attributes.get(port, "")
        has_changed, text = imgui.input_text_with_hint(f"##{port}", hint, text)
        if has_changed:
            self._typed = tree, box.stamp, port, text
        self._is_typing |= imgui.is_item_active() and self._typed == (tree, box.stamp, port, text)


def _keys_in(call: Box) -> list[str]:
    """Those that a subtree's own nodes name."""
    boxes, keys = list(call.children), list[str]()
    for box in boxes:
        keys += (
            text.strip("{} ")
            for port, text in box.ports.items()
            if "{" in text or port == "output_key"
        )
        boxes += box.children if box.kind_name != "SubTree" else []
    return [key for key in keys if key.isidentifier() and not key.startswith("_")]


def _blackboard(agent: str, blackboard: Mapping[str, float]) -> None:
    heading(f"{agent}: blackboard")
    for key, value in list(blackboard.items())[:MOST_KEYS]:
        fact(key, f"{value:.6g}")
    if not blackboard:
        write("Its tree has no keys.", QUIET)
