"""Ctrl+C as a request to stop at the next safe moment."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def ctrl_c_as_request() -> Iterator[threading.Event]:
    """The first Ctrl+C only sets the event. A second one stops at once."""
    asked = threading.Event()
    if threading.current_thread() is not threading.main_thread():  # which alone gets signals
        yield asked
        return

    def note_request(*_: object) -> None:
        asked.set()
        signal.signal(signal.SIGINT, signal.default_int_handler)

    before = signal.signal(signal.SIGINT, note_request)
    try:
        yield asked
    finally:
        signal.signal(signal.SIGINT, before)
