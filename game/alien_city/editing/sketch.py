"""What a draft looks like, and what is wrong with it, in the words of `alien-city check`."""

from bisect import bisect_left
from dataclasses import dataclass

from alien_city.editing.draft import GROUND, Draft
from alien_city.editing.region import Region, minus, plus
from alien_city.level.document import Document
from alien_city.level.legend import Legend
from alien_city.level.level import Placement
from alien_city.level.level_file import CellEntry
from alien_city.level.problems import Problem
from alien_city.level.sides import Cell
from alien_city.level.survey import Survey, survey_map
from alien_city.level.validation import validate

CONTEXT_CELLS = 3  # round a region, to tell what stands in it


@dataclass(frozen=True)
class Sketch:
    """The survey is in the file's cells."""

    draft: Draft
    legend: Legend
    survey: Survey

    @classmethod
    def of(cls, draft: Draft, legend: Legend) -> "Sketch":
        written, blame = draft.data.get("pieces") or (), Document("").error
        entries = [validate(CellEntry, entry, blame) for entry in written]
        return cls(draft, legend, survey_map(draft.rows, entries, legend))

    def at(self, cell: Cell) -> Placement | None:
        placements, wanted = self.survey.placements, self.draft.in_file(cell)[::-1]
        number = bisect_left(placements, wanted, key=lambda each: (each.row, each.column))
        found = placements[number : number + 1]
        return found[0] if found and (found[0].row, found[0].column) == wanted else None

    def cell_of(self, placement: Placement) -> Cell:
        return plus(self.draft.origin, (placement.column, placement.row))

    def cells_of(self, problem: Problem) -> list[Cell]:
        return [plus(self.draft.origin, cell) for cell in problem.cells]


def sketch_round(draft: Draft, legend: Legend, region: Region) -> Sketch:
    """Of a small part, quickly. A one-way street whose arrow lies further off shows as two-way."""
    part, whole = region.widened(CONTEXT_CELLS), draft.region
    (left, top), (right, bottom) = (draft.in_file(corner) for corner in part.corners)
    rows = [
        GROUND * max(left, 0) + row[max(left, 0) : max(right + 1, 0)]
        if top <= number <= bottom
        else GROUND
        for number, row in enumerate(draft.rows)
    ]
    entries = [
        {**fields, "at": minus(cell, whole.corner)}
        for cell, fields in draft.entries.items()
        if part.holds(cell) and whole.holds(cell)
    ]
    picture = "\n".join(row or GROUND for row in rows)
    return Sketch.of(Draft({"map": picture, "pieces": entries}, draft.origin), legend)


def ghosts_of(
    before: Draft, after: Draft, legend: Legend, region: Region
) -> list[tuple[Cell, Placement]]:
    """The pieces that an edit of a region would bring, there and next to it."""
    old, new = (sketch_round(draft, legend, region) for draft in (before, after))
    near = region.widened(1)

    def poses(sketch: Sketch) -> dict[tuple[Cell, str, int], Placement]:
        drawn = sketch.survey.placements + sketch.survey.stand_ins
        return {(sketch.cell_of(each), each.piece.name, each.quarter_turns): each for each in drawn}

    standing = poses(old)
    return [
        (pose[0], each)
        for pose, each in poses(new).items()
        if near.holds(pose[0]) and pose not in standing
    ]
