"""The reasons that cars and pedestrians share. Each is a verb, a colon and a cause."""

import math

import numpy as np

from alien_city.kernels.tables import NONE
from alien_city.sim.agents import Agent
from alien_city.sim.demand import has_been_sent, share_wanted
from alien_city.sim.events import CAR_ACCIDENT, PEDESTRIAN_ACCIDENT
from alien_city.sim.world import Demand, World


def has_just_set_out(world: World, agent: Agent) -> bool:
    """Its senses and wishes are then still those of its last trip."""
    return agent.marks == 0 and agent.mark_times[0] == world.clock.now


def time_left(world: World, agent: Agent) -> str:
    return f"{max(math.ceil(agent.until - world.clock.now), 0)} s"


def why_it_is_idle(world: World, agent: Agent) -> str:
    if 0 <= world.clock.now - agent.until < world.rules.time_step:
        return "starting: it has got over its accident"
    return "standing: its tree asks for no speed"


def why_it_stays_in(world: World, demand: Demand, agent: Agent, wanted: int) -> str | None:
    if agent.origin == NONE or (
        not has_been_sent(agent) and demand.outlooks[agent.origin].others_weight <= 0
    ):
        return "it has nowhere to go"
    if has_been_sent(agent):
        return None
    if agent.row >= wanted:
        return f"the settings ask for only {wanted}"
    if agent.row + 0.5 >= wanted * share_wanted(world):
        return "fewer set out at this hour"
    return None


def accident_of(world: World, agent: Agent, kind: str) -> str:
    """`kind` is "car" or "pedestrian"."""
    events, count = world.events, world.clock.event_count
    is_party = events[kind] == agent.row
    if kind == "car":
        is_party |= events["other_car"] == agent.row
    kinds = events["kind"]
    rows = np.flatnonzero(is_party & ((kinds == CAR_ACCIDENT) | (kinds == PEDESTRIAN_ACCIDENT)))
    others = []
    if len(rows):
        event = events[int(rows[((rows - count) % len(events)).argmax()])]
        parties = ("car", event.car), ("car", event.other_car), ("pedestrian", event.pedestrian)
        others = [party for party in parties if party[1] != NONE and party != (kind, agent.row)]
    cause = f"accident with {others[0][0]} {others[0][1]}" if others else "accident"
    return f"still: {cause}, for {time_left(world, agent)} more"
