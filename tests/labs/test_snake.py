import copy

import numpy as np
import pytest

from alien_city import InputError
from alien_city.kernels.tables import as_array
from alien_city.labs.snake import KINDS, Brain, Duel, Training, survey
from alien_city.labs.snake import network as net
from alien_city.labs.snake.board import (
    AHEAD,
    CELLS,
    FIRST_LENGTH,
    LEFT,
    PATIENCE,
    RIGHT,
    SIDE,
    body_of,
    make_moves,
    new_board,
)
from alien_city.labs.snake.duel import WINNING_SCORE
from alien_city.labs.snake.training import exam_for

pytestmark = pytest.mark.filterwarnings("ignore:overflow")  # dice wrap round
MOVES = {"l": LEFT, "a": AHEAD, "r": RIGHT}


def board_after(moves, walls=False, food=0, **more):
    board = new_board(walls, np.random.default_rng(1), **more)
    board.play.food = food
    for move in moves:
        board.snakes[0].move = MOVES[move]
        make_moves(board)
    return board


def senses(board):
    brain = Brain("roomy")
    brain.think(board)
    return as_array(brain.mind.candidates)


def test_an_open_board_wraps_and_a_wall_kills():
    assert board_after("a" * 16).snakes[0].head == 29 * SIDE + 15
    assert [board_after("a" * n, walls=True).snakes[0].is_dead for n in (14, 15)] == [False, True]


def test_a_snake_dies_on_its_own_body_but_may_follow_its_tail():
    assert board_after("lll").snakes[0].is_dead
    assert not board_after("llllllll", first_length=4).snakes[0].is_dead


def test_a_meal_adds_a_cell_and_new_food_falls_on_an_empty_one():
    board = board_after("a", food=14 * SIDE + 15)
    assert list(body_of(board, 0)) == [row * SIDE + 15 for row in range(14, 15 + FIRST_LENGTH)]
    assert board.snakes[0].score == 1
    assert board.play.food not in body_of(board, 0)


def test_a_snake_that_never_eats_starves():
    board = board_after("a")
    board.snakes[0].last_meal -= PATIENCE
    make_moves(board)
    assert board.snakes[0].is_dead


@pytest.mark.parametrize(
    ("column", "row", "walls", "way"),
    [(3, 3, True, AHEAD), (3, 15, True, LEFT), (20, 25, True, RIGHT)],
)
def test_the_food_is_sensed_from_the_head(column, row, walls, way):
    assert list(senses(board_after("", walls, row * SIDE + column))["food"]) == [way] * 3


def test_on_an_open_board_the_food_may_be_nearer_over_the_edge():
    assert senses(board_after("a" * 13, food=28 * SIDE))["food"][0] == AHEAD


def test_obstacles_and_the_room_behind_each_move_are_sensed():
    assert senses(board_after("ll"))[1].tolist()[:4] == (1, 0, 0, 0)
    round_a_yard = board_after("laalaala", first_length=60)  # with 4 cells shut in on its left
    assert senses(round_a_yard)["room"] == pytest.approx([(4 / (CELLS - 18 - 4)) ** 2, 0, 1])


@pytest.mark.parametrize("kind", KINDS)
def test_the_gradients_are_the_slopes_of_the_cross_entropy(kind):
    network = Training(kind, seed=4).brain.mind.network
    candidates = list(as_array(exam_for(KINDS[kind].layers[0]))[3:9])
    values = network.weights["value"]

    def loss(row, nudge):
        values[row] += nudge
        total = 0
        for candidate in candidates:
            net.rate_move(network, candidate)
            total += net.cross_entropy(network, candidate)
        values[row] -= nudge
        return total

    for candidate in candidates:
        net.rate_move(network, candidate)
        net.backpropagate(network, candidate)
    slopes = [(loss(row, 1e-5) - loss(row, -1e-5)) / 2e-5 for row in range(len(values))]
    assert network.weights["gradient"] == pytest.approx(slopes, abs=1e-7)
    assert max(map(abs, slopes)) > 0.1


def test_adam_steps_as_its_formula_says():
    network, momentum, spread, value = net.new_network([1, 1]), 0, 0, 0
    for step, gradient in enumerate([3.0, -0.5, 0.01], 1):
        network.weights[0].gradient = gradient
        net.adam_step(network, 0.01)
        momentum, spread = 0.9 * momentum + 0.1 * gradient, 0.999 * spread + 0.001 * gradient**2
        value -= 0.01 * momentum / (1 - 0.9**step) / ((spread / (1 - 0.999**step)) ** 0.5 + 1e-8)
        assert network.weights[0].value == pytest.approx(value)


@pytest.mark.parametrize("walls", [False, True])
@pytest.mark.parametrize(("kind", "most_deaths"), [("survive", 17), ("hungry", 75)])
def test_every_seed_learns_within_a_few_deaths(kind, walls, most_deaths):
    result = survey(range(1, 5), kind=kind, walls=walls)
    assert 0 < result.median_deaths <= result.worst_deaths <= most_deaths


