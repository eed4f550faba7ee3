"""The activity in front and those that wait behind it, and how one gives way to another."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from alien_city.errors import InputError
from alien_city.ui.activity import Activity
from alien_city.ui.flying import Camera
from alien_city.ui.loading import Loading

if TYPE_CHECKING:
    from alien_city.ui.shell import Shell


class Activities:
    def __init__(self, shell: "Shell") -> None:
        self._shell = shell
        self.front: Activity | None = None
        self.camera = Camera()  # the front one's
        self.loading: Loading | None = None  # the latest
        self._suspended: list[tuple[Activity, Camera]] = []

    @property
    def behind(self) -> Activity | None:
        """The one that `back` returns to."""
        return self._suspended[-1][0] if self._suspended else None

    def open(
        self, make: Callable[[], Activity], what: str, ending: Sequence[Activity], compiles: bool
    ) -> None:
        """Those that are not `ending` wait behind it."""

        def load() -> None:
            self.loading = loading = Loading(make, what, compiles)
            self._shell.dialogs.open(loading)
            self._shell.when_done(
                loading.outcome, partial(self._enter, loading, ending), partial(self._fail, loading)
            )

        self._unless_work_is_lost(ending, load)

    def back(self) -> None:
        """Return to the one that this was opened over. With none, quit."""
        if self._suspended:
            self._unless_work_is_lost(self.stack()[:1], self._come_back)
        else:
            self.quit()

    def quit(self) -> None:
        self._unless_work_is_lost(self.stack(), lambda: setattr(self._shell, "is_open", False))

    def close(self) -> None:
        """All of them, without asking."""
        for activity in self.stack():
            activity.close()
        self.front, self.loading, self._suspended = None, None, []

    def stack(self) -> list[Activity]:
        """The front one first."""
        waiting = [activity for activity, _ in reversed(self._suspended)]
        return [] if self.front is None else [self.front, *waiting]

    def _unless_work_is_lost(self, ending: Sequence[Activity], go_on: Callable[[], None]) -> None:
        losses = {activity: loss for activity in ending if (loss := activity.unsaved_work())}
        if not losses:
            go_on()
            return
        ask_again = partial(self._unless_work_is_lost, ending, go_on)
        save = next((activity.save_work for activity in losses if activity.save_work), None)
        saves = {"Save": partial(save, ask_again)} if save else {}
        self._shell.confirm("\n".join(losses.values()), {**saves, "Discard": go_on})

    def _enter(self, loading: Loading, ending: Sequence[Activity], activity: Activity) -> None:
        if loading.is_done:  # cancelled
            activity.close()
            return
        loading.is_done = True
        before, camera = self.front, self.camera
        self.front, self.camera = activity, Camera()
        try:
            self._shell.restage()
        except InputError:  # such as a mesh that cannot be read
            activity.close()
            self.front, self.camera = before, camera
            self._shell.restage()
            raise
        if before is not None and before not in ending:
            before.suspend()
            self._suspended.append((before, camera))
        for ended in ending:
            ended.close()
        self._suspended = [each for each in self._suspended if each[0] not in ending]
        self.camera.viewpoint = activity.first_view()
        activity.resume()

    def _fail(self, loading: Loading, error: BaseException) -> None:
        if self.front is None:
            raise error
        if not loading.is_done:
            loading.is_done = True
            self._shell.show_error(error)

    def _come_back(self) -> None:
        assert self.front is not None
        self.front.close()
        self.front, self.camera = self._suspended.pop()
        self._shell.restage()
        self.front.resume()
