"""A snake that decides by its network, and learns from each turn."""

from alien_city.kernels.bundle import Bundle
from alien_city.kernels.chance import Dice, happens, pick
from alien_city.kernels.jit import entry_point, kernel
from alien_city.kernels.tables import NONE, Long, Table
from alien_city.labs.snake.board import LEFT, RIGHT, Board, Snake, make_moves, start_game
from alien_city.labs.snake.network import (
    Network,
    adam_step,
    backpropagate,
    cross_entropy,
    randomise,
    rate_move,
)
from alien_city.labs.snake.senses import MOVES, Candidate, label_of, mirror, sense

FOOD_INPUTS, ROOM_INPUTS = 5, 6  # a network with so many reads the food's direction, or the room
ROOM_GRADES = 4  # a move is fatal, leads into a nook, leads into a yard, or has the most room
NOOK = 0.1**2  # up to a tenth of the most room
SITUATIONS = ROOM_GRADES**MOVES * 3  # the food lies one of three ways
EXAM_TURNS = 20  # between exams
FIRST_CURIOSITY = 0.7  # the chance of trying another move
CURIOUS_TURNS = 3000  # after which that has faded to nothing
MUDDLED_STEPS = 1500  # of rehearsal that a network may stay wrong for
AS_GOOD = 0.5  # moves whose labels add up to within this much are equally right


class Mind(Bundle):
    network: Network
    candidates: Table[Candidate]  # this turn's
    ratings: Table[float]


class Method:
    rate: float
    rehearsals: int  # steps on remembered situations, each turn
    dice: Dice


class Progress:
    turns: Long
    deaths: Long
    best_score: int
    remembered: int  # situations
    exam_share: float  # of the last exam's situations that it got right
    loss: float  # the mean cross-entropy in that exam
    learned_at_turn: Long  # it has passed every exam since. NONE if it failed the last.
    learned_at_deaths: Long
    muddled_steps: Long
    fresh_starts: int


class Lesson(Bundle):
    board: Board
    mind: Mind
    memory: Table[Candidate]  # the latest of each kind of situation
    place_in_memory: Table[int]  # of each kind, or NONE
    exam: Table[Candidate]
    method: Method
    progress: Progress


@kernel
def _decide(board: Board, snake: Snake, mind: Mind) -> None:
    """Choose the move with the highest rating."""
    sense(board, snake, mind.candidates, mind.network.shape.inputs >= ROOM_INPUTS)
    best = 0
    for index in range(MOVES):
        mind.ratings[index] = rate_move(mind.network, mind.candidates[index])
        best = index if mind.ratings[index] > mind.ratings[best] else best
    snake.move = best + LEFT


@kernel
def curiosity(progress: Progress) -> float:
    """It has none while it passes the exam."""
    is_curious = progress.learned_at_turn == NONE
    return FIRST_CURIOSITY * max(1 - progress.turns / CURIOUS_TURNS, 0.0) if is_curious else 0.0


@kernel
def _explore(lesson: Lesson, snake: Snake) -> None:
    """Now and then, try another move that seems safe. A snake that goes straight sees nothing."""
    network = lesson.mind.network
    if happens(lesson.method.dice, curiosity(lesson.progress)):
        index = pick(lesson.method.dice, MOVES)
        rate_move(network, lesson.mind.candidates[index])
        if network.neurons[len(network.neurons) - network.shape.outputs].activation > 0.5:
            snake.move = index + LEFT


@kernel
def _study(lesson: Lesson, candidates: Table[Candidate], situation: int) -> None:
    """One step of Adam, on a situation's three moves."""
    network = lesson.mind.network
    for row in range(situation * MOVES, (situation + 1) * MOVES):
        rate_move(network, candidates[row])
        backpropagate(network, candidates[row])
    adam_step(network, lesson.method.rate)


@kernel
def _remember(lesson: Lesson) -> None:
    candidates, kind = lesson.mind.candidates, 0
    if lesson.mind.network.shape.inputs >= FOOD_INPUTS:
        kind = int(candidates[0].food) - LEFT
    for index in range(MOVES):
        room = candidates[index].room
        kind = ROOM_GRADES * kind + int(room > 0) + int(room > NOOK) + int(room == 1)
    if lesson.place_in_memory[kind] == NONE:
        lesson.place_in_memory[kind] = lesson.progress.remembered
        lesson.progress.remembered += 1
    for index in range(MOVES):
        lesson.memory[lesson.place_in_memory[kind] * MOVES + index] = candidates[index]