def test_the_roomy_brain_remembers_each_spot_with_the_food_on_every_side():
    training = Training("roomy").run(1)
    assert sorted(training._lesson.memory["food"][:9:3]) == [-1, 0, 1]


def test_a_brain_has_not_learned_until_it_picks_a_safe_move_wherever_there_is_one():
    training = Training("survive")
    assert (training.learned_after, training.curve[0].exam_share < 1) == (None, True)
    weights = training.run().brain.weights
    assert [layer.shape for layer in weights] == [(4, 5), (2, 5), (1, 3)]
    for pattern in range(7):
        blocked = [pattern >> bit & 1 for bit in range(3)]
        signal = np.array([[*blocked, move] for move in (-1, 0, 1)], float)
        for layer in weights:
            signal = 1 / (1 + np.exp(-signal @ layer[:, :-1].T - layer[:, -1]))
        assert not blocked[signal.argmax()]
    assert len(training.game_scores) == training.progress.deaths == training.curve[-1].deaths


def test_watching_a_training_turn_by_turn_does_not_change_it():
    watched = Training()
    for _ in range(300):
        watched.run(1).brain.think(watched.board)
    assert watched.curve == Training().run(300).curve


def test_the_roomy_brain_scores_over_twice_the_hungry_ones_mean():
    hungry, roomy = (
        np.mean(Brain.load(kind).scores(3, walls=True)) for kind in ("hungry", "roomy")
    )
    assert roomy > 2 * hungry > 30


@pytest.mark.parametrize("kind", KINDS)
def test_training_reproduces_the_built_in_brain(kind):
    for trained, kept in zip(
        Training(kind).run().brain.weights, Brain.load(kind).weights, strict=True
    ):
        assert trained == pytest.approx(kept, rel=1e-3, abs=1e-3)


def test_a_saved_brain_comes_back_exactly(tmp_path):
    brain = Training("hungry", hidden=[7, 3, 2]).run(50).brain
    brain.save(tmp_path / "mine.yaml")
    again = Brain.load(tmp_path / "mine.yaml")
    assert again.layers == (5, 7, 3, 2, 2)
    assert list(again.mind.network.weights["value"]) == list(brain.mind.network.weights["value"])


def test_a_copy_of_a_brain_stands_alone_and_a_game_refuses_to_be_copied():
    training, board = Training().run(100), board_after("")
    twin, ratings = copy.deepcopy(training.brain), training.brain.think(board).ratings
    assert twin.think(board).ratings == ratings != training.run(100).brain.think(board).ratings
    assert twin.think(board).ratings == ratings
    with pytest.raises(TypeError, match="A Board cannot be copied"):
        copy.deepcopy(training)


@pytest.fixture
def sample(request):
    return request.config.rootpath / "tests/samples/brain-format-1.yaml"


def test_a_brain_of_format_1_opens(sample):
    ratings = Brain.load(sample).think(board_after("ll")).ratings
    assert ratings == pytest.approx(1 / (1 + np.exp([1.5, 0.5, -0.5])))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("format: 1", "format: 2", "line 1: format '2' is newer"),
        ("survive", "survivor", "line 2: .*Did you mean 'survive'"),
        ("survive", "hungry", "line 5: this neuron has 4 weights. Give it 5"),
        ("-1.0", "nan", "line 5: .*needs a number"),
        ("[0.5]", "[0.5, 1]", "line 6: there are 2 biases"),
        ("  biases: [0.5]", "  - [1, 1, 1, 1]\n  biases: [1, 1]", "last layer has 2 neurons"),
        ("biases", "bias", "line 6: there is no key 'bias'"),
    ],
)
def test_a_bad_brain_gets_its_line_and_cause(sample, tmp_path, old, new, message):
    (tmp_path / "bad.yaml").write_text(sample.read_text().replace(old, new))
    with pytest.raises(InputError, match=f"bad.yaml.*{message}"):
        Brain.load(tmp_path / "bad.yaml")


def test_a_human_who_crashes_loses_the_round_and_can_play_again():
    duel = Duel(Brain.load("roomy"))
    for _ in range(5):
        duel.steer("left")
        duel.step()
    assert (duel.outcome, duel.rounds) == ("bot", {"bot": 1})
    duel.new_round()
    duel.steer("right")
    duel.step()
    assert (duel.outcome, duel.board.snakes[0].head) == (None, 15 * SIDE + 11)


def test_the_first_to_eat_enough_wins_and_head_on_is_a_draw():
    duel = Duel(Brain.load("roomy"))
    duel.board.snakes[0].score, duel.board.play.food = WINNING_SCORE - 1, 14 * SIDE + 10
    duel.step()
    assert duel.outcome == "human"
    duel.new_round()
    duel.board.snakes[0].move, duel.board.snakes[1].move = RIGHT, LEFT
    for _ in range(5):
        make_moves(duel.board)
    assert duel.outcome == "draw"
