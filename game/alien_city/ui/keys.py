"""Keys: their names, and what they are bound to."""

import string
from collections.abc import Callable, Iterable
from functools import cache
from typing import NamedTuple

from imgui_bundle import imgui

Key = imgui.Key
# Our name for a key, then Panda3D's and ImGui's.
KEYS: dict[str, tuple[str, Key]] = {
    **{letter.upper(): (letter, getattr(Key, letter)) for letter in string.ascii_lowercase},
    **{digit: (digit, getattr(Key, f"_{digit}")) for digit in string.digits},
    **{f"F{number}": (f"f{number}", getattr(Key, f"f{number}")) for number in range(1, 13)},
    **{
        name.title(): (name, getattr(Key, name))
        for name in ("space", "enter", "tab", "delete", "backspace", "insert", "home", "end")
    },
    **{
        way.title(): (f"arrow_{way}", getattr(Key, f"{way}_arrow"))
        for way in ("left", "right", "up", "down")
    },
    "Esc": ("escape", Key.escape),
    "PageUp": ("page_up", Key.page_up),
    "PageDown": ("page_down", Key.page_down),
    "[": ("[", Key.left_bracket),
    "]": ("]", Key.right_bracket),
    ",": (",", Key.comma),
    ".": (".", Key.period),
    "/": ("/", Key.slash),
    "-": ("-", Key.minus),
    "=": ("=", Key.equal),
    "Ctrl": ("control", Key.mod_ctrl),
    "Shift": ("shift", Key.mod_shift),
    "Alt": ("alt", Key.mod_alt),
    "Super": ("meta", Key.mod_super),
}


class Binding(NamedTuple):
    keys: str  # such as "Ctrl+S". With no action it is only listed, and may be any words.
    meaning: str
    action: Callable[[], object] | None = None
    repeats: bool = False

    @property
    def legible_keys(self) -> str:
        return {".": "Full stop", ",": "Comma"}.get(self.keys, self.keys)


@cache
def _chord(keys: str) -> tuple[int, Key]:
    *modifiers, last = (KEYS[name][1] for name in keys.split("+"))
    return sum(modifier.value for modifier in modifiers), last


def is_typing() -> bool:
    """True while the keyboard belongs to a text field, a menu or a dialog."""
    return imgui.get_io().want_text_input or imgui.is_popup_open("", imgui.PopupFlags_.any_popup)


def is_held(name: str) -> bool:
    return imgui.is_key_down(KEYS[name][1]) and not is_typing()


def obey(bindings: Iterable[Binding]) -> None:
    """Carry out the first binding of each key that has just been pressed."""
    modifiers, obeyed = imgui.get_io().key_mods, set()
    for binding in bindings:
        if binding.action is not None and binding.keys not in obeyed:
            wanted, key = _chord(binding.keys)
            if wanted == modifiers and imgui.is_key_pressed(key, binding.repeats):
                obeyed.add(binding.keys)
                binding.action()
