"""What a tick returns. The values let a condition return a bool."""

from typing import TypeAlias

Status: TypeAlias = int

FAILURE = 0
SUCCESS = 1
RUNNING = 2
SKIPPED = 3  # by a RunOnce that has had its turn. No leaf returns it.
SUSPENDED = 4  # the tick has stopped at a Python leaf, and is yet to be resumed
