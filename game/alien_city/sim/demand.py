"""Who sets out, and for where."""

from alien_city.kernels.chance import uniform
from alien_city.kernels.clock import HOURS_A_DAY
from alien_city.kernels.jit import kernel
from alien_city.sim.agents import Agent
from alien_city.sim.world import Demand, World, hour_of

RETRY_S = 5.0  # at most: how long one who stays in takes to notice that it is wanted again


@kernel
def share_wanted(world: World) -> float:
    """Of all agents, at this hour."""
    shares = world.hourly_demand
    along = hour_of(world) / HOURS_A_DAY * len(shares)
    earlier, later = shares[int(along) % len(shares)], shares[(int(along) + 1) % len(shares)]
    return earlier + (later - earlier) * (along - int(along))


@kernel
def has_been_sent(agent: Agent) -> bool:
    """Indoors, an agent's destination is where it is, unless it has been sent somewhere."""
    return agent.destination != agent.origin


@kernel
def stays_in(world: World, demand: Demand, agent: Agent, wanted: int) -> bool:
    """If so, it will ask again later. The last rows are the first to stay in."""
    is_wanted = agent.row + 0.5 < wanted * share_wanted(world)
    if has_been_sent(agent) or (is_wanted and demand.outlooks[agent.origin].others_weight > 0):
        return False
    agent.until = world.clock.now + uniform(agent.dice, 0.0, RETRY_S)
    return True


@kernel
def choose_destination(demand: Demand, agent: Agent, start: int) -> None:
    """By weight, any other stop that can be reached from `start`."""
    outlook = demand.outlooks[start]
    drawn = uniform(agent.dice, 0.0, outlook.others_weight)
    if drawn >= outlook.weight_before:
        drawn += outlook.weight
    low, high = outlook.first_choice, outlook.first_choice + outlook.choice_count - 1
    while low < high:
        middle = (low + high) // 2
        if drawn < demand.choices[middle].weight_so_far:
            high = middle
        else:
            low = middle + 1
    agent.destination = demand.choices[low].stop
