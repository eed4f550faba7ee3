"""The menu, which leads to the levels, the editor and the labs."""

from itertools import groupby
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, NamedTuple

from imgui_bundle import ImVec2, imgui
from imgui_bundle import icons_fontawesome_6 as fa

from alien_city.ui.theme import LARGE_PX, TEAL
from alien_city.ui.widgets import (
    button,
    heading,
    icon_button,
    menu_item,
    pinned,
    shortened,
    spot,
    write,
)

if TYPE_CHECKING:
    from alien_city.ui.shell import Shell

LONGEST_TITLE = 28


class Place(NamedTuple):
    section: str
    name: str
    icon: str
    activity: str  # "module:name" of what makes it from the shell. Imported only when chosen.


# In the menu's order, with each section's lines together.
PLACES: tuple[Place, ...] = (
    Place("Design", "New level", fa.ICON_FA_PEN_RULER, "alien_city.ui.editor.activity:LevelEditor"),
    Place("Labs", "Steering", fa.ICON_FA_PERSON_WALKING, "alien_city.ui.labs.steering:SteeringLab"),
    Place("Labs", "Signals", fa.ICON_FA_TRAFFIC_LIGHT, "alien_city.ui.labs.signals:SignalLab"),
    Place("Labs", "Path search", fa.ICON_FA_ROUTE, "alien_city.ui.labs.search:SearchLab"),
    Place("Labs", "Snake", fa.ICON_FA_WORM, "alien_city.ui.labs.snake:SnakeLab"),
)


def title_bar(shell: "Shell", title: str, back_to: str | None) -> None:
    with pinned("title", 0, 0, top=0):
        if icon_button(fa.ICON_FA_BARS, "Menu"):
            imgui.open_popup("menu")
        imgui.same_line()
        imgui.set_cursor_pos_y(imgui.get_cursor_pos_y() - 2)
        write(shortened(title, LONGEST_TITLE), TEAL, LARGE_PX)
        if back_to is not None:
            imgui.same_line(0, 14)
            imgui.set_cursor_pos_y(imgui.get_style().window_padding.y)
            if button("Back", fa.ICON_FA_ARROW_LEFT, "Esc", f"Back to {back_to}"):
                shell.back()
        imgui.set_next_window_pos(spot(0, 0))
        imgui.push_style_var(imgui.StyleVar_.item_spacing, ImVec2(24, 8))
        if imgui.begin_popup("menu"):
            _lay_out_menu(shell)
            imgui.end_popup()
        imgui.pop_style_var()


def _lay_out_menu(shell: "Shell") -> None:
    from alien_city.level.library import YAML_SUFFIXES
    from alien_city.level.loading import built_in_levels

    heading("Cities")
    for name in built_in_levels():
        if menu_item(fa.ICON_FA_CITY, name.replace("-", " ").capitalize()):
            _open_city(shell, "open_level", name)
    if menu_item(fa.ICON_FA_FOLDER_OPEN, "Open a level..."):
        shell.choose_file(
            "Open a level", YAML_SUFFIXES, lambda path: _open_city(shell, "open_level", path)
        )
    if menu_item(fa.ICON_FA_CLOCK_ROTATE_LEFT, "Open a saved run..."):
        choose_saved_run(shell)
    for section, places in groupby(PLACES, lambda place: place.section):
        heading(section)
        for place in places:
            if menu_item(place.icon, place.name):
                _open_place(shell, place)
    imgui.separator()
    if menu_item(fa.ICON_FA_CAMERA, "Screenshot", "F12"):
        shell.chrome.take_screenshot()
    if menu_item(fa.ICON_FA_KEYBOARD, "Keys", "F1"):
        shell.chrome.toggle_help()
    if menu_item(fa.ICON_FA_POWER_OFF, "Quit", "Ctrl+Q"):
        shell.quit()


def choose_saved_run(shell: "Shell") -> None:
    shell.choose_file(
        "Open a saved run", (".npz",), lambda path: _open_city(shell, "open_saved_run", path)
    )


def _open_place(shell: "Shell", place: Place) -> None:
    """A lab takes the place of another lab. Anything else waits behind it."""
    ending = shell.activities.stack()
    if place.section == "Labs":
        labs = {each.activity for each in PLACES if each.section == "Labs"}
        ending = [it for it in ending if f"{type(it).__module__}:{type(it).__name__}" in labs]
    shell.activities.open(
        lambda: resolve_name(place.activity)(shell), place.name, ending, compiles=False
    )


def _open_city(shell: "Shell", opener: str, source: str | Path) -> None:
    target = f"alien_city.ui.city.room:{opener}"
    shell.open(lambda _: resolve_name(target)(shell, source), Path(source).stem, compiles=True)
