import pytest

from alien_city.labs.search import Terrain
from alien_city.labs.snake import Brain

LABS = "alien_city.ui.labs"


def on_board(user, cell, board=0):
    point = user.get(
        f"complex(activity.view.centres_of({cell})[{board}]).real, "
        f"complex(activity.view.centres_of({cell})[{board}]).imag"
    )
    return user.on_screen(*point)


def opens_from_menu(user, name):
    user.run("before = activity")
    user.clicks("Menu")
    user.clicks(name)
    user.waits_for("activity is not before")


def test_the_city_waits_behind_the_labs_and_one_esc_goes_back_to_it(user):
    user.opens_city(seconds=5)
    user.run("city = activity")
    opens_from_menu(user, "Steering")
    opens_from_menu(user, "Signals")
    user.presses("Escape")
    assert user.get("shell.activities.stack() == [city]")
    assert user.asks("sim.time") == 5


@pytest.mark.parametrize("name", ["Steering", "Path search", "Snake"])
def test_a_lab_opens_from_the_menu_with_its_notes_and_its_floor_between_the_panels(user, name):
    user.opens(f"{LABS}.steering:SteeringLab", 0)
    opens_from_menu(user, name)
    assert user.get("activity.title") == f"{name} lab"
    assert user.sees("Space")
    west, south, east, north = user.get("shell.camera.bounds")
    for corner in (west, south), (east, south), (east, north), (west, north):
        x, y = user.on_screen(*corner)
        assert (290 < x < 990, 0 < y < 720) == (True, True)


def test_clicks_add_agents_of_the_chosen_kind_and_set_their_target(user):
    user.opens(f"{LABS}.steering:SteeringLab", 0)
    user.presses("space")
    for key, x in zip("sfwa", (-15, -5, 5, 15), strict=True):
        user.presses(key)
        user.clicks_at(user.on_screen(x, 10))
    assert user.get("activity.arena.agents['algorithm'].tolist()") == [0, 1, 2, 3]
    assert user.get("activity.arena.agents['position'].real.round().tolist()") == [-15, -5, 5, 15]
    user.clicks_at(user.on_screen(5, 11), button=3)
    assert user.get("activity.arena.target_agent") == 2
    user.clicks_at(user.on_screen(-15, -10), button=3)
    user.presses("space")
    user.frames(10)
    assert user.get("float(abs(activity.arena.agents['velocity'][0] + 4j))") < 0.1
    height = user.get("shell.camera.viewpoint.z")
    user.scrolls(2)
    user.frames(5)
    assert user.get("shell.camera.viewpoint.z") < height
    user.clicks("Top speed", at=(0.99, 0.5))
    user.clicks("Add 1,000")
    assert user.get("activity.arena.tuning['max_speed'], len(activity.arena.agents)") == (20, 1004)
    user.presses("Delete")
    assert user.sees("Point at an agent")


def test_a_painted_wall_and_a_dragged_goal_change_all_four_searches(user):
    user.opens(f"{LABS}.search:SearchLab", Terrain([[0] * 7] * 5))
    costs = "[found.cost for found in activity.board.found.values()]"
    user.drags(on_board(user, (3, 2), 1), on_board(user, (6, 0), 1))
    assert user.get(costs) == [6] * 4
    user.presses("5")
    user.drags(on_board(user, (3, 0), 2), on_board(user, (3, 3), 2))
    assert user.get(costs) == [14] * 4
    user.clicks_at(on_board(user, (3, 4)))
    assert user.sees("no way")
    user.presses("ctrl+z", "space")
    assert user.get(costs) == [14] * 4
    assert user.get("activity.is_playing and activity.ticks < 5")
    assert user.get("activity.unsaved_work()")
    user.presses("ctrl+s")
    user.clicks("Save")
    assert user.get("activity.unsaved_work()") is None
    assert (user.home / "terrain.txt").read_text() == "0 0 0 # 0 0 0\n" * 4 + "0 0 0 0 0 0 0\n"


def test_a_brain_is_trained_saved_and_played_against(user):
    user.opens(f"{LABS}.snake:SnakeLab")
    user.clicks("Survive")
    user.clicks("layer 3", at=(0.5, 0.5))
    user.presses("2", "2", "2", "2", "1")
    assert user.sees("500 moves a second")
    user.waits_for("activity.learning.training.learned_after is not None")
    user.presses("s")
    user.clicks("Save")
    assert Brain.load(user.home / "survive-brain.yaml").layers == (4, 4, 2, 8, 1)
    opens_from_menu(user, "Snake")
    user.clicks("Play")
    assert user.get("activity.mode.brain.layers") == (4, 4, 2, 8, 1)
    user.presses("1", "1", "space")  # so slowly that every move is a turn
    for _ in range(8):
        user.presses("Left")
    assert user.sees("The bot wins the round.")


def test_the_city_shows_the_routes_of_the_selected_car(user):
    user.opens_city("downtown", paused=True, seconds=20, number_of_cars=10, number_of_pedestrians=0)
    user.presses("y")
    assert user.sees("Click a car")
    user.clicks("Pick a car")
    assert user.sees("Detour")
    best = user.get("activity.rail.tools['Routes'].reading.routes.searches['a-star'].metres")
    assert f"{best:,.0f}" in user.texts()
