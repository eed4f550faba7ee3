"""Choosing a file to open or to write, inside the window."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path

from imgui_bundle import ImVec2, imgui
from imgui_bundle import icons_fontawesome_6 as fa

from alien_city.atomic import check_writable, make_folder
from alien_city.errors import InputError
from alien_city.ui.dialogs import Dialog, Dialogs, Question
from alien_city.ui.theme import GOLD, LARGE_PX, QUIET, TEAL
from alien_city.ui.widgets import button, icon_button, literal, paragraph, printable, write

WIDTH_PX = 520
BESIDE_BUTTONS_PX = WIDTH_PX - 112
LIST_HEIGHT_PX = 260


class FileChooser(Dialog):
    """With a `name` it chooses a file to write, and asks before one is replaced."""

    def __init__(
        self,
        dialogs: Dialogs,
        title: str,
        suffixes: Sequence[str],
        then: Callable[[Path], object],
        folder: Path,
        name: str | None = None,
    ) -> None:
        self._dialogs, self._title, self._then = dialogs, title, then
        self._suffixes = tuple(suffixes)
        self._saves, self._name = name is not None, name or ""
        self._folder, self._problem = folder, ""
        self._entries: list[tuple[bool, str]] = []  # whether it is a file, and its name
        self._wants_focus = True
        self._new_folder: str | None = None  # its name, while that is being typed
        self._enter(folder)

    def lay_out(self) -> None:
        write(self._title, TEAL, LARGE_PX)
        self._lay_out_folder()
        self._lay_out_entries()
        if self._wants_focus and not imgui.is_any_mouse_down():
            imgui.set_keyboard_focus_here()
            self._wants_focus = False
        imgui.set_next_item_width(WIDTH_PX)
        flags = imgui.InputTextFlags_.enter_returns_true | imgui.InputTextFlags_.auto_select_all
        hint = f"A name or a path ({', '.join(self._suffixes)})"
        is_entered, self._name = imgui.input_text_with_hint("##File name", hint, self._name, flags)
        if self._problem:
            paragraph(self._problem, GOLD, width=WIDTH_PX)
        has_name = bool(self._name.strip())
        is_clicked = button("Save" if self._saves else "Open", selected=True, enabled=has_name)
        if is_clicked or (is_entered and has_name):
            self._choose(self._name)
        imgui.same_line()
        if button("Cancel"):
            self.cancel()

    def _lay_out_folder(self) -> None:
        if icon_button(fa.ICON_FA_ARROW_UP, "Parent folder"):
            self._enter(self._folder.parent)
        imgui.same_line(0, 0)
        if icon_button(fa.ICON_FA_HOUSE, "Home folder"):
            self._enter(Path.home())
        if self._saves:
            imgui.same_line(0, 0)
            if icon_button(fa.ICON_FA_FOLDER_PLUS, "New folder"):
                self._new_folder = ""
                imgui.set_keyboard_focus_here()
        imgui.same_line()
        if self._new_folder is None:
            imgui.align_text_to_frame_padding()
            paragraph(str(self._folder), QUIET, width=BESIDE_BUTTONS_PX)
        else:
            self._lay_out_new_folder(self._new_folder)

    def _lay_out_new_folder(self, name: str) -> None:
        imgui.set_next_item_width(BESIDE_BUTTONS_PX)
        hint, flags = (
            "Name it, and press Enter",
            imgui.InputTextFlags_.enter_returns_true,
        )
        is_entered, name = imgui.input_text_with_hint("##Folder name", hint, name, flags)
        self._new_folder = None if imgui.is_item_deactivated() else name
        if is_entered:
            self._new_folder, self._wants_focus = None, True
            try:
                make_folder(folder := self._folder / name.strip())
                self._enter(folder)
            except InputError as error:
                self._problem = str(error)

    def _lay_out_entries(self) -> None:
        height = min(LIST_HEIGHT_PX, imgui.get_io().display_size.y / 3)
        imgui.begin_child("files", ImVec2(WIDTH_PX, height), imgui.ChildFlags_.borders)
        entries, clipper = self._entries, imgui.ListClipper()
        clipper.begin(len(entries))
        while clipper.step():
            for number in range(clipper.display_start, clipper.display_end):
                self._lay_out_entry(number, *entries[number])
        if not entries:
            write(f"No {' or '.join(self._suffixes)} file here.", QUIET)
        imgui.end_child()

    def _lay_out_entry(self, number: int, is_file: bool, name: str) -> None:
        label = f"{fa.ICON_FA_FILE if is_file else fa.ICON_FA_FOLDER}  {literal(name)}##{number}"
        flags = imgui.SelectableFlags_.allow_double_click
        flags |= imgui.SelectableFlags_.no_auto_close_popups
        if imgui.selectable(label, is_file and name == self._name, flags)[0]:
            if not is_file:
                self._enter(self._folder / name)
            elif imgui.is_mouse_double_clicked(0):
                self._choose(name)
            else:
                self._name = name

    def _enter(self, folder: Path) -> None:
        try:
            with os.scandir(folder) as found:
                entries = [(not entry.is_dir(), entry.name) for entry in found]
        except OSError as error:
            self._problem = f"Cannot open {folder}: {error.strerror}."
            return
        self._folder, self._problem = Path(os.path.abspath(folder)), ""  # noqa: PTH100 (keeps links)
        self._entries = sorted(
            (entry for entry in entries if self._is_listed(*entry)),
            key=lambda entry: (entry[0], entry[1].casefold()),
        )

    def _is_listed(self, is_file: bool, name: str) -> bool:
        is_wanted = not is_file or name.lower().endswith(self._suffixes)
        return is_wanted and not name.startswith(".") and name == printable(name)

    def _choose(self, typed: str) -> None:
        # The functions of os.path, unlike Path's, take any nonsense without raising.
        path = self._folder / os.path.expanduser(typed.strip().strip("\"'"))  # noqa: PTH111
        path = Path(os.path.normpath(path))
        meant = [f"{path}{suffix}" for suffix in ("", *self._suffixes)]  # as saving adds one
        self._wants_focus = True
        if os.path.isdir(path):  # noqa: PTH112
            self._enter(path)
            self._name = ""
        elif self._saves:
            self._save_to(path)
        elif found := next(filter(os.path.isfile, meant), None):
            self._finish(Path(found))
        else:
            self._problem = f"There is no file {path}."

    def _save_to(self, path: Path) -> None:
        if not path.name.lower().endswith(self._suffixes):
            path = path.with_name(path.name + self._suffixes[0])
        try:
            check_writable(path)
        except InputError as error:
            self._problem = str(error)
            return
        if os.path.lexists(path):
            question = f"{path.name} already exists. Replace it?"
            self._dialogs.open(Question(question, {"Replace": lambda: self._finish(path)}))
        else:
            self._finish(path)

    def _finish(self, path: Path) -> None:
        self.is_done = True
        self._then(path)
