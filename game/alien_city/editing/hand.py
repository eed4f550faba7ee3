"""The pointer's work on a session: the tool that it holds, its drags, and its selection."""

from dataclasses import dataclass, replace
from enum import Enum
from typing import NamedTuple

from alien_city.editing.clips import Clip, put_down, turned_in_place
from alien_city.editing.draft import Draft
from alien_city.editing.region import Region, minus, plus
from alien_city.editing.roads import erased, route
from alien_city.editing.session import Session
from alien_city.editing.strokes import brush_for, label_of, painted, with_spawn_point_switched
from alien_city.errors import InputError
from alien_city.level.level_file import MOST_CELLS_A_SIDE
from alien_city.level.palette import Brush
from alien_city.level.prefabs import Side
from alien_city.level.sides import CLOCKWISE, Cell


class Mode(Enum):
    SELECT = "select"
    ERASE = "erase"
    PICK = "pick"
    PASTE = "paste"
    CAR_SPAWNS = "car_spawn_points"
    PEDESTRIAN_SPAWNS = "pedestrian_spawn_points"


@dataclass(frozen=True)
class Drag:
    start: Cell
    is_across_first: bool = True
    carried: Clip | None = None  # a selection that is being moved
    grip: Cell = (0, 0)  # the cell of it that the pointer holds


class Outcome(NamedTuple):
    """What letting go would do."""

    what: str
    draft: Draft
    cells: list[Cell]  # that it spans
    refusal: str = ""


