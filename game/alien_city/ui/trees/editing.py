"""The editing commands, as keys and as a node's menu."""

from collections.abc import Sequence
from functools import partial

from imgui_bundle import imgui

from alien_city.ui.keys import Binding
from alien_city.ui.trees.open_tree import OpenTree
from alien_city.ui.trees.palette import PalettePopup

BREAKS = {
    "when an agent reaches it": None,
    "when it starts running": "running",
    "when it starts to succeed": "success",
    "when it starts to fail": "failure",
}


class Editing:
    def __init__(self, tree: OpenTree, palette: PalettePopup) -> None:
        self.tree, self._palette = tree, palette

    def add(self) -> None:
        box = self.tree.selection
        where = f"Add {'to' if box.takes_children else 'after'} {box.label}" if box else "Add"
        self._palette.open(where, self.tree.choices, self.tree.add)

    def _wrap(self) -> None:
        holders = [model for model in self.tree.choices if model.kind in ("Control", "Decorator")]
        self._palette.open("Wrap it in", holders, self.tree.wrap)

    def _swap(self) -> None:
        self._palette.open("Replace it with", self.tree.choices, self.tree.swap)

    def _copy(self) -> None:
        imgui.set_clipboard_text(self.tree.copy())

    def _cut(self) -> None:
        self._copy()
        self.tree.delete()

    def _paste(self) -> None:
        self.tree.paste(imgui.get_clipboard_text() or "")

    def _groups(self) -> list[list[Binding]]:
        """Those with no keys are only in the menu."""
        tree = self.tree
        return [
            [
                Binding("Insert", "add a node", self.add),
                Binding("", "wrap it in a node", self._wrap),
                Binding("", "replace it", self._swap),
                Binding("", "make it a subtree", tree.make_subtree),
            ],
            [
                Binding("Ctrl+X", "cut", self._cut),
                Binding("Ctrl+C", "copy", self._copy),
                Binding("Ctrl+V", "paste", self._paste),
                Binding("Ctrl+D", "duplicate", tree.duplicate),
            ],
            [
                Binding("Alt+Up", "move up", partial(tree.shift, -1), repeats=True),
                Binding("Alt+Down", "move down", partial(tree.shift, 1), repeats=True),
                Binding("", "disconnect", tree.disconnect),
                Binding("Delete", "delete", tree.delete),
                Binding(
                    "Shift+Delete", "delete, but keep its children", partial(tree.delete, True)
                ),
            ],
        ]

    def keys(self) -> Sequence[Binding]:
        draft = self.tree.draft
        return [
            *(binding for group in self._groups() for binding in group if binding.keys),
            Binding("Ctrl+Z", "undo", draft.undo, repeats=True),
            Binding("Ctrl+Y", "redo", draft.redo, repeats=True),
            Binding("Ctrl+Shift+Z", "redo", draft.redo, repeats=True),
            Binding("F9", "breakpoint at the node", self.tree.toggle_breakpoint),
        ]

    def lay_out_menu(self, opens: bool) -> None:
        if opens:
            imgui.open_popup("node")
        if (box := self.tree.selection) is None or not imgui.begin_popup("node"):
            return
        chosen = None
        for group in self._groups():
            for keys, meaning, action, _ in group:
                if imgui.menu_item(meaning.capitalize(), keys, False, box.stamp is not None)[0]:
                    chosen = action
            imgui.separator()
        for words, status in BREAKS.items():
            is_set = self.tree.breakpoints.get(box.key, "none") == status
            if imgui.menu_item(f"Pause {words}", "F9" * (status is None), is_set)[0]:
                chosen = partial(self.tree.toggle_breakpoint, status)
        imgui.end_popup()
        if chosen:
            chosen()
