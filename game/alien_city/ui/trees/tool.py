"""The tree panel of the control room."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from imgui_bundle import ImVec2, imgui

from alien_city.behavior.outline import Box
from alien_city.simulation import Simulation
from alien_city.ui.city.inspector import Selection
from alien_city.ui.city.room import CityRoom
from alien_city.ui.city.tool import Tool
from alien_city.ui.keys import Binding
from alien_city.ui.theme import SMALL_PX
from alien_city.ui.trees.card import CARD_PX, Card, describe
from alien_city.ui.trees.editing import Editing
from alien_city.ui.trees.graph import Graph
from alien_city.ui.trees.open_tree import OpenTree
from alien_city.ui.trees.painting import BACKDROP, Look
from alien_city.ui.trees.palette import PalettePopup
from alien_city.ui.trees.storing import Storing, open_file
from alien_city.ui.trees.toolbar import Toolbar, lay_out_foot
from alien_city.ui.trees.watching import Breakpoint, Hit, Reading, TreeName, Watch
from alien_city.view.camera import Sight, Viewpoint

# How an agent at a breakpoint is looked at:
HEIGHTS_M = {"car": 24.0, "pedestrian": 13.0}
PITCH = -0.75  # radians
DOWN = 0.7  # of the picture, so that it is below the panel that describes it


class TreeTool(Tool):
    def __init__(self, city: CityRoom) -> None:
        super().__init__(city)
        self.graphs: dict[TreeName, Graph] = {}  # of each tree that has been shown
        self.shown: TreeName | None = None
        self._watch, self._reading = Watch(), Reading(None, None)
        self._followed: tuple[object, object] = None, None  # the selected agent, and its tree
        self._probe = city.stepper.probe(lambda sim: self._watch.read(sim))
        self._hits: deque[Hit] = deque()
        self._toolbar, self._card, self._palette = Toolbar(self), Card(), PalettePopup()
        self._has_focus, self._covers = False, (0.0, 0.0)

    @property
    def graph(self) -> Graph:
        assert self.shown is not None
        return self.graphs[self.shown]

    @property
    def editing(self) -> Editing:
        return Editing(self.graph.tree, self._palette)

    @property
    def storing(self) -> Storing:
        return Storing(self.shell, self.city.level, self.graph.tree, self._saved)

    def _saved(self, tree: OpenTree) -> None:
        if tree is not self.graph.tree:
            self._add(tree)
        if not tree.is_applied:
            self._apply_if_valid(tree)

    def show(self, name: TreeName) -> None:
        if name in self.graphs:
            self.shown = name
        else:
            self._add(OpenTree(self._reading.groves[name[0]], name[1]))

    def _add(self, tree: OpenTree) -> None:
        self.shown = tree.kind, tree.name
        self.graphs[self.shown] = Graph(tree)

    def open_file(self, path: Path) -> None:
        """For the kind of agent that it suits best."""
        groves = sorted(
            self._reading.groves.values(), key=lambda it: it.kind != self.graph.tree.kind
        )
        trees = (open_file(path, grove) for grove in groves)
        tree = min(trees, key=lambda tree: len(tree.outline.faults))
        if (old := self.graphs.get((tree.kind, tree.name))) and not old.tree.is_saved:
            question = f"The tree {tree.name} has unsaved changes."
            self.shell.confirm(question, {"Discard them": partial(self._add, tree)})
        else:
            self._add(tree)

    def fit(self) -> None:
        self.graph.fits = True

    def apply(self) -> None:
        tree = self.graph.tree
        if faulty := [box for box in tree.outline.boxes.values() if box.faults]:
            tree.selected, self.graph.reveals = faulty[0].key, True
        if tree.outline.faults:
            self.shell.notices.tell(f"Not applied: {tree.outline.faults[0].message}")
        self._apply_if_valid(tree)

    def _apply_if_valid(self, tree: OpenTree) -> None:
        if not tree.outline.faults:
            tree.about_to_apply()
            opener = tree.outline.opener
            self.city.ask(lambda sim: sim.trees.of_kind(tree.kind).apply_files(tree.name, opener))

    def give(self, rows: list[int] | None, share: float) -> None:
        tree = self.graph.tree
        if not tree.is_applied:
            self.apply()
        if not tree.outline.faults:
            self.city.ask(lambda sim: sim.trees.of_kind(tree.kind).give(tree.name, rows, share))

    def keys(self) -> Sequence[Binding]:
        if not (self.is_open and self._has_focus and self.shown):
            return ()
        return [
            Binding("Ctrl+Enter", "apply the tree", self.apply),
            Binding("Ctrl+S", "save the tree", lambda: self.storing.save()),
            *self.editing.keys(),
        ]

    def unsaved_work(self) -> str | None:
        names = [name for (_, name), graph in self.graphs.items() if not graph.tree.is_saved]
        return "\n".join(f"The tree {name} has unsaved changes." for name in names) or None

    def frame(self, seconds: float) -> None:
        while self._hits:
            self._go_to(self._hits.popleft())
        if (self.is_open or self._watch.breakpoints) and (reading := self._probe.value):
            self._take(reading)
        agent = self.city.selected
        watch = Watch(
            self.shown if self.is_open else None,
            agent and (agent.kind, agent.row),
            tuple(self._breakpoints()),
        )
        if watch != self._watch:
            is_newly_shown, self._watch = watch.shown not in (None, self._watch.shown), watch
            if is_newly_shown and not self.city.stepper.is_running:
                self.city.ask(self._trace_last_step)
            self._probe.refresh()
            hooks = [hook for hook in self.city.stepper.hooks if hook != self._break]
            self.city.stepper.hooks[:] = hooks + [self._break] * bool(watch.breakpoints)

    def _trace_last_step(self, sim: Simulation) -> None:
        """Watching does not change a run, so a paused city can do its last steps over again.

        Not with Python leaves, which may do more than they should.
        """
        if not (sim.trees.leaves or any(map(any, self._watch.read(sim).counts.values()))):
            self.city.journal.history.rewind(sim.time)

    def _take(self, reading: Reading) -> None:
        self._reading = reading
        for graph in self.graphs.values():
            graph.tree.follow(reading.groves[graph.tree.kind])
        if self._followed != (reading.agent, reading.agents_tree):
            self._followed = reading.agent, reading.agents_tree
            if reading.agents_tree:
                self.show(reading.agents_tree)
        if self.shown is None:
            self.show(next(iter(reading.users)))

    def _breakpoints(self) -> list[Breakpoint]:
        return [
            Breakpoint(name, tree.running, tree.numbers[key], status, tree.outline.boxes[key].label)
            for name, tree in ((name, graph.tree) for name, graph in self.graphs.items())
            for key, status in tree.breakpoints.items()
            if tree.running and key in tree.numbers and key in tree.outline.boxes
        ]

    def _break(self, sim: Simulation) -> str | None:
        if (hit := self._watch.first_hit(sim)) is None:
            return None
        self._hits.append(hit)
        (kind, row), at = hit.agent, hit.breakpoint
        return (
            f"{kind.title()} {row} has reached {at.label}{f': {at.status}' if at.status else ''}."
        )

    def _go_to(self, hit: Hit) -> None:
        """So that the agent is in the middle of the wider side that the panel leaves free."""
        self.city.selected, self.is_open = Selection(*hit.agent), True
        self.show(hit.breakpoint.tree_name)
        tree, self.graph.reveals = self.graph.tree, True
        tree.selected = next((k for k, n in tree.numbers.items() if n == hit.breakpoint.node), None)
        (left, right), aspect = self._covers, self.shell.sight.aspect
        across = left / 2 if left > 1 - right else (1 + right) / 2
        eye = Viewpoint(0, 0, HEIGHTS_M[hit.agent[0]], self.shell.camera.viewpoint.heading, PITCH)
        ground = Sight(eye, aspect, height_px=1).ground_at(across * aspect, DOWN) or 0j
        self.shell.camera.fly_to(replace(eye, x=hit.x - ground.real, y=hit.y - ground.imag))

    def lay_out(self) -> None:
        is_pointed_at = imgui.is_window_hovered(imgui.HoveredFlags_.root_and_child_windows)
        is_focused = imgui.is_window_focused(imgui.FocusedFlags_.root_and_child_windows)
        self._has_focus = is_focused or is_pointed_at
        left, whole = imgui.get_window_pos().x, imgui.get_io().display_size.x
        self._covers = left / whole, (left + imgui.get_window_width()) / whole
        if self.shown is None:
            return
        graph, reading = self.graph, self._reading
        if reading.shown != self.shown:
            reading = Reading(self.shown, None, reading.groves, reading.users)
        self._toolbar.lay_out(graph.tree, reading)
        flags = imgui.WindowFlags_.no_scrollbar | imgui.WindowFlags_.no_scroll_with_mouse
        imgui.push_style_color(imgui.Col_.child_bg, BACKDROP)
        imgui.begin_child("graph", ImVec2(0, -SMALL_PX - 7), window_flags=flags)
        imgui.pop_style_color()
        look_of = partial(_look_of, graph.tree, reading)
        graph.lay_out(look_of, lambda box: describe(box, look_of(box).counts, graph.tree.kind))
        agent = reading.agent if reading.statuses is not None else None
        name = f"{agent[0].title()} {agent[1]}" if agent else ""
        self._card.lay_out(graph.tree, graph.emptiest_corner(CARD_PX), name, reading.blackboard)
        imgui.end_child()
        lay_out_foot(graph.tree, reading)
        if graph.wants_palette:
            self.editing.add()
        self.editing.lay_out_menu(graph.wants_menu)
        self._palette.lay_out()


def _look_of(tree: OpenTree, reading: Reading, box: Box) -> Look:
    number, status, counts = tree.numbers.get(box.key), None, None
    if number is not None and reading.counts:
        status = reading.statuses[number] if reading.statuses else None
        counts = {name: column[number] for name, column in reading.counts.items()}
    is_idle = any(reading.statuses or ()) and status is None and number is not None
    return Look(
        status,
        counts,
        is_dim=is_idle,
        is_selected=box.key == tree.selected,
        has_breakpoint=box.key in tree.breakpoints,
        is_folded=box.key in tree.folded,
    )
