"""The rows above and below the graph."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from imgui_bundle import icons_fontawesome_6 as fa
from imgui_bundle import imgui

from alien_city.errors import InputError
from alien_city.level.library import TREES
from alien_city.sim.trees.grove import Grove
from alien_city.ui.theme import ALARM, GOLD, QUIET, SMALL_PX
from alien_city.ui.trees.open_tree import OpenTree
from alien_city.ui.trees.painting import STATUS_COLOURS
from alien_city.ui.trees.watching import Reading, TreeName
from alien_city.ui.widgets import button, heading, icon_button, literal, shortened, tooltip, write

if TYPE_CHECKING:
    from alien_city.ui.trees.tool import TreeTool

CHOOSER_PX = 265
SHARES = (0.1, 0.25, 0.5)


def _label(name: TreeName, reading: Reading) -> str:
    users = reading.users.get(name, 0)
    return f"{literal(name[1])}: {users:,} {name[0]}{'s' * (users != 1)}"


def _suits(grove: Grove, name: str) -> bool:
    try:
        grove.with_trees([name], {})
    except InputError:
        return False
    return True


class Toolbar:
    def __init__(self, tool: "TreeTool") -> None:
        self._tool = tool
        self._spare: list[TreeName] = []  # in the level's folders, but not yet in the run

    def lay_out(self, tree: OpenTree, reading: Reading) -> None:
        tool, draft = self._tool, tree.draft
        self._choose(tree, reading)
        icons = (
            (fa.ICON_FA_PLUS, "Add a node", "Insert", True, tool.editing.add),
            (fa.ICON_FA_ROTATE_LEFT, "Undo", "Ctrl+Z", draft.can_undo, draft.undo),
            (fa.ICON_FA_ROTATE_RIGHT, "Redo", "Ctrl+Y", draft.can_redo, draft.redo),
            (fa.ICON_FA_EXPAND, "Fit the graph", "", True, tool.fit),
            (fa.ICON_FA_ELLIPSIS, "More", "", True, partial(imgui.open_popup, "more")),
        )
        for icon, name, key, is_enabled, action in icons:
            imgui.same_line(0, 3)
            if icon_button(icon, name, key, enabled=is_enabled):
                action()
        imgui.same_line()
        tip = "Make the running city use this tree."
        if button("Apply", fa.ICON_FA_CHECK, "Ctrl+Enter", tip, selected=not tree.is_applied):
            tool.apply()
        imgui.same_line()
        if button("Save", fa.ICON_FA_FLOPPY_DISK, "Ctrl+S", "Save it as XML, and apply it."):
            tool.storing.save()
        self._more(tree, reading)

    def _choose(self, tree: OpenTree, reading: Reading) -> None:
        imgui.set_next_item_width(CHOOSER_PX)
        if not imgui.begin_combo("##Tree", _label((tree.kind, tree.name), reading)):
            return
        if imgui.is_window_appearing():
            self._spare = [
                (kind, name)
                for kind, grove in reading.groves.items()
                for name in grove.library.files(TREES)
                if name not in grove.names and _suits(grove, name)
            ]
        for name in sorted({*reading.users, *self._spare, *self._tool.graphs}):
            if imgui.selectable(_label(name, reading), name == (tree.kind, tree.name))[0]:
                self._tool.show(name)
        imgui.end_combo()

    def _more(self, tree: OpenTree, reading: Reading) -> None:
        if not imgui.begin_popup("more"):
            return
        tool, agent = self._tool, reading.agent
        files: dict[str, Callable[[], object]] = {
            "Open a file": partial(tool.storing.choose_file, tool.open_file),
            "Save as": tool.storing.save_as,
            "Remove all breakpoints": tree.breakpoints.clear,
        }
        gifts = {
            f"{share:.0%} of the {tree.kind}s": partial(tool.give, None, share) for share in SHARES
        }
        gifts[f"All {tree.kind}s"] = partial(tool.give, None, 1)
        if agent and agent[0] == tree.kind:
            gifts[f"{tree.kind.title()} {agent[1]}"] = partial(tool.give, [agent[1]], 1)
        chosen = [action for words, action in files.items() if imgui.menu_item_simple(words)]
        heading("Give this tree to")
        chosen += [action for words, action in gifts.items() if imgui.menu_item_simple(words)]
        imgui.end_popup()
        for action in chosen:
            action()


def lay_out_foot(tree: OpenTree, reading: Reading) -> None:
    """How the draft stands, and what the colours mean."""
    outline = tree.outline
    if outline.faults:
        count, elsewhere = len(outline.faults), outline.other_faults
        words = f"{count} fault{'s' * (count != 1)}. The last good tree keeps running."
        write(shortened(str(elsewhere[0]), 90) if elsewhere else words, ALARM, SMALL_PX)
        tooltip("\n".join(map(str, outline.faults[:10])))
        return
    if not reading.users.get((tree.kind, tree.name)):
        write(
            f"No {tree.kind} has this tree. Give it to some under {fa.ICON_FA_ELLIPSIS} above.",
            GOLD,
            SMALL_PX,
        )
        return
    if not tree.is_applied:
        write("Changed, and not yet applied.", GOLD, SMALL_PX)
    elif not any(map(any, reading.counts.values())):
        write(f"No {tree.kind} has ticked it yet. Start the city, or take a step.", QUIET, SMALL_PX)
        return
    elif reading.statuses is None:
        write(f"Select a {tree.kind} to see its way through.", QUIET, SMALL_PX)
    else:
        write("Applied." if tree.is_saved else "Applied, and not yet saved.", QUIET, SMALL_PX)
    imgui.same_line(imgui.get_window_width() - 222)
    for status in ("running", "success", "failure"):
        write(f"{fa.ICON_FA_SQUARE} {status}", STATUS_COLOURS[status], SMALL_PX)
        imgui.same_line()
    imgui.new_line()
