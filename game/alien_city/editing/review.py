"""The problems that take longer to find than an edit may: those of the level as a whole."""

import re
from typing import NamedTuple

from alien_city.editing.session import UNSAVED, Session
from alien_city.editing.sketch import Sketch
from alien_city.errors import InputError
from alien_city.level.problems import Problem
from alien_city.sim.reach import reach_problems

CELL_IN_TEXT = re.compile(r"\[(\d+), (\d+)\]")


class Review(NamedTuple):
    sketch: Sketch
    problems: tuple[Problem, ...]  # errors first


def first_look(sketch: Sketch) -> Review:
    return _review(sketch, [])


def full_review(session: Session, sketch: Sketch) -> Review:
    """Safe on a background thread, while the session goes on."""
    problems = reach_problems(sketch.survey.placements, sketch.draft.usable_settings)
    if not any(problem.is_error for problem in sketch.survey.problems):
        try:
            session.level(sketch.draft)
        except InputError as error:
            problems = [_error(str(error), session.file.source)]
    return _review(sketch, problems)


def _review(sketch: Sketch, more: list[Problem]) -> Review:
    problems = [*sketch.survey.problems, *more]
    return Review(sketch, tuple(sorted(problems, key=lambda problem: not problem.is_error)))


def _error(message: str, source: str) -> Problem:
    text = re.sub(rf"^{re.escape(source)}({re.escape(UNSAVED)})?(, line \d+)?: ", "", message)
    cells = tuple((int(column), int(row)) for column, row in CELL_IN_TEXT.findall(text))
    return Problem(text=text, cells=cells[:1], is_error=True)
