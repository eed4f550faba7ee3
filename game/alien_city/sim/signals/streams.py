"""Streams as plans speak of them: which a step lets go, which cross, and what they are called."""

from collections.abc import Iterator, Sequence

from alien_city.city.tables import ARMS, FIRST_ARROW_GROUP, FIRST_WALKERS_GROUP, GROUPS_PER_JUNCTION
from alien_city.level.plans import GO, TURN, WAIT, WALK, Aspect
from alien_city.level.sides import CLOCKWISE
from alien_city.sim.signals.guard import losing_green

STREAM_SIGNALS = (GO, TURN, WALK)  # for each run of four streams


def each_of(streams: int) -> Iterator[int]:
    return (stream for stream in range(GROUPS_PER_JUNCTION) if streams >> stream & 1)


def written(stream: int) -> str:
    """As in a level file."""
    return f"`{CLOCKWISE[stream % ARMS]}: {STREAM_SIGNALS[stream // ARMS]}`"


def green_of(aspect: Aspect) -> int:
    return sum(
        1 << kind * ARMS + arm
        for kind, signal in enumerate(STREAM_SIGNALS)
        for arm, signals in enumerate(aspect.arms)
        if signal in signals
    )


def ambers_of(steps: Sequence[Aspect]) -> list[int]:
    """For each step, the streams that are ending. After a stop, `wait` only says to get ready."""
    greens, ambers = [green_of(step) for step in steps], [0] * len(steps)
    for number in 2 * list(range(len(steps))):
        arms = sum(1 << arm for arm, signals in enumerate(steps[number].arms) if WAIT in signals)
        ending = losing_green(greens[number - 1], greens[number]) | ambers[number - 1]
        ambers[number] = ending & (arms | arms << FIRST_ARROW_GROUP) & ~greens[number]
    return ambers


def conflicts_of(driving_side: str) -> tuple[int, ...]:
    """For each stream, those that may not move with it. A car that turns on `go` gives way."""
    across = 1 if driving_side == "right" else -1
    crossing = [0] * GROUPS_PER_JUNCTION
    for arm in range(ARMS):
        side, opposite, way_out = ((arm + turns) % ARMS for turns in (1, 2, across))
        arrow, others = FIRST_ARROW_GROUP + arm, set(range(ARMS)) - {arm}
        for one, other in (
            (arm, side),
            (arm, FIRST_WALKERS_GROUP + arm),
            (arm, FIRST_WALKERS_GROUP + opposite),
            *((arrow, whole_arm) for whole_arm in others),
            (arrow, FIRST_ARROW_GROUP + side),
            (arrow, FIRST_WALKERS_GROUP + arm),
            (arrow, FIRST_WALKERS_GROUP + way_out),
        ):
            crossing[one] |= 1 << other
            crossing[other] |= 1 << one
    return tuple(crossing)
