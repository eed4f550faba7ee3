"""The draft that is being edited, with undo and redo."""

from alien_city.editing.draft import Draft
from alien_city.undo import UndoStack

MOST_STEPS = 2000


class History(UndoStack[Draft]):
    def __init__(self, draft: Draft) -> None:
        super().__init__(MOST_STEPS)
        self.draft = draft

    def do(self, what: str, draft: Draft, goes_on: bool = False) -> None:
        if draft != self.draft:
            self.note(self.draft, what, goes_on)
            self.draft = draft

    def undo(self) -> None:
        self.draft = self.back_from(self.draft)

    def redo(self) -> None:
        self.draft = self.on_from(self.draft)
