"""Grows the streets: avenues first, and then ever smaller ones in the room that is left.

Each is a random walk from a road that is already there, kept only if it fits. So the town is in
one piece, and no two roads touch unless they join.
"""

import math
from itertools import groupby, pairwise, product
from random import Random
from typing import NamedTuple

from alien_city.level.town.land import Land

STEPS = (1 + 0j, 1j, -1 + 0j, -1j)
NEARBY = [complex(*at) for at in product(range(-2, 3), repeat=2) if 0 < sum(map(abs, at)) <= 2]
LONGEST_BRIDGE = 6  # cells
TRIES_FROM_DEAD_END = 30
WANDER = 0.12  # cells sideways for each one ahead, at random
Path = list[complex]


class Grade(NamedTuple):
    is_main: bool
    gap: int  # cells kept free on each side
    shortest: int  # steps
    longest: int
    crosses: float  # the chance that it goes on beyond the junction where it ends
    rounds: int  # of tries from each side of each road cell
    bridges: bool = False
    leaves_town: bool = False
    dead_ends: float = 0  # the chance that one that joins nothing is kept


HIGHWAY = Grade(True, 2, 3, 1000, 0, 0, bridges=True, leaves_town=True)
AVENUE = Grade(True, 8, 11, 90, 0.9, 3, bridges=True, dead_ends=0.25)
STREET = Grade(True, 4, 7, 40, 0.6, 3, bridges=True, dead_ends=0.1)
LANE = Grade(False, 2, 6, 20, 0.3, 2)
CLOSE = Grade(False, 2, 3, 7, 0, 1, dead_ends=0.3)


