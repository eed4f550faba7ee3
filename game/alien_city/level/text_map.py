"""The map of a level file: its placements and warnings, or its first error with its line."""

from alien_city.level.document import Document
from alien_city.level.legend import Legend
from alien_city.level.level_file import MOST_CELLS_A_SIDE, LevelFile
from alien_city.level.problems import ON_THE_MAP
from alien_city.level.survey import survey_map

MOST_WARNINGS = 20


class TextMap:
    def __init__(self, file: LevelFile, document: Document, legend: Legend) -> None:
        rows, blank_rows_above = map_rows(file.map, document)
        survey = survey_map(rows, file.pieces or (), legend)
        for problem in survey.problems:
            if problem.is_error:
                # Only in a `map: |` block is each row a line of the file.
                is_a_row = problem.key == ON_THE_MAP and ON_THE_MAP in document.blocks
                below = 1 + blank_rows_above + problem.cells[0][1] if is_a_row else 0
                raise document.error(problem.key, problem.text, below)
        self.columns, self.rows, self.placements = survey.columns, survey.rows, survey.placements
        self.warnings = [problem.text for problem in survey.problems]
        if (unlisted := len(self.warnings) - MOST_WARNINGS) > 0:
            self.warnings[MOST_WARNINGS:] = [f"{unlisted} more pieces are only scenery."]


def map_rows(picture: str, document: Document) -> tuple[list[str], int]:
    """The rows from the first drawn one to the last, and how many blank ones came before."""
    if ("map",) in document.folded:
        raise document.error(("map",), "YAML has run the map's rows together. Write `map: |`.")
    lines = picture.rstrip().split("\n")
    blank = next((number for number, line in enumerate(lines) if line.strip()), None)
    if blank is None:
        raise document.error(("map",), "the map is empty. Draw its rows, indented, below `map: |`.")
    rows = [line.rstrip() for line in lines[blank:]]
    columns = max(map(len, rows))
    if max(columns, len(rows)) > MOST_CELLS_A_SIDE:
        raise document.error(
            ("map",),
            f"the map is {columns} x {len(rows)} cells, over the limit of "
            f"{MOST_CELLS_A_SIDE} x {MOST_CELLS_A_SIDE}.",
        )
    return rows, blank
