"""The rows that describe traffic lights.

A junction has twelve *streams*, numbered as its signal groups are: on each arm, all its cars, its
cars that turn across oncoming traffic, and the people who cross it. A set of streams is the bits
of a number. So is a set of signals.
"""

from typing import Annotated

from alien_city.city.tables import ARMS, FIRST_WALKERS_GROUP, GROUPS_PER_JUNCTION
from alien_city.kernels.bundle import Bundle
from alien_city.kernels.tables import Long, Table

ALL_RED_S = 0.5
WALK_S = 7.0
WALK_CLEARANCE_S = 6.0  # to cross 7 m of road at 1.2 m/s
ROUNDING_S = 1e-6

CAR_STREAMS = (1 << FIRST_WALKERS_GROUP) - 1
WALKER_STREAMS = (1 << GROUPS_PER_JUNCTION) - 1 - CAR_STREAMS

# In the order of level.plans.BUILT_IN_SIGNALS.
STOP_LAMP, WAIT_LAMP, GO_LAMP, ARROW_LAMP, WALK_LAMP = (1 << bit for bit in range(5))

# What runs a junction. The first five are the values of the setting `light_control`.
CONTROLS = ("fixed", "actuated", "max_pressure", "flashing", "off", "held", "asked")
FIXED, ACTUATED, MAX_PRESSURE, FLASHING, DARK, HELD, ASKED = range(len(CONTROLS))

SignalsOfArms = Annotated[Table[int], f"({ARMS},)i8"]


class Stage:
    """A step of a cycle, or a phase: streams that go together."""

    seconds: float
    ends_at: float  # s into the cycle
    blinks_for: float  # s
    signals: SignalsOfArms
    going_out: SignalsOfArms  # those that the next step lacks
    green: int  # streams
    amber: int  # streams


class Program:
    """A plan."""

    period: float  # s
    lag: float  # s for each metre east or south: the offset of a junction that has none
    first_stage: int
    stage_count: int
    first_phase: int  # among the stages, too
    phase_count: int
    first_override: int
    override_count: int


class Override:
    start: float  # an hour of the day
    end: float
    program: int  # or NONE
    control: int  # or NONE


class Intergreen:
    amber: float  # s
    conflicts: Annotated[Table[int], f"({GROUPS_PER_JUNCTION},)i4"]  # for each stream


class Programs(Bundle):
    intergreen: Intergreen
    programs: Table[Program]
    stages: Table[Stage]
    overrides: Table[Override]


class Controller:
    """Of one junction."""

    wakes_at: float  # s
    usual_control: int  # the setting, when it last woke
    # What it has been told:
    program: int
    offset: float  # s
    has_offset: bool
    control: int  # or NONE for the setting
    driver: int  # HELD or ASKED while something outside drives it, or else NONE
    asked_phase: int
    held: Stage
    # What it is doing:
    running_program: int
    running_control: int
    careful_until: float  # s. A cycle that has just taken over is not yet trusted to clear the way.
    is_in_step: bool  # with its cycle
    is_off: bool
    green: int  # streams
    amber: int  # streams
    phase: int  # or NONE
    phase_began: float  # s
    walk_until: float  # s


class Signal:
    """What agents see of one signal group."""

    stops_at: float  # s: when it next shows stop, as far as that is known
    pressed_at: float  # s: when someone last waited at its kerb
    showing: int
    has_arrow: bool  # cars that turn across oncoming traffic have a group of their own just now


class Head:
    """The rest of a signal group."""

    until: float  # s: when its amber may end and, after that, when what crosses it may start
    called_at: float  # s: since when someone has waited for it, or NEVER
    lit: Long  # signals
    blinking: Long  # signals
    blinks_from: float  # s


class Detection:
    """What the detectors of one signal group find."""

    coming: int  # cars that it would let go, or 1 if anybody waits to walk
    standing: int
    pressure: float  # cars, less those that stand where they are going
    is_flowing: bool  # a car is about to use it
