"""Keeps the sketch, the problems and the lanes in step with the draft."""

from contextlib import suppress

from alien_city.editing.draft import Draft
from alien_city.editing.lanes import LaneLines, lane_lines
from alien_city.editing.review import Review, first_look, full_review
from alien_city.editing.session import Session
from alien_city.editing.sketch import Sketch
from alien_city.errors import InputError
from alien_city.ui.shell import Shell

PAUSE_S = 0.25  # after an edit, before slow work starts: it would hold up the next one


class Reviewer:
    def __init__(self, shell: Shell, session: Session) -> None:
        self._shell, self._session = shell, session
        self._sketches: list[Sketch] = []
        self.review: Review = first_look(self.sketch_of(session.draft))
        self.is_complete = self.shows_lanes = self._is_working = False
        self._lanes: tuple[Sketch, LaneLines | None] | None = None
        self._still_s = PAUSE_S

    @property
    def lanes(self) -> LaneLines | None:
        return self._lanes[1] if self._lanes and self.shows_lanes else None

    def sketch_of(self, draft: Draft) -> Sketch:
        """The last few are kept, so that letting go of a drag costs nothing."""
        legend = self._session.legend
        known = (each for each in self._sketches if each.legend is legend and each.draft is draft)
        sketch = next(known, None) or Sketch.of(draft, legend)
        others = [each for each in self._sketches if each is not sketch]
        self._sketches = [*others[-1:], sketch]
        return sketch

    def catch_up(self, seconds: float, is_busy: bool) -> None:
        sketch = self.sketch_of(self._session.draft)
        if sketch is not self.review.sketch:
            self.review, self.is_complete, self._still_s = first_look(sketch), False, 0
        self._still_s = 0 if is_busy else self._still_s + seconds
        if self._still_s < PAUSE_S or self._is_working:
            return
        if self.shows_lanes and not (self._lanes and self._lanes[0] is sketch):
            self._is_working = True
            self._shell.background(lambda: (sketch, self._lanes_of(sketch)), self._take_lanes)
        elif not self.is_complete:
            self._is_working = True
            self._shell.background(lambda: full_review(self._session, sketch), self._take_review)

    def toggle_lanes(self) -> None:
        self.shows_lanes, self._lanes = not self.shows_lanes, None

    def _lanes_of(self, sketch: Sketch) -> LaneLines | None:
        with suppress(InputError):  # the list of problems says why
            return lane_lines(sketch, self._session.driving_side)
        return None

    def _take_lanes(self, lanes: tuple[Sketch, LaneLines | None]) -> None:
        self._lanes, self._is_working = lanes, False

    def _take_review(self, review: Review) -> None:
        self._is_working = False
        if review.sketch is self.review.sketch:
            self.review, self.is_complete = review, True
