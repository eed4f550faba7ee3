"""The level editor as an activity of the window."""

import math
import sys
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

from imgui_bundle import imgui

from alien_city.editing.hand import Hand, Mode
from alien_city.editing.review import Review
from alien_city.editing.session import Session, open_or_begin
from alien_city.errors import InputError
from alien_city.level.library import YAML_SUFFIXES
from alien_city.level.opened_file import OpenedFile
from alien_city.level.problems import Problem
from alien_city.level.sides import Cell
from alien_city.sim.trees.python_leaves import Leaves, find_leaves
from alien_city.ui.activity import Activity
from alien_city.ui.editor import guide, playing, pointing, problems
from alien_city.ui.editor.board import Board
from alien_city.ui.editor.commands import bindings, lay_out_toolbar
from alien_city.ui.editor.files import Files
from alien_city.ui.editor.inspector import Inspector
from alien_city.ui.editor.labels import Labels
from alien_city.ui.editor.level_panel import LevelPanel
from alien_city.ui.editor.palette import Palette
from alien_city.ui.editor.plan_dialog import PlanDialog
from alien_city.ui.editor.reviewer import Reviewer
from alien_city.ui.keys import Binding
from alien_city.ui.shell import Shell
from alien_city.ui.theme import MARGIN_PX
from alien_city.ui.widgets import panel, paragraph, spot
from alien_city.view.camera import FIELD_OF_VIEW, Viewpoint
from alien_city.view.sky import Sky
from alien_city.view.views import looking_at

NORTH = math.pi / 2
PITCH, TOP_PITCH = math.radians(-56), math.radians(-89)
SMALLEST_VIEW_M = 190.0
FREE_SHARE = 0.5  # of the window's width, between the panels
PANEL_WIDTH_PX = 310
ABOVE_PROBLEMS = 0.55  # of the window's height, kept clear for the panel above


