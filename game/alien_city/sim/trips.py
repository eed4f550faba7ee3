"""The start of a trip, and the watch that is kept on its progress."""

from alien_city.behavior.ticking import halt
from alien_city.kernels.geometry import dot
from alien_city.kernels.jit import kernel
from alien_city.sim.agents import MARKS_KEPT, NEVER, SOBER, Agent
from alien_city.sim.world import Event, World

RESTING_SPEED = 0.1  # m/s
OVERDUE_S = 45.0  # a delay beyond which others give way to a car
MARK_SPACING_M = 10 / MARKS_KEPT  # so the oldest is 10 m back


@kernel
def start_trip(world: World, agent: Agent) -> None:
    """Its position and odometer must be set."""
    agent.on_street, agent.state, agent.asking_since = True, SOBER, NEVER
    world.clock.agents_on_street += 1
    halt(agent.tree)
    agent.set_out_at, agent.set_out_from = world.clock.now, agent.odometer
    agent.last_mark, agent.marks, agent.stops = agent.position, 0, 0
    for mark in range(MARKS_KEPT):
        agent.mark_times[mark] = world.clock.now


@kernel
def time_lost(world: World, agent: Agent, free_speed: float) -> float:
    """The delay of its trip so far."""
    return world.clock.now - agent.set_out_at - (agent.odometer - agent.set_out_from) / free_speed


@kernel
def describe_trip(world: World, event: Event, agent: Agent, free_speed: float) -> None:
    """One that has just finished."""
    duration, distance = world.clock.now - agent.set_out_at, agent.odometer - agent.set_out_from
    delay, sums = time_lost(world, agent, free_speed), world.trip_sums[event.kind]
    event.origin, event.destination, event.stops = agent.origin, agent.destination, agent.stops
    event.duration, event.distance, event.delay = duration, distance, delay
    sums.duration += duration
    sums.distance += distance
    sums.delay += delay
    sums.stops += agent.stops


@kernel
def end_trip(world: World, agent: Agent, stay: float) -> None:
    agent.on_street, agent.state, agent.speed, agent.needs_path = False, SOBER, 0.0, False
    world.clock.agents_on_street -= 1
    agent.origin, agent.until = agent.destination, world.clock.now + stay


@kernel
def delay_of(world: World, agent: Agent) -> float:
    """Seconds since it was 10 m back."""
    return world.clock.now - agent.mark_times[agent.marks % MARKS_KEPT]


@kernel
def note_rest(agent: Agent) -> None:
    agent.has_rested |= abs(agent.speed) < RESTING_SPEED


@kernel
def note_progress(world: World, agent: Agent) -> bool:
    """Whether it has reached a new mark. They lie apart, so shuffling about is no progress."""
    advance = agent.position - agent.last_mark
    if dot(advance, advance) < MARK_SPACING_M * MARK_SPACING_M:
        return False
    agent.longest_wait = max(agent.longest_wait, delay_of(world, agent))
    agent.mark_times[agent.marks % MARKS_KEPT] = world.clock.now
    agent.last_mark = agent.position
    agent.stops += agent.has_rested & (agent.marks > 0)  # to start from rest is no stop
    agent.has_rested = False
    agent.marks += 1
    return True