class Hand:
    def __init__(self, session: Session, tool: Brush | Mode = Mode.SELECT) -> None:
        self.session, self.tool = session, tool
        self.facing: Side | None = None  # None lets a piece turn to fit
        self.cell: Cell | None = None
        self.drag: Drag | None = None
        self.selection: Region | None = None
        self.clipboard: Clip | None = None
        self._foreseen: tuple[object, Outcome | None] = (None, None)

    def take(self, tool: Brush | Mode) -> None:
        self.tool, self.facing, self.drag = tool, None, None
        if tool != Mode.SELECT:
            self.selection = None

    def point_at(self, cell: Cell | None) -> None:
        """None is off the ground, where a drag keeps its last cell."""
        if cell is not None:  # the horizon is a long way off
            reach = self.session.draft.region.widened(MOST_CELLS_A_SIDE)
            cell = cell if reach.holds(cell) else None
        if self.drag and cell is not None and self.cell == self.drag.start:
            across, down = minus(cell, self.drag.start)
            self.drag = replace(self.drag, is_across_first=abs(across) >= abs(down))
        if cell is not None or not self.drag:
            self.cell = cell

    def press(self) -> None:
        if self.cell is None:
            return
        self.drag, selection = Drag(self.cell), self.selection
        if self.tool == Mode.SELECT and selection and selection.holds(self.cell):
            clip = Clip.of(self.session.roads, selection)
            if clip.cells:
                self.drag = Drag(self.cell, carried=clip, grip=minus(self.cell, selection.corner))

    def release(self) -> None:
        outcome, drag, self.drag = self.outcome(), self.drag, None
        if drag is None or outcome is None:
            return
        if outcome.refusal:
            raise InputError(outcome.refusal)
        self.session.history.do(outcome.what, outcome.draft)
        if self.tool == Mode.PICK:
            self.pick()
        elif self.tool in (Mode.SELECT, Mode.PASTE):
            self.tool, self.selection = Mode.SELECT, Region.round(outcome.cells)

    def outcome(self) -> Outcome | None:
        session = self.session
        state = session.draft, session.legend, self.tool, self.facing, self.cell, self.drag
        if (*state, self.clipboard) != self._foreseen[0]:
            self._foreseen = (*state, self.clipboard), self._foresee()
        return self._foreseen[1]

    def _foresee(self) -> Outcome | None:
        if self.cell is None:
            return None
        try:
            return self._result(self.cell, self.drag or Drag(self.cell))
        except InputError as error:
            return Outcome("", self.session.draft, [self.cell], str(error))

    def _result(self, cell: Cell, drag: Drag) -> Outcome:
        tool, roads, spanned = self.tool, self.session.roads, Region.round([drag.start, cell])
        if isinstance(tool, Brush):
            path = route(drag.start, cell, drag.is_across_first)
            return Outcome(label_of(tool).lower(), painted(roads, tool, path, self.facing), path)
        if tool == Mode.ERASE:
            built = roads.draft.tiles(spanned)
            return Outcome("erase", erased(roads, built), list(spanned.corners))
        if tool in (Mode.CAR_SPAWNS, Mode.PEDESTRIAN_SPAWNS):
            return Outcome(
                "spawn point", with_spawn_point_switched(roads, tool.value, cell), [cell]
            )
        if tool == Mode.PASTE and self.clipboard:
            middle = self.clipboard.size[0] // 2, self.clipboard.size[1] // 2
            return self._putting("paste", self.clipboard, minus(cell, middle))
        if drag.carried and (cell != drag.start or drag.carried.quarter_turns):
            return self._putting("move", drag.carried, minus(cell, drag.grip))
        return Outcome("", roads.draft, list(spanned.corners) if tool == Mode.SELECT else [cell])

    def _putting(self, what: str, clip: Clip, corner: Cell) -> Outcome:
        draft = put_down(self.session.roads, clip, corner, is_move=what == "move")
        return Outcome(what, draft, list(clip.region_at(corner).corners))

    def pick(self) -> None:
        """Take the brush that makes what is under the pointer."""
        if self.cell is None:
            return
        draft, legend = self.session.draft, self.session.legend
        tile = draft.tile(self.cell)
        if brush := brush_for(tile, legend):
            self.take(brush)
            self.facing = tile.fields.get("facing")

    def turn(self, clockwise: bool = True) -> None:
        """Whatever is in hand, or else the selection, or else the piece under the pointer."""
        quarter_turns = -1 if clockwise else 1
        if isinstance(self.tool, Brush):
            ways = [None, *CLOCKWISE]
            self.facing = ways[(ways.index(self.facing) - quarter_turns) % len(ways)]
        elif self.tool == Mode.PASTE and self.clipboard:
            self.clipboard = self.clipboard.turned(quarter_turns)
        elif self.drag and (clip := self.drag.carried):
            grip = clip.turned_cell(self.drag.grip, quarter_turns)
            self.drag = replace(self.drag, carried=clip.turned(quarter_turns), grip=grip)
        elif region := self.selection or (self.cell and Region(*self.cell, *self.cell)):
            draft, turned = turned_in_place(self.session.roads, region, quarter_turns)
            self.session.history.do("turn", draft)
            self.selection = self.selection and turned

    def nudge(self, step: Cell) -> None:
        if self.selection and not self.drag:
            clip = Clip.of(self.session.roads, self.selection)
            outcome = self._putting("move", clip, plus(self.selection.corner, step))
            self.session.history.do(outcome.what, outcome.draft)
            self.selection = Region.round(outcome.cells)

    def select(self, region: Region) -> None:
        self.take(Mode.SELECT)
        self.selection = region

    def copy(self) -> None:
        if self.selection and (clip := Clip.of(self.session.roads, self.selection)).cells:
            self.clipboard = clip

    def cut(self) -> None:
        self.copy()
        self.delete()

    def paste(self) -> None:
        if self.clipboard is None:
            raise InputError("There is nothing to paste. Select some pieces, and copy them first.")
        self.take(Mode.PASTE)

    def delete(self) -> None:
        """The selection, or else the piece under the pointer."""
        self.drag, roads = None, self.session.roads
        if region := self.selection or (self.cell and Region(*self.cell, *self.cell)):
            self.session.history.do("erase", erased(roads, roads.draft.tiles(region)))

    def undo(self) -> None:
        self.drag = None
        self.session.history.undo()

    def redo(self) -> None:
        self.drag = None
        self.session.history.redo()

    def let_go(self) -> bool:
        """One step back towards an empty hand. False if it is already empty."""
        if self.drag:
            self.drag = None
        elif self.tool != Mode.SELECT:
            self.take(Mode.SELECT)
        elif self.selection:
            self.selection = None
        else:
            return False
        return True
