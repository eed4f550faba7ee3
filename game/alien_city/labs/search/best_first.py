"""The one search. The four algorithms differ only in the priority that they give a node:

    breadth-first   links so far
    uniform cost    cost so far
    A*              cost so far + estimate
    weighted A*     cost so far + w * estimate

No node is expanded twice. With a consistent estimate, the cost is still at most w times the best.
"""

import math

import numpy as np

from alien_city.kernels.bundle import Bundle
from alien_city.kernels.jit import entry_point, inlined_kernel, kernel
from alien_city.kernels.machine import prefetch
from alien_city.kernels.tables import NONE, Single, Table
from alien_city.labs.search.frontier import Frontier, clear, is_empty, pop, push

EXPANDED = -1.0  # as what a node has spent: nothing can improve on it
LEVELS_SPREAD = 31.0  # breadth-first priorities are whole numbers: two buckets for each


class Node:
    spent: float  # on the best way to it so far. Infinite between searches.
    parent: int
    first_link: int
    end_link: int
    x: Single
    y: Single


class Link:
    cost: Single
    target: int


class Measures:
    is_manhattan: bool
    cost_per_distance: float  # no link is cheaper, so the estimate is consistent
    dearest_link: float
    longest_link: float


class Space(Bundle):
    """A graph, and the room to search it."""

    nodes: Table[Node]
    links: Table[Link]
    measures: Measures
    frontier: Frontier
    expanded: Table[int]
    path: Table[int]  # backwards


@inlined_kernel
def _distance(is_manhattan: bool, across: float, up: float) -> float:
    return abs(across) + abs(up) if is_manhattan else math.sqrt(across * across + up * up)


@kernel
def _trace_back(space: Space, goal: int) -> tuple[int, float]:
    """Fill in the path, and give its number of nodes and its cost."""
    space.path[0], count, cost = goal, 1, 0.0
    while space.nodes[space.path[count - 1]].parent != NONE:
        here = space.path[count - 1]
        space.path[count] = space.nodes[here].parent
        parent, cheapest = space.path[count], math.inf
        for row in range(space.nodes[parent].first_link, space.nodes[parent].end_link):
            if space.links[row].target == here:
                cheapest = min(cheapest, space.links[row].cost)
        count, cost = count + 1, cost + cheapest
    return count, cost


@kernel
def _expand_until(space: Space, start: int, goal: int, counts_cost: bool, weight: float) -> int:
    nodes, frontier, measures = space.nodes, space.frontier, space.measures
    is_manhattan, weight = measures.is_manhattan, weight * measures.cost_per_distance
    goal_x, goal_y = np.float64(nodes[max(goal, 0)].x), np.float64(nodes[max(goal, 0)].y)
    spread = measures.dearest_link + weight * measures.longest_link
    clear(frontier, spread if counts_cost else LEVELS_SPREAD)
    nodes[start].spent, nodes[start].parent = 0.0, NONE
    push(frontier, start, 0.0)
    count = 0
    while not is_empty(frontier):
        here = pop(frontier)
        so_far = nodes[here].spent
        if so_far == EXPANDED:  # an entry from before a better way was found
            continue
        nodes[here].spent, space.expanded[count] = EXPANDED, here
        count += 1
        if here == goal:
            break
        for row in range(nodes[here].first_link, nodes[here].end_link):
            link = space.links[row]
            spent = so_far + (link.cost if counts_cost else 1.0)
            onward = nodes[link.target]
            if spent < onward.spent:
                onward.spent, onward.parent = spent, here
                left = _distance(is_manhattan, goal_x - onward.x, goal_y - onward.y)
                push(frontier, link.target, spent + weight * left)
                prefetch(space.links[onward.first_link])
    return count


@entry_point
def best_first(
    space: Space, start: int, goal: int, counts_cost: bool, weight: float
) -> tuple[int, int, float]:
    """The nodes expanded, the nodes on the path, and its cost. A goal of NONE is never reached."""
    count = _expand_until(space, start, goal, counts_cost, weight)
    for entry in range(space.frontier.tally.added):
        space.nodes[space.frontier.entries[entry].node].spent = math.inf
    if space.expanded[count - 1] != goal:
        return count, 0, math.inf
    length, cost = _trace_back(space, goal)
    return count, length, cost
