"""Work on other threads, whose outcomes are taken up on the window's."""

import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

Result = TypeVar("Result")
OnError = Callable[[BaseException], object]


def settle(outcome: Future[Result], work: Callable[[], Result]) -> None:
    try:
        result = work()
    except BaseException as error:
        outcome.set_exception(error)
    else:
        outcome.set_result(result)


def in_background(work: Callable[[], Result]) -> Future[Result]:
    """Unlike an executor's threads, this one does not hold up the program's exit."""
    outcome: Future[Result] = Future()
    threading.Thread(target=settle, args=(outcome, work), daemon=True).start()
    return outcome


class Outcomes:
    def __init__(self) -> None:
        self._due: deque[Callable[[], object]] = deque()

    def expect(
        self, outcome: Future[Result], then: Callable[[Result], object] | None, on_error: OnError
    ) -> None:
        def take_up() -> None:
            if (error := outcome.exception()) is not None:
                on_error(error)
            elif then is not None:
                then(outcome.result())

        outcome.add_done_callback(lambda _: self._due.append(take_up))

    def take_up(self) -> None:
        while self._due:
            self._due.popleft()()
