"""The character of each road cell: junctions' rules, one-way streets and crosswalks."""

from collections import deque
from collections.abc import Iterator
from itertools import pairwise
from random import Random

from alien_city.level.town.streets import STEPS, Path, Streets

ARROW_OF = dict(zip(STEPS, ">v<^", strict=True))
CHANCE_OF_ONE_WAY = 0.45  # for a lane in the inner town
LONGEST_DETOUR = 400  # cells searched for a way round a lane that is to be closed
SHORTEST_WITH_CROSSWALK = 7  # cells from junction to junction
Move = tuple[complex, complex]  # a cell, and the step by which a car leaves it


def draw_roads(streets: Streets, dice: Random) -> dict[complex, str]:
    drawing = {cell: _shape_of(arms) for cell, arms in streets.arms.items()}
    junctions = [cell for cell in streets.arms if streets.is_junction(cell)]
    drawing |= {cell: _rule_for(cell, streets, dice) for cell in junctions}
    if junctions:
        drawing[max(junctions, key=streets.land.centrality.__getitem__)] = "O"
    closed: set[Move] = set()
    for street in _between(junctions, streets):
        straights = [cell for cell in street[1:-1] if drawing[cell] in "-|"]
        middle = street[len(street) // 2]
        is_walked = streets.land.is_in_town(middle) and middle not in streets.land.water
        if len(street) > SHORTEST_WITH_CROSSWALK and middle in straights and is_walked:
            drawing[middle] = "="
            straights.remove(middle)
        is_minor = not streets.is_main[street[1]] and streets.is_junction(street[-1])
        is_inner = streets.land.centrality[street[1]] > 0.3
        if straights and is_minor and is_inner and dice.random() < CHANCE_OF_ONE_WAY:
            street = street[:: dice.choice((1, -1))]
            if _close_one_lane(street, streets, closed):
                onward = {here: there - here for here, there in pairwise(street)}
                drawing |= {cell: ARROW_OF[onward[cell]] for cell in straights}
    return drawing


def _shape_of(arms: list[complex]) -> str:
    if all(arm.imag == 0 for arm in arms):
        return "-"
    return "|" if all(arm.real == 0 for arm in arms) else "+"


def _rule_for(junction: complex, streets: Streets, dice: Random) -> str:
    arms, centrality = streets.arms[junction], streets.land.centrality[junction]
    main_arms = sum(streets.is_main[junction + arm] for arm in arms)
    if main_arms == 4:
        return dice.choice("LLLO" if centrality > 0.3 else "LOO+")
    if main_arms == 3:
        return dice.choice("LLL++++O" if centrality > 0.5 else "OS++++++")
    if main_arms == 2:
        return dice.choice("L++" if len(arms) == 4 and centrality > 0.3 else "+")
    return dice.choice("SS+" if len(arms) == 4 else "S+")


def _between(junctions: list[complex], streets: Streets) -> Iterator[Path]:
    """Each street once, from a junction to the next or to a dead end."""
    seen: set[complex] = set()
    for junction in junctions:
        for arm in streets.arms[junction]:
            street = [junction, junction + arm]
            if street[-1] not in seen:
                while len(arms := streets.arms[street[-1]]) == 2:
                    street.append(street[-1] + sum(arms) - (street[-2] - street[-1]))
                seen.update(street[1:])
                yield street


def _close_one_lane(street: Path, streets: Streets, closed: set[Move]) -> bool:
    """The one from its end to its start, if every car that would have used it has a way round."""
    start, end = street[0], street[-1]
    lane = end, street[-2] - end
    arriving = [(end + arm, -arm) for arm in streets.arms[end] if arm != lane[1]]
    leaving = {(start, arm) for arm in streets.arms[start] if start + arm != street[1]}
    lane_moves = {(there, here - there) for here, there in pairwise(street)}
    shut = closed | lane_moves
    if start == end or not all(
        leaving - closed <= _within_reach(move, streets, shut)
        for move in arriving
        if move not in closed
    ):
        return False
    closed |= lane_moves
    return True


def _within_reach(first: Move, streets: Streets, closed: set[Move]) -> set[Move]:
    found, waiting = {first}, deque([first])
    while waiting and len(found) < LONGEST_DETOUR:
        cell, step = waiting.popleft()
        arms = streets.arms[cell + step]
        for arm in arms:
            move = cell + step, arm
            if (arm != -step or len(arms) == 1) and move not in closed and move not in found:
                found.add(move)
                waiting.append(move)
    return found
