"""The path search lab: its panels, keys and brush."""

import math
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from imgui_bundle import icons_fontawesome_6 as fa
from imgui_bundle import imgui

from alien_city.labs.search.drawing_board import DrawingBoard
from alien_city.labs.search.graph import ALGORITHMS, DEFAULT_WEIGHT
from alien_city.labs.search.report import GROUND_COLOURS
from alien_city.labs.search.terrain import GROUNDS, MOUNTAIN, Cell, Terrain
from alien_city.ui.activity import Activity
from alien_city.ui.keys import Binding
from alien_city.ui.labs.lab import (
    LONGEST_FRAME_S,
    PANEL_PX,
    colour_of,
    framing,
    notes_panel,
    slider,
)
from alien_city.ui.labs.search_view import COLOURS, SearchView, results_table
from alien_city.ui.shell import Shell
from alien_city.ui.theme import GOLD, TEXT
from alien_city.ui.widgets import button, heading, icon_button, panel, share_of_row
from alien_city.view.camera import Viewpoint
from alien_city.view.sky import Sky

PITCH_DEGREES = -78
SUFFIXES = (".txt", ".csv")
REPLAY_S = 8.0  # for a search that expands every cell, at the first speed
GRAB_SHARE = 0.035  # of a board's side: how near a press must be to take the start or the goal
LIVE_CELLS = 160**2  # on a larger terrain, the searches wait for the end of a stroke
NOTICES = (
    "Lit cells have been expanded. All four searches expand one cell a tick, so the one that "
    "looks at least is done first.",
    "Breadth-first counts steps and is blind to cost: it wades through swamp and fire.",
    "Uniform cost and A* always find the cheapest path. A* leans towards the goal, as it adds "
    "the Manhattan distance that is left.",
    "Weighted A* multiplies that distance by w. It looks at very little, and its path costs at "
    "most w times the best. Paint a cup-shaped wall in its way.",
)


