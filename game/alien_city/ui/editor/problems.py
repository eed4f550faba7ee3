"""The list of problems, each of which leads to its place."""

from imgui_bundle import ImVec2, ImVec4, imgui
from imgui_bundle import icons_fontawesome_6 as fa

from alien_city.editing.hand import Hand
from alien_city.editing.region import Region
from alien_city.editing.review import Review
from alien_city.level.problems import Problem
from alien_city.level.sides import Cell, centre_of
from alien_city.ui.editor.board import Mark
from alien_city.ui.shell import Shell
from alien_city.ui.theme import ALARM, GOLD, GREEN, QUIET, SMALL_PX
from alien_city.ui.widgets import paragraph, write

MOST_LISTED = 50
LOOK_FROM_M = 110.0
ICON_COLUMN_PX = 24


def look_of(problem: Problem) -> tuple[str, ImVec4]:
    if problem.is_error:
        return fa.ICON_FA_CIRCLE_XMARK, ALARM
    return fa.ICON_FA_TRIANGLE_EXCLAMATION, GOLD


def problems_by_cell(review: Review) -> dict[Cell, Problem]:
    """The worst of each cell."""
    cells_of = review.sketch.cells_of
    return {cell: problem for problem in reversed(review.problems) for cell in cells_of(problem)}


def marks_of(by_cell: dict[Cell, Problem]) -> list[Mark]:
    return [(Region(*cell, *cell), look_of(problem)[1]) for cell, problem in by_cell.items()]


def visit(problem: Problem, review: Review, hand: Hand, shell: Shell) -> None:
    for cell in review.sketch.cells_of(problem)[:1]:
        hand.select(Region(*cell, *cell))
        shell.camera.look_at(centre_of(cell).real, centre_of(cell).imag, LOOK_FROM_M)


def lay_out_problems(review: Review, is_complete: bool, hand: Hand, shell: Shell) -> None:
    if not review.problems:
        if is_complete:
            write(f"{fa.ICON_FA_CIRCLE_CHECK}  No problems", GREEN)
        else:
            write(f"{fa.ICON_FA_ELLIPSIS}  Checking", QUIET)
    for number, problem in enumerate(review.problems[:MOST_LISTED]):
        imgui.push_font(None, SMALL_PX)
        width = imgui.get_content_region_avail().x - ICON_COLUMN_PX
        height = imgui.calc_text_size(problem.text, wrap_width=width).y
        corner = imgui.get_cursor_pos()
        if imgui.selectable(f"##Problem {number + 1}", False, size=ImVec2(0, height))[0]:
            visit(problem, review, hand, shell)
        imgui.set_cursor_pos(corner)
        write(*look_of(problem))
        imgui.same_line(corner.x + ICON_COLUMN_PX)
        paragraph(problem.text)
        imgui.pop_font()
    if (more := len(review.problems) - MOST_LISTED) > 0:
        write(f"and {more:,} more", QUIET)