class Streets:
    def __init__(self, land: Land, dice: Random) -> None:
        self.land, self.dice = land, dice
        self.arms: dict[complex, list[complex]] = {}  # the steps to the cells that each one joins
        self.is_main: dict[complex, bool] = {}
        middle = complex(land.size // 2, land.size // 2)
        self.arms[middle], self.is_main[middle] = [], True
        for step in STEPS:
            any(self._try(middle, step, HIGHWAY) for _ in range(20))
        for grade in AVENUE, STREET, LANE, CLOSE:
            self._fill(grade)
            if grade != CLOSE:
                self._finish_dead_ends(grade._replace(gap=2, shortest=1, longest=14, dead_ends=0))

    def is_junction(self, cell: complex) -> bool:
        return len(self.arms.get(cell, ())) > 2

    def _fill(self, grade: Grade) -> None:
        starts = [*product(self.arms, STEPS)] * grade.rounds
        while starts:
            chosen = self.dice.randrange(len(starts))
            starts[chosen], starts[-1] = starts[-1], starts[chosen]
            path = self._try(*starts.pop(), grade)
            while path:
                starts += [*product(path[1:-1], STEPS)] * grade.rounds
                goes_on = self.is_junction(path[-1]) and self.dice.random() < grade.crosses
                tries = (self._try(path[-1], path[-1] - path[-2], grade) for _ in range(4))
                path = next(filter(None, tries), None) if goes_on else None

    def _finish_dead_ends(self, grade: Grade) -> None:
        for tip in [cell for cell, arms in self.arms.items() if len(arms) == 1]:
            for _ in range(TRIES_FROM_DEAD_END):
                if len(self.arms[tip]) == 1 and self.land.is_in_town(tip):
                    self._try(tip, self.dice.choice(STEPS), grade)

    def _try(self, start: complex, heading: complex, grade: Grade) -> Path | None:
        if start + heading in self.arms or not self._can_join(start):
            return None
        path = self._walk(start, heading, grade)
        if len(path) <= grade.shortest:
            return None
        meets_road, fitting = path[-1] in self.arms, self._first_misfit(path, grade)
        if not (meets_road and fitting == len(path) and self._ends_well(path)):
            del path[max(fitting - 3 * meets_road, 0) :]
            if len(path) <= grade.shortest or not self._may_be_dead_end(path, grade):
                return None
        for here, there in pairwise(path):
            self.arms.setdefault(here, []).append(there - here)
            self.arms.setdefault(there, []).append(here - there)
            self.is_main.setdefault(there, grade.is_main)
        return path

    def _can_join(self, cell: complex) -> bool:
        """Junctions keep two cells of road between them, for cars to queue in."""
        if cell in self.land.water:
            return False
        return len(self.arms[cell]) != 2 or not any(self.is_junction(cell + by) for by in NEARBY)

    def _walk(self, start: complex, heading: complex, grade: Grade) -> Path:
        """Until it meets a road or can go no farther. Its sidesteps follow the land's grain."""
        dice, path, turns_left = self.dice, [start], 2
        steps, owed, stride = [heading], dice.uniform(-0.5, 0.5), dice.choice((1, 1, 2))
        length = dice.randint((grade.shortest + grade.longest) // 2, grade.longest)
        while len(path) <= length:
            if not steps and self._must_keep_straight(path[-1], heading):
                steps = [heading]
            elif not steps:
                owed += self.land.grain[path[-1]] + dice.gauss(0, WANDER)
                sideways = stride * round(owed / stride / 1.3)
                steps = [heading, *[heading * math.copysign(1, owed) * 1j] * abs(sideways)]
                owed -= sideways
            step = steps.pop()
            if not self._is_open(path[-1], step, grade):
                ways = [step * turn for turn in dice.sample((1j, -1j), 2)]
                ways = [way for way in ways if self._is_open(path[-1], way, grade)]
                ways = [way for way in ways if path[-1] + way not in path[-2:]]
                if not (ways and turns_left) or grade.leaves_town or len(path) == 1:
                    break
                step = heading = ways[0]
                steps, turns_left = [], turns_left - 1
            path.append(path[-1] + step)
            if path[-1] in self.arms:
                break
        return path

    def _must_keep_straight(self, cell: complex, heading: complex) -> bool:
        is_near_road = any(cell + heading * ahead in self.arms for ahead in (-1, 1, 2, 3))
        return is_near_road or cell in self.land.water or cell + heading in self.land.water

    def _is_open(self, cell: complex, step: complex, grade: Grade) -> bool:
        land, ahead = self.land, cell + step
        if ahead in land.water:
            return grade.bridges
        if grade.leaves_town:
            return ahead in land.centrality
        return ahead in self.arms or (land.is_in_town(ahead) and ahead not in land.woods)

    def _ends_well(self, path: Path) -> bool:
        start, end = path[0], path[-1]
        is_too_short = end - start in NEARBY and len(self.arms[start]) > 1 < len(self.arms[end])
        return end != start and self._can_join(end) and not is_too_short

    def _may_be_dead_end(self, path: Path, grade: Grade) -> bool:
        end, others = path[-1], path[:-3]
        if grade.leaves_town:
            is_wanted = not self.land.is_in_town(end)
        else:
            is_wanted = self.dice.random() < grade.dead_ends and self.land.centrality[end] < 0.7
        is_crowded = any(end + by in self.arms or end + by in others for by in (0, *NEARBY))
        return is_wanted and not is_crowded and end not in self.land.water

    def _first_misfit(self, path: Path, grade: Grade) -> int:
        """The first cell that is too near another road or too far out on water, if any."""
        own = {cell: number for number, cell in reversed([*enumerate(path)])}
        steps = [there - here for here, there in pairwise(path)]
        runs = [len(run) for _, same in groupby(steps) for run in [[*same]] for _ in run]
        last, afloat = len(path) - 1 if path[-1] in self.arms else len(path) + grade.gap, 0
        for number, here in enumerate(path[1:-1], 1):
            afloat = afloat + 1 if here in self.land.water else 0
            if afloat > LONGEST_BRIDGE * (steps[number - 1] == steps[number]) or own[here] < number:
                return number
            for step in number - 1, number:
                # Less on a sidestep, and near the ends, where the roads that it joins lie.
                gap = min(grade.gap if runs[step] > 2 else 2, number, last - number)
                for reach, side in product(range(1, gap + 1), (1j, -1j)):
                    cell = here + steps[step] * side * reach
                    if abs(own[cell] - number) > reach if cell in own else cell in self.arms:
                        return number
        return len(path)