@kernel
def _remember_with_any_food(lesson: Lesson) -> None:
    """A tight spot is too rare to meet with the food on each side, so it imagines that."""
    candidates = lesson.mind.candidates
    for _ in range(MOVES):  # which brings the food back to where it was
        for index in range(MOVES):
            food = candidates[index].food
            candidates[index].food = LEFT if food == RIGHT else food + 1
        _remember(lesson)


@kernel
def _rehearse(lesson: Lesson, steps: int) -> None:
    """Each kind of situation is as likely, so the rare ones that kill count as much as any."""
    for _ in range(steps):
        _study(lesson, lesson.memory, pick(lesson.method.dice, lesson.progress.remembered))


@kernel
def _learn(lesson: Lesson) -> None:
    _study(lesson, lesson.mind.candidates, 0)
    for _ in range(2):  # as it is, and as in a mirror
        if lesson.mind.network.shape.inputs >= ROOM_INPUTS:
            _remember_with_any_food(lesson)
        else:
            _remember(lesson)
        mirror(lesson.mind.candidates)
    _rehearse(lesson, lesson.method.rehearsals)


@kernel
def _mark(network: Network, situations: Table[Candidate], count: int) -> tuple[int, float]:
    """In how many situations the network picks a best move, and its mean loss on a candidate."""
    right, loss = 0, 0.0
    for situation in range(count):
        top_rating, its_worth, top_worth = -1.0, 0.0, 0.0
        for row in range(situation * MOVES, (situation + 1) * MOVES):
            rating, worth = rate_move(network, situations[row]), 0.0
            loss += cross_entropy(network, situations[row])
            for output in range(network.shape.outputs):
                worth += label_of(situations[row], output)
            if rating > top_rating:
                top_rating, its_worth = rating, worth
            top_worth = max(top_worth, worth)
        right += top_worth - its_worth < AS_GOOD
    return right, loss / (count * MOVES)


@kernel
def _sit_exam(lesson: Lesson) -> None:
    """No weight is changed by it."""
    progress, count = lesson.progress, len(lesson.exam) // MOVES
    right, progress.loss = _mark(lesson.mind.network, lesson.exam, count)
    progress.exam_share = right / count
    if right < count:
        progress.learned_at_turn = NONE
    elif progress.learned_at_turn == NONE:
        progress.learned_at_turn, progress.learned_at_deaths = progress.turns, progress.deaths


@kernel
def _unstick(lesson: Lesson) -> None:
    """So small a network can settle in a rut. Then it starts afresh, with the same memories."""
    progress = lesson.progress
    right, _ = _mark(lesson.mind.network, lesson.memory, progress.remembered)
    progress.muddled_steps += EXAM_TURNS * lesson.method.rehearsals
    if right == progress.remembered:
        progress.muddled_steps = 0
    elif progress.muddled_steps > MUDDLED_STEPS:
        randomise(lesson.mind.network, lesson.method.dice)
        _rehearse(lesson, MUDDLED_STEPS)
        progress.muddled_steps, progress.fresh_starts = 0, progress.fresh_starts + 1


@entry_point
def train(lesson: Lesson, turns: int) -> None:
    """Play and learn, until the snake dies or for so many turns."""
    board, progress, snake = lesson.board, lesson.progress, lesson.board.snakes[0]
    if progress.turns == 0:
        _sit_exam(lesson)
    for _ in range(turns):
        if snake.is_dead:
            start_game(board)
        _decide(board, snake, lesson.mind)
        _explore(lesson, snake)
        _learn(lesson)
        make_moves(board)
        progress.turns += 1
        progress.deaths += snake.is_dead
        progress.best_score = max(progress.best_score, snake.score)
        if progress.turns % EXAM_TURNS == 0:
            _unstick(lesson)
            _sit_exam(lesson)
        if snake.is_dead:
            return


@entry_point
def play(board: Board, mind: Mind, turns: int) -> None:
    """Play the last snake, until one dies or for so many turns. The next move is then chosen."""
    bot = board.snakes[len(board.snakes) - 1]
    _decide(board, bot, mind)
    for _ in range(turns):
        if bot.is_dead or board.snakes[0].is_dead:
            return
        make_moves(board)
        _decide(board, bot, mind)