class SearchLab(Activity):
    view: SearchView

    def __init__(
        self, shell: Shell, terrain: Terrain | None = None, w: float = DEFAULT_WEIGHT
    ) -> None:
        super().__init__(shell, "Path search lab")
        self.ground, self.brush_cells = MOUNTAIN, 1
        self._dragged: str | None = None  # "start" or "goal"
        self._last_cell: Cell | None = None
        self._use(terrain or Terrain.load(), w)

    def _use(self, terrain: Terrain, w: float) -> None:
        self.board = DrawingBoard(terrain, w)
        self.speed = max(terrain.kinds.size / REPLAY_S, 2)  # ticks a second
        self.ticks, self.is_playing = 0.0, True

    def stage(self, sky: Sky) -> None:
        self.view = SearchView(sky, self.board)
        self.shell.camera.bounds = self.view.bounds

    def first_view(self) -> Viewpoint:
        return framing(self.view.bounds, PITCH_DEGREES)

    def unsaved_work(self) -> str | None:
        return "The terrain that you painted is not saved." if self.board.is_changed else None

    def keys(self) -> Sequence[Binding]:
        return [
            Binding("Left drag", "paint, or move the white start or the gold goal"),
            Binding("1 to 5", "choose the ground"),
            *(Binding(str(kind + 1), "", partial(self._choose, kind)) for kind in range(5)),
            Binding("Space", "play or pause", self._play_or_pause),
            Binding(".", "one tick on", partial(self._tick, 1), repeats=True),
            Binding(",", "one tick back", partial(self._tick, -1), repeats=True),
            Binding("Ctrl+Z", "undo", self._undo),
            Binding("Ctrl+S", "save the terrain", self._save),
        ]

    def frame(self, seconds: float) -> None:
        under_pointer = self._follow_pointer()
        if self.is_playing:
            self.ticks += self.speed * min(seconds, LONGEST_FRAME_S)
            self.is_playing = self.ticks < self.board.most_expanded
        self.ticks = min(self.ticks, self.board.most_expanded)
        with panel("Searches", 0, 0, (PANEL_PX, 0)):
            self._lay_out_results()
            self._lay_out_replay()
            self._lay_out_brush()
        notes_panel(NOTICES, self.keys())
        self.view.show(int(self.ticks), under_pointer, self.brush_cells)
        self.view.label(self.shell)

    def _choose(self, ground: int) -> None:
        self.ground = ground

    def _play_or_pause(self) -> None:
        self.is_playing = not self.is_playing
        if self.ticks >= self.board.most_expanded:
            self.ticks = 0

    def _tick(self, count: int) -> None:
        self.is_playing, self.ticks = False, max(int(self.ticks) + count, 0)

    def _search_again(self) -> None:
        """After a change, the outcome shows at once."""
        self.board.search()
        self.is_playing, self.ticks = False, self.board.most_expanded

    def _undo(self) -> None:
        self.board.undo()
        self._search_again()

    def _save(self) -> None:
        def save(path: Path) -> None:
            self.board.save(path)
            self.shell.notices.tell(f"Saved {path}")

        self.shell.choose_file_to_save("Save the terrain", SUFFIXES[:1], save, "terrain.txt")

    def _open(self) -> None:
        def show(terrain: Terrain) -> None:
            self._use(terrain, self.board.w)
            if self.shell.activity is self:
                self.shell.restage()
                self.shell.camera.fly_to(self.first_view())

        def load(path: Path) -> None:
            self.shell.background(partial(Terrain.load, path), show)

        choose = partial(self.shell.choose_file, "Open a terrain", SUFFIXES, load)
        if loss := self.unsaved_work():
            self.shell.confirm(loss, {"Discard": choose})
        else:
            choose()

    def _follow_pointer(self) -> Cell | None:
        pointer, board = self.shell.pointer, self.board
        cell = self.view.cell_at(complex(*pointer.ground)) if pointer.ground else None
        if pointer.pressed:
            self._dragged = cell and board.end_near(cell, GRAB_SHARE * max(board.kinds.shape))
            board.begin_stroke()
        if pointer.held and cell and cell != self._last_cell:
            if self._dragged:
                board.move_end(self._dragged, cell)
            else:
                board.paint(self._last_cell or cell, cell, self.ground, self.brush_cells)
            if board.kinds.size <= LIVE_CELLS:
                self._search_again()
        elif pointer.released and board.is_stale:
            self._search_again()
        self._last_cell = cell if pointer.held else None
        return cell

    def _lay_out_results(self) -> None:
        rows = []
        for name, (path, cost, expanded) in self.board.found.items():
            outcome = (
                (f"{cost:,.0f}" if len(path) else "no way") if self.ticks >= len(expanded) else ""
            )
            count = f"{min(int(self.ticks), len(expanded)):,}"
            rows.append((ALGORITHMS[name].title, COLOURS[name], outcome, count))
        results_table("cost", "expanded", rows)
        tip = "The weight of the estimate in weighted A*. With 1, it is plain A*."
        w = slider("w", self.board.w, (1, max(20, self.board.w)), "%.1f", tip, logarithmic=True)
        if w != self.board.w:
            self.board.w = w
            self._search_again()

    def _lay_out_replay(self) -> None:
        heading("Watch")
        icon, name = (fa.ICON_FA_PAUSE, "Pause") if self.is_playing else (fa.ICON_FA_PLAY, "Play")
        if icon_button(icon, name, "Space"):
            self._play_or_pause()
        imgui.same_line()
        imgui.set_next_item_width(-1)
        most, flags = self.board.most_expanded, imgui.SliderFlags_.always_clamp
        was_moved, ticks = imgui.slider_int("##tick", int(self.ticks), 0, most, "tick %d", flags)
        if was_moved:
            self.is_playing, self.ticks = False, ticks
        span = 1, max(self.board.kinds.size, 2)
        self.speed = slider("Ticks a second", self.speed, span, "%.0f", logarithmic=True)

    def _lay_out_brush(self) -> None:
        heading("Paint")
        half = share_of_row(2)
        for kind, ground in enumerate(GROUNDS):
            if kind % 2:
                imgui.same_line()
            is_chosen = kind == self.ground
            imgui.push_style_color(imgui.Col_.button, colour_of(GROUND_COLOURS[kind]))
            imgui.push_style_color(imgui.Col_.border, GOLD if is_chosen else TEXT)
            imgui.push_style_var(imgui.StyleVar_.frame_border_size, 2 * is_chosen)
            cost = f", cost {ground.cost:g}" if math.isfinite(ground.cost) else ""
            if button(f"{ground.name.title()}{cost}", key=str(kind + 1), width=half):
                self.ground = kind
            imgui.pop_style_var()
            imgui.pop_style_color(2)
        imgui.same_line()
        if button("Fill", fa.ICON_FA_FILL_DRIP, tip="Cover all with this ground.", width=half):
            self.board.fill(self.ground)
            self._search_again()
        widest = max(max(self.board.kinds.shape) // 6, 2)
        self.brush_cells = round(slider("Brush", self.brush_cells, (1, widest), "%.0f wide"))
        third = share_of_row(3)
        if button("Undo", key="Ctrl+Z", width=third, enabled=self.board.can_undo):
            self._undo()
        imgui.same_line()
        if button("Open...", width=third):
            self._open()
        imgui.same_line()
        if button("Save...", key="Ctrl+S", width=third):
            self._save()