class LevelEditor(Activity):
    board: Board

    def __init__(
        self, shell: Shell, level: OpenedFile | str | Path | None = None, leaves: Leaves = ()
    ) -> None:
        super().__init__(shell, "Level editor")
        self.session = Session(level if isinstance(level, OpenedFile) else open_or_begin(level))
        self.hand, self.files = Hand(self.session), Files(shell, self.session)
        self.reviewer, self.palette = Reviewer(shell, self.session), Palette(self.session.legend)
        self._leaves = find_leaves(leaves)
        self.save_work = self.files.save
        self.shows_settings = self.has_played = False
        self._inspector = Inspector(self.hand, self._open_plan)
        self._level_panel = LevelPanel(self.hand)
        self._is_beginning = guide.steps_done(self.reviewer.review.sketch, False) < 2
        if self._is_beginning:
            self.hand.take(self.palette.road)
        self._marked: Review | None = None
        self._problem_at: dict[Cell, Problem] = {}

    def stage(self, sky: Sky) -> None:
        self.board, self._marked = Board(sky, self.session), None
        self._preview = pointing.Preview(self.board, self.hand)
        try:
            self.palette.take_portraits(sky)
        except InputError as error:  # a broken mesh must not keep the user out
            self.shell.notices.warn(str(error))

    def first_view(self) -> Viewpoint:
        west, south, east, north = self.session.draft.region.bounds
        across = (east - west) / (FREE_SHARE * self.shell.sky.aspect)
        distance = max(across, north - south, SMALLEST_VIEW_M) / (2 * math.tan(FIELD_OF_VIEW / 2))
        return looking_at(complex(west + east, south + north) / 2, 1.15 * distance, NORTH, PITCH)

    def look_from_above(self) -> None:
        """Or from a slant again, at the same spot."""
        eye, (across, down) = self.shell.camera.viewpoint, self.shell.window.output.size
        here = complex(eye.x, eye.y)
        middle = self.shell.sight.ground_at(across / 2, down / 2)
        middle = here if middle is None else middle
        distance = math.hypot(abs(middle - here), eye.z)
        pitch = PITCH if eye.pitch < (PITCH + TOP_PITCH) / 2 else TOP_PITCH
        self.shell.camera.fly_to(looking_at(middle, distance, NORTH, pitch))

    def key_groups(self) -> Mapping[str, Sequence[Binding]]:
        return bindings(self)

    def unsaved_work(self) -> str | None:
        return f"{self.files.name} has unsaved changes." if self.session.is_changed else None

    def resume(self) -> None:
        if not self.has_played:
            self.shell.background(playing.prepare)

    def suspend(self) -> None:
        self.files.keep_safe()

    def close(self) -> None:
        if sys.exception() is None:
            self.session.close()
        else:  # a fault, or Ctrl+C in the terminal
            self.session.abandon()

    def begin_another(self, level: Path | None = None) -> None:
        self.shell.open(partial(LevelEditor, level=level, leaves=self._leaves), "the editor")

    def open_another(self) -> None:
        self.shell.choose_file("Edit a level", YAML_SUFFIXES, self.begin_another)

    def play(self) -> None:
        if not self._is_sound("you play"):
            return
        self.has_played, self.hand.drag = True, None
        make = partial(
            playing.PlayTest,
            session=self.session,
            viewpoint=self.shell.camera.viewpoint,
            leaves=self._leaves,
        )
        self.shell.open(make, self.files.name, over=True, compiles=True)

    def _open_plan(self, cell: Cell) -> None:
        if self._is_sound("you open a plan"):
            self.shell.dialogs.open(PlanDialog(self.shell, self.session, cell))

    def _is_sound(self, before: str) -> bool:
        """If not, go to the first error."""
        review = self.reviewer.review
        if review.problems and (problem := review.problems[0]).is_error:
            problems.visit(problem, review, self.hand, self.shell)
            self.shell.notices.tell(f"Mend this before {before}: {problem.text}")
            return False
        return True

    def frame(self, seconds: float) -> None:
        self.title = self.files.name + (" *" if self.session.is_changed else "")
        for part in self._take_input, partial(self._draw, seconds):
            try:
                part()
            except InputError as error:  # which must not blank the panels
                self.shell.notices.warn(str(error))

        self._lay_out_panels()

    def _take_input(self) -> None:
        if self.shell.pointer.pressed or self.shell.pointer.right_clicked:
            self._inspector.finish_typing()
            self._level_panel.finish_typing()
        pointing.follow(self.shell.pointer, self.hand)

    def _draw(self, seconds: float) -> None:
        self.files.frame(seconds)
        if self.palette.legend is not self.session.legend:
            self.palette = Palette(self.session.legend)
            if self.hand.tool not in (*Mode, *self.palette.brushes):
                self.hand.take(Mode.SELECT)
            self.shell.restage()
        self.reviewer.catch_up(
            seconds, is_busy=bool(self.hand.drag or self.shell.dialogs.unanswered())
        )
        self.board.show(self.reviewer.sketch_of(pointing.draft_to_show(self.hand)))
        self.shell.camera.bounds = self.board.clearing.bounds
        self.board.show_lanes(self.reviewer.lanes)
        self._preview.show()
        if (review := self.reviewer.review) is not self._marked:
            self._marked, self._problem_at = review, problems.problems_by_cell(review)
            self.board.problems.show(problems.marks_of(self._problem_at))
            self._labels = Labels(review)
        self._labels.draw(self.shell)
        cell = None if self.hand.drag else self.hand.cell
        if cell in self._problem_at and imgui.begin_tooltip():
            paragraph(self._problem_at[cell].text, width=PANEL_WIDTH_PX)
            imgui.end_tooltip()

    def _lay_out_panels(self) -> None:
        review, size = self.reviewer.review, (PANEL_WIDTH_PX, 0)
        lay_out_toolbar(self)
        self.palette.lay_out(self.hand, self.shell.pictures)
        guide.lay_out_hint(self.hand)
        clear_px = ABOVE_PROBLEMS * imgui.get_io().display_size.y
        with panel("Problems", 1, 1, size, held_at=spot(1, 1), foot_px=clear_px):
            problems.lay_out_problems(review, self.reviewer.is_complete, self.hand, self.shell)
            foot_px = imgui.get_window_height() + MARGIN_PX
        if self.shell.pointer.released and self.hand.selection:
            self.shows_settings = False
        if self.shows_settings:
            with panel("Level settings", 1, 0, size, True, foot_px=foot_px) as self.shows_settings:
                self._level_panel.lay_out()
        elif self.hand.selection:
            with panel("Selection", 1, 0, size, foot_px=foot_px):
                sketch = self.reviewer.sketch_of(self.session.draft)
                self._inspector.lay_out(self.hand.selection, sketch, self.palette.brushes)
        elif self._is_beginning and (done := guide.steps_done(review.sketch, self.has_played)) < 3:
            with panel("Your first town", 1, 0, size, closable=True) as self._is_beginning:
                guide.lay_out_steps(done)
