from functools import cache
from textwrap import dedent

import pytest

from alien_city.editing.hand import Hand, Mode
from alien_city.editing.session import Session
from alien_city.level.legend import Legend
from alien_city.level.library import Library
from alien_city.level.opened_file import OpenedFile
from alien_city.level.palette import palette


class Designer(Hand):
    """Holds a tool by its map character, and drags between cells."""

    def uses(self, tool):
        brushes = palette(self.session.legend)
        named = (each for each in brushes if tool in (each.symbol, each.piece.name))
        self.take(tool if isinstance(tool, Mode) else next(named))
        return self

    def drags(self, *cells):
        self.point_at(cells[0])
        self.press()
        for cell in cells[1:]:
            self.point_at(cell)
        self.release()
        return self

    clicks = drags

    @property
    def data(self):
        return self.session.draft.data

    @property
    def content(self):
        return self.session.file.content_with(self.data)

    def has_drawn(self, picture):
        assert self.session.draft.rows == dedent(picture).split()


@pytest.fixture(scope="session")
def designer():
    library = Library.of(None)

    def begin(picture=".", rest="", session=None):
        rows = "".join(f"  {row}\n" for row in dedent(picture).split())
        content = f"format: 1\nmap: |\n{rows}{dedent(rest)}".encode()
        return Designer(session or Session(OpenedFile("test", None, content, library)))

    return begin


@cache
def built_in_legend(driving_side):
    return Legend(Library.of(None), driving_side)


@pytest.fixture(autouse=True)
def built_in_prefabs_are_read_once(monkeypatch):
    def legend(library, side):
        return Legend(library, side) if any(library.own.values()) else built_in_legend(side)

    monkeypatch.setattr("alien_city.editing.session.Legend", legend)


@pytest.fixture(autouse=True)
def own_autosaves(tmp_path, monkeypatch):
    monkeypatch.setattr("alien_city.editing.autosave.user_state_path", lambda *_, **__: tmp_path)
