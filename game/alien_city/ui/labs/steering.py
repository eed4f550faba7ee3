"""The steering lab: its panels, keys and clicks."""

from collections.abc import Sequence
from functools import partial

from imgui_bundle import icons_fontawesome_6 as fa
from imgui_bundle import imgui

from alien_city.labs.steering import ALGORITHMS, TIME_STEP_S, TUNING, Arena
from alien_city.ui.activity import Activity
from alien_city.ui.keys import Binding
from alien_city.ui.labs.lab import LONGEST_FRAME_S, PANEL_PX, framing, notes_panel, slider
from alien_city.ui.labs.steering_view import COLOURS, SteeringView, bounds_of
from alien_city.ui.shell import Shell
from alien_city.ui.theme import QUIET, SMALL_PX
from alien_city.ui.widgets import button, fact, heading, panel, paragraph, share_of_row
from alien_city.view.camera import Viewpoint
from alien_city.view.sky import Sky

PITCH_DEGREES = -47
PICKING_M = 1.3
CHEST_M = 1.0  # the height at which a pointer meets an agent
CROWDS = (10, 100, 1000)
SLIDERS = {
    "max_speed": ("Top speed", "%.1f m/s", "Of every agent."),
    "max_rotation": ("Top rotation", "%.1f rad/s", "How fast an agent turns to face its velocity."),
    "wander_rotation": (
        "Wander rotation",
        "%.1f rad/s",
        "The most that a wanderer's whim turns it.",
    ),
    "satisfaction_radius": ("Arrival radius", "%.1f m", "The radius of satisfaction: near enough."),
    "time_to_target": ("Time to target", "%.2f s", "Arrive slows down so as to take this long."),
}
NOTICES = (
    "Each step has two halves. The AI turns a pose and a target into a velocity and a rotation. "
    "Euler's method adds them, times the step, to the pose.",
    "Seek is always at top speed, so it overshoots and jitters on the target. Arrive slows down, "
    "and stops at the ring.",
    "Velocity changes at once: nothing here has mass. Lower the top rotation, and agents slide "
    "sideways before they face their way.",
    "The world wraps, so nobody can flee for ever. Fleers end up at the farthest point.",
    "These same four functions move the city's pedestrians.",
)


class SteeringLab(Activity):
    view: SteeringView

    def __init__(self, shell: Shell, agents: int = 16) -> None:
        super().__init__(shell, "Steering lab")
        self.arena = Arena()
        for index, algorithm in enumerate(ALGORITHMS):
            self.arena.scatter(algorithm, len(range(index, agents, len(ALGORITHMS))))
        self.arena.step(0)  # which compiles it
        self.algorithm = ALGORITHMS[0]
        self.is_running = self.shows_arrows = self.shows_trails = True
        self._watched: int | None = None
        self._owed_s = 0.0

    def stage(self, sky: Sky) -> None:
        self.view = SteeringView(sky, self.arena)
        self.shell.camera.bounds = bounds_of(self.arena)

    def first_view(self) -> Viewpoint:
        return framing(bounds_of(self.arena), PITCH_DEGREES)

    def keys(self) -> Sequence[Binding]:
        return [
            Binding("Left click", "add an agent"),
            Binding("Right click", "target a point or an agent"),
            Binding("Wheel", "zoom"),
            *(Binding(name[0].upper(), name, partial(self._choose, name)) for name in ALGORITHMS),
            Binding("Space", "pause or go on", self._start_or_pause),
            Binding(".", "single step", self._step_once, repeats=True),
            Binding("Delete", "remove all agents", self._clear),
        ]

    def frame(self, seconds: float) -> None:
        self._follow_pointer()
        if self.is_running:
            steps, self._owed_s = divmod(self._owed_s + min(seconds, LONGEST_FRAME_S), TIME_STEP_S)
            self.view.trails.follow(int(steps))
        with panel("Agents##steering", 0, 0, (PANEL_PX, 0)):
            self._lay_out_agents()
            self._lay_out_sliders()
            self._lay_out_watched()
        notes_panel(NOTICES, self.keys())
        self.view.show(self.shows_arrows, self.shows_trails, self._watched)

    def _choose(self, algorithm: str) -> None:
        self.algorithm = algorithm

    def _start_or_pause(self) -> None:
        self.is_running = not self.is_running

    def _step_once(self) -> None:
        self.is_running = False
        self.view.trails.follow(1)

    def _clear(self) -> None:
        self.arena.clear()
        self.view.trails.forget()
        self._watched = None

    def _follow_pointer(self) -> None:
        pointer, arena = self.shell.pointer, self.arena
        if pointer.ground is None:
            return
        west, south, east, north = bounds_of(arena)
        x, y = pointer.ground
        point = complex(min(max(x, west), east), min(max(y, south), north))
        chest = self.shell.sight.ground_at(*pointer.pixel, CHEST_M)
        pointed_at = None if chest is None else arena.agent_near(chest, PICKING_M)
        if pointed_at is not None:
            self._watched = pointed_at
        if pointer.clicked:
            self._watched = arena.spawn(self.algorithm, point)
        elif pointer.right_clicked and pointed_at is not None:
            arena.aim_at_agent(pointed_at)
        elif pointer.right_clicked:
            arena.aim_at(point)

    def _lay_out_agents(self) -> None:
        numbers, half = self.arena.agents["algorithm"], share_of_row(2)
        for number, name in enumerate(ALGORITHMS):
            if number % 2:
                imgui.same_line()
            imgui.push_style_color(imgui.Col_.text, COLOURS[number])
            label = f"{name.title()}  {(numbers == number).sum():,}###{name}"
            if button(label, width=half, selected=name == self.algorithm):
                self.algorithm = name
            imgui.pop_style_color()
        third = share_of_row(len(CROWDS))
        for count in CROWDS:
            if button(f"Add {count:,}", width=third):
                self.arena.scatter(self.algorithm, count)
            imgui.same_line()
        imgui.new_line()
        if button(f"All {self.algorithm}", tip="Give every agent this algorithm.", width=half):
            self.arena.switch(self.algorithm)
        imgui.same_line()
        if button("Remove all", fa.ICON_FA_TRASH, "Delete", width=half):
            self._clear()

    def _lay_out_sliders(self) -> None:
        heading("Movement")
        for name, value in self.arena.tuning.items():
            (label, form, tip), (least, _, most) = SLIDERS[name], TUNING[name]
            self.arena.tune(**{name: slider(label, value, (least, most), form, tip)})
        _, self.shows_arrows = imgui.checkbox("Arrows", self.shows_arrows)
        imgui.same_line()
        _, self.shows_trails = imgui.checkbox("Trails", self.shows_trails)
        imgui.same_line()
        label, icon = ("Pause", fa.ICON_FA_PAUSE) if self.is_running else ("Go on", fa.ICON_FA_PLAY)
        if button(label, icon, "Space", width=-1):
            self._start_or_pause()

    def _lay_out_watched(self) -> None:
        heading("One agent")
        if self._watched is None:
            paragraph("Point at an agent to read its pose and its steering.", QUIET, SMALL_PX)
            return
        agent = self.arena.agents[self._watched]
        position, velocity, number = agent["position"], agent["velocity"], agent["algorithm"]
        fact("Algorithm", ALGORITHMS[number], COLOURS[number])
        fact("Position", f"{position.real:z.2f}, {position.imag:z.2f} m")
        fact("Orientation", f"{agent['orientation']:.2f} rad")
        fact("Velocity", f"{velocity.real:z.2f}, {velocity.imag:z.2f} m/s")
        fact("Rotation", f"{agent['rotation']:z.2f} rad/s")
