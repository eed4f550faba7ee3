"""What commands say on stderr: warnings, and the progress of work that turns out to be slow."""

import math
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

QUIET_AT_FIRST_S = 1.0
TERMINAL_INTERVAL_S = 0.2
LOG_INTERVAL_S = 10.0
BAR_WIDTH = 20


def warn(text: str) -> None:
    print(f"Warning: {text}", file=sys.stderr)


@contextmanager
def progress(task: str, quiet_s: float = QUIET_AT_FIRST_S) -> Iterator[Callable[[float], None]]:
    """Yield a function that takes the share done. A terminal's line is redrawn, then cleared."""
    is_terminal = sys.stderr.isatty()
    interval = TERMINAL_INTERVAL_S if is_terminal else LOG_INTERVAL_S
    due = time.monotonic() + quiet_s
    width = 0

    def report(share: float) -> None:
        nonlocal due, width
        if time.monotonic() >= due:
            due = time.monotonic() + interval
            line = f"{task}: {math.floor(100 * share):3}%"
            if is_terminal:
                line += f" [{'#' * math.floor(BAR_WIDTH * share):.<{BAR_WIDTH}}]"
            width = len(line)
            print(line, end="\r" if is_terminal else "\n", file=sys.stderr, flush=True)

    try:
        yield report
    finally:
        if is_terminal and width:
            print(" " * width, end="\r", file=sys.stderr, flush=True)
