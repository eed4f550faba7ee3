"""The snake lab's two modes, each with its game, its clock and its controls."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from copy import copy
from functools import partial

from imgui_bundle import icons_fontawesome_6 as fa
from imgui_bundle import imgui

from alien_city.labs.snake import KINDS, Brain, Duel, Training
from alien_city.labs.snake.board import Board
from alien_city.labs.snake.brain import MOST_HIDDEN_LAYERS, MOST_NEURONS
from alien_city.labs.snake.duel import BOT, HUMAN, WINNING_SCORE
from alien_city.labs.snake.learning import curiosity
from alien_city.labs.snake.training import (
    LEAST_RATE,
    MOST_RATE,
    MOST_REHEARSALS,
    RATE,
    REHEARSALS,
    count_of_deaths,
)
from alien_city.ui.keys import Binding
from alien_city.ui.labs.brain_panel import draw_curve
from alien_city.ui.labs.lab import LONGEST_FRAME_S, slider
from alien_city.ui.labs.snake_view import BOT_COLOUR, HUMAN_COLOUR
from alien_city.ui.theme import GOLD, GREEN, LARGE_PX, QUIET, TEXT
from alien_city.ui.widgets import (
    button,
    choice,
    fact,
    heading,
    pinned,
    share_of_row,
    tooltip,
    write,
)

BUSIEST_S = 0.04  # of a frame that may go on moves
SMOOTH_SPEED = 30  # moves a second. Up to this, a snake glides, and lies dead for a moment.
MOURNING_S = 0.4
YOURS = "Yours"
VERDICTS = {"human": "You win the round!", "bot": "The bot wins the round.", "draw": "A draw."}


class Mode(ABC):
    name: str
    notices: Sequence[str]
    speeds: Sequence[int]  # moves a second
    board: Board
    brain: Brain

    def __init__(self, walls: bool, speed: int) -> None:
        self.walls, self.speed, self.is_running = walls, speed, False
        self._owed = 0.0  # moves

    @property
    def blend(self) -> float:
        glides = self.is_running and self.speed <= SMOOTH_SPEED
        return max(self._owed, 0.0) if glides else 1.0

    def change_speed(self, notches: int) -> None:
        notch = self.speeds.index(self.speed) + notches
        self.speed = self.speeds[min(max(notch, 0), len(self.speeds) - 1)]

    def advance(self, seconds: float) -> None:
        self._owed += self.is_running * self.speed * min(seconds, LONGEST_FRAME_S)
        deadline = time.perf_counter() + BUSIEST_S
        while self._owed >= 1 and self.is_running:
            self._owed = self._owed - 1 if time.perf_counter() < deadline else 0
            self.move()

    def _lay_out_walls(self) -> None:
        was_clicked, self.walls = imgui.checkbox("Walls", self.walls)
        tooltip("With none, the board wraps round.")
        if was_clicked:
            self.restart()
        imgui.same_line()

    def lay_out_brain(self) -> None:  # noqa: B027
        """Under the network."""

    @abstractmethod
    def restart(self) -> None: ...
    @abstractmethod
    def move(self) -> None: ...
    @abstractmethod
    def keys(self) -> Sequence[Binding]: ...
    @abstractmethod
    def lay_out(self) -> None: ...


class Learning(Mode):
    name = "Learn"
    speeds = (1, 3, 8, 15, 30, 100, 500, 5000)
    notices = (
        "Each turn, the network rates three moves, and is told how each would have gone.",
        "It has learned once it picks a best move in every situation of the exam. Even then it "
        "can wall itself in: only Roomy sees that coming.",
    )

    def __init__(self, walls: bool, save: Callable[[Brain], None]) -> None:
        super().__init__(walls, 15)
        self.kind, self.seed, self.hidden = "hungry", 1, list(KINDS["hungry"].layers[1:-1])
        self.rate, self.rehearsals, self.is_running = RATE, REHEARSALS, True
        self._save: Callable[[], None] = lambda: save(copy(self.brain))
        self.restart()

    def restart(self) -> None:
        self.training = Training(
            self.kind, self.walls, self.seed, self.hidden, self.rate, self.rehearsals
        )
        self.board, self.brain = self.training.board, self.training.brain

    def move(self) -> None:
        self.training.run(1)
        if self.board.snakes[0].is_dead and self.speed <= SMOOTH_SPEED:
            self._owed = -MOURNING_S * self.speed

    def keys(self) -> Sequence[Binding]:
        return [
            Binding("S", "save the brain", self._save),
            Binding("Space", "pause or go on", self._start_or_pause),
            Binding(".", "one move", self._move_once, repeats=True),
        ]

    def _start_or_pause(self) -> None:
        self.is_running = not self.is_running

    def _move_once(self) -> None:
        self.is_running = False
        self.training.run(1)

    def lay_out(self) -> None:
        kind = choice("kind", [name.title() for name in KINDS], self.kind.title()).lower()
        if kind != self.kind:
            self.kind, self.hidden = kind, list(KINDS[kind].layers[1:-1])
            self.restart()
        progress, after = self.training.progress, self.training.learned_after
        fact("Deaths", f"{progress.deaths:,}", GOLD)
        fact("Score, and the best", f"{self.board.snakes[0].score}, {progress.best_score}")
        fact("Speed", f"{self.speed:,} moves a second" if self.is_running else "paused")
        if after is None:
            fact("Exam", f"{progress.exam_share:.0%} right")
        else:
            fact("Exam", f"learned after {count_of_deaths(after)}", GREEN)
        fact("Curiosity", f"{curiosity(progress):.0%}")
        tooltip("The chance that it tries a move which seems safe but is not its favourite.")
        self._lay_out_walls()
        half = share_of_row(2)
        if button("Restart", tip="A new brain, with other random weights.", width=half):
            self.seed += 1
            self.restart()
        imgui.same_line()
        if button("Save...", key="S", width=half):
            self._save()

    def lay_out_brain(self) -> None:
        heading("Learning curve")
        draw_curve(self.training.curve)
        heading("Hidden layers")
        hidden, width = [], share_of_row(MOST_HIDDEN_LAYERS)
        # One spare slider adds a layer, and a layer of no neurons is left out.
        for layer, size in enumerate([*self.hidden, 0][:MOST_HIDDEN_LAYERS]):
            imgui.set_next_item_width(width)
            form, flags = "%d" if size else "add", imgui.SliderFlags_.always_clamp
            hidden.append(
                imgui.slider_int(f"##layer {layer + 1}", size, 0, MOST_NEURONS, form, flags)[1]
            )
            tooltip("Neurons in this layer. A change starts a new brain.")
            imgui.same_line()
        imgui.new_line()
        is_sliding = imgui.is_any_item_active()
        self.hidden = [
            size
            for layer, size in enumerate(hidden)
            if size or (is_sliding and layer < len(self.hidden))
        ]
        if not is_sliding and tuple(self.hidden) != self.brain.layers[1:-1]:
            self.restart()
        self.rate = slider("Rate", self.rate, (LEAST_RATE, MOST_RATE), "%.4f", "Adam's.", True)
        tip = "More steps each turn, on situations that it remembers. Try 0."
        span = 0, MOST_REHEARSALS
        self.rehearsals = round(slider("Rehearsals", self.rehearsals, span, "%.0f", tip))
        self.training.tune(self.rate, self.rehearsals)


class Playing(Mode):
    name = "Play"
    speeds = (3, 5, 7, 10, 14, 20)
    notices = (
        "Yours is the blue snake. It turns to its own left and right, just as the bot does.",
        f"The first to eat {WINNING_SCORE} wins the round, and one that crashes loses it. "
        "The bot sees only one move ahead: try to cut it off.",
    )

    def __init__(self, walls: bool, open_brain: Callable[[], None], own: Brain | None) -> None:
        super().__init__(walls, 7)
        self._open_brain = open_brain
        self._opponents = {kind.title(): Brain.load(kind) for kind in ("hungry", "roomy")}
        self.opponent = "Hungry"
        self.restart()
        if own:
            self.meet(own)

    def meet(self, brain: Brain) -> None:
        self._opponents[YOURS], self.opponent = brain, YOURS
        self.restart()

    def restart(self) -> None:
        self.duel = Duel(self._opponents[self.opponent], self.walls, time.time_ns())
        self.board, self.brain, self.is_running = self.duel.board, self.duel.brain, False

    def move(self) -> None:
        self.duel.step()
        self.is_running = self.duel.outcome is None

    def keys(self) -> Sequence[Binding]:
        return [
            Binding("Left", "turn left", partial(self._steer, "left")),
            Binding("Right", "turn right", partial(self._steer, "right")),
            Binding("Space", "start or pause", self._start_or_pause),
        ]

    def _steer(self, side: str) -> None:
        if self.is_running:
            self.duel.steer(side)

    def _start_or_pause(self) -> None:
        if self.duel.outcome:
            self.duel.new_round()
        self.is_running, self._owed = not self.is_running, 0

    def lay_out(self) -> None:
        opponent = choice("opponent", list(self._opponents), self.opponent)
        if opponent != self.opponent:
            self.opponent = opponent
            self.restart()
        snakes, rounds = self.board.snakes, self.duel.rounds
        fact("Your score", str(snakes[HUMAN].score), HUMAN_COLOUR)
        fact("The bot's", str(snakes[BOT].score), BOT_COLOUR)
        fact("Rounds won and lost", f"{rounds['human']}, {rounds['bot']}")
        fact("Speed", f"{self.speed} moves a second")
        self._lay_out_walls()
        if button("Open a brain...", fa.ICON_FA_FOLDER_OPEN, width=-1):
            self._open_brain()
        if not self.is_running:
            with pinned("verdict", 0.5, 0, top=0):
                if outcome := self.duel.outcome:
                    write(VERDICTS[outcome], GOLD, LARGE_PX)
                    imgui.same_line()
                write("Press Space to play.", QUIET if outcome else TEXT, LARGE_PX)
