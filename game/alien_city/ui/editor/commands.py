"""The editor's toolbar and keys."""

from functools import partial
from typing import TYPE_CHECKING

from imgui_bundle import icons_fontawesome_6 as fa
from imgui_bundle import imgui

from alien_city.level.sides import STEP
from alien_city.ui.editor.palette import MODES, SHORTCUTS
from alien_city.ui.keys import Binding
from alien_city.ui.widgets import button, icon_button, pinned

if TYPE_CHECKING:
    from alien_city.ui.editor.activity import LevelEditor

PLAY_KEY = "F5"
GROUP_GAP_PX = 18
ARROW_KEYS = {
    "Up": STEP["north"],
    "Down": STEP["south"],
    "Left": STEP["west"],
    "Right": STEP["east"],
}


def lay_out_toolbar(editor: "LevelEditor") -> None:
    history, hand = editor.session.history, editor.hand
    with pinned("toolbar", 1, 0, top=0):
        for icon, name, key, action in (
            (fa.ICON_FA_FILE, "New level", "Ctrl+N", editor.begin_another),
            (fa.ICON_FA_FOLDER_OPEN, "Open", "Ctrl+O", editor.open_another),
            (fa.ICON_FA_FLOPPY_DISK, "Save", "Ctrl+S", editor.files.save),
            (fa.ICON_FA_FILE_EXPORT, "Save as", "Ctrl+Shift+S", editor.files.save_as),
        ):
            if icon_button(icon, name, key):
                action()
            imgui.same_line()
        imgui.same_line(0, GROUP_GAP_PX)
        for icon, verb, key, action, steps in (
            (fa.ICON_FA_ARROW_ROTATE_LEFT, "Undo", "Ctrl+Z", hand.undo, history.done),
            (fa.ICON_FA_ARROW_ROTATE_RIGHT, "Redo", "Ctrl+Y", hand.redo, history.undone),
        ):
            name = f"{verb} {steps[-1].what}" if steps else verb
            if icon_button(icon, name, key, enabled=bool(steps)):
                action()
            imgui.same_line()
        imgui.same_line(0, GROUP_GAP_PX)
        if icon_button(fa.ICON_FA_MAP, "View from above", "T"):
            editor.look_from_above()
        imgui.same_line()
        tip = "Show lanes in teal and one-way links in gold"
        if button("Lanes", fa.ICON_FA_ROUTE, "L", tip, selected=editor.reviewer.shows_lanes):
            editor.reviewer.toggle_lanes()
        imgui.same_line()
        if button("Settings", fa.ICON_FA_SLIDERS, selected=editor.shows_settings):
            editor.shows_settings = not editor.shows_settings
        imgui.same_line(0, GROUP_GAP_PX)
        if button("Play", fa.ICON_FA_PLAY, PLAY_KEY, "Play the level as it is now", selected=True):
            editor.play()


def bindings(editor: "LevelEditor") -> dict[str, list[Binding]]:
    """One with no meaning is left out of the list of keys."""
    hand, files, brushes = editor.hand, editor.files, editor.palette.brushes
    tools = [
        Binding(PLAY_KEY, "play, and come back", editor.play),
        Binding("1 to 0", "a piece of the palette"),
        *(
            Binding(key, "", partial(hand.take, each))
            for key, each in zip(SHORTCUTS, brushes, strict=False)
        ),
        *(Binding(key, name.lower(), partial(hand.take, mode)) for mode, name, _, key, _ in MODES),
        Binding("Right click", "inspect a piece"),
        Binding("R", "turn right", hand.turn),
        Binding("Shift+R", "turn left", partial(hand.turn, clockwise=False)),
        Binding("Delete", "erase", hand.delete),
        Binding("Backspace", "", hand.delete),
        Binding("Esc", "drop the drag, tool or selection", hand.let_go),
    ]
    edits = [
        Binding("Ctrl+Z", "undo", hand.undo, repeats=True),
        Binding("Ctrl+Y", "redo", hand.redo, repeats=True),
        Binding("Ctrl+Shift+Z", "", hand.redo, repeats=True),
        Binding("Ctrl+A", "select all", lambda: hand.select(editor.session.draft.region)),
        Binding("Ctrl+C", "copy", hand.copy),
        Binding("Ctrl+X", "cut", hand.cut),
        Binding("Ctrl+V", "paste", hand.paste),
        Binding("Ctrl+arrows", "move the selection"),
        *(
            Binding(f"Ctrl+{key}", "", partial(hand.nudge, step), repeats=True)
            for key, step in ARROW_KEYS.items()
        ),
    ]
    level = [
        Binding("L", "lanes and links", editor.reviewer.toggle_lanes),
        Binding("T", "view from above", editor.look_from_above),
        Binding("Ctrl+S", "save", files.save),
        Binding("Ctrl+Shift+S", "save as", files.save_as),
        Binding("Ctrl+O", "open", editor.open_another),
        Binding("Ctrl+N", "new level", editor.begin_another),
    ]
    return {"Tools": tools, "Edits": edits, "The level": level}
