"""The desktop's clipboard, for ImGui's text fields."""

from contextlib import suppress
from typing import Any


class Clipboard:
    """On Linux it takes xclip, xsel or wl-clipboard. Without, it works within the window."""

    def __init__(self) -> None:
        self._text = ""

    def copy(self, _: Any, text: str) -> None:
        import pyperclip

        self._text = text
        with suppress(pyperclip.PyperclipException):
            pyperclip.copy(text)

    def paste(self, _: Any) -> str:
        import pyperclip

        with suppress(pyperclip.PyperclipException, UnicodeError):
            self._text = pyperclip.paste()
        return self._text
