"""Pictures and clips of a simulation, with no window."""

import math
import weakref
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from numbers import Integral, Real

from alien_city.errors import InputError
from alien_city.near_miss import quoted, suggest
from alien_city.sim.snapshot import Snapshot
from alien_city.simulation import Simulation
from alien_city.view.directing import Director, Shot
from alien_city.view.display import offscreen
from alien_city.view.overlays import OVERLAYS
from alien_city.view.overlays.overlay import Overlay
from alien_city.view.picture import Picture
from alien_city.view.quality import quality_named
from alien_city.view.scene import Scene
from alien_city.view.sky import Sky

SIDES_PX = (16, 8192)


class Photographer:
    """It keeps its OpenGL context and the city's scene, so that only the first picture is slow."""

    def __init__(self, size: Sequence[int], quality: str) -> None:
        least, most = SIDES_PX
        if (
            not isinstance(size, Sequence)
            or len(size) != 2
            or not all(isinstance(side, Integral) and least <= int(side) <= most for side in size)
        ):
            raise InputError(
                f"A picture has a width and a height of {least} to {most} pixels, not {size!r}."
            )
        self.size, self.quality = (int(size[0]), int(size[1])), quality
        preset, resources = quality_named(quality), ExitStack()
        self.close = weakref.finalize(self, resources.close)
        self._sky = Sky(resources.enter_context(offscreen(self.size)), preset)
        resources.callback(self._sky.clear)
        self._scenery: object = None
        self._overlays: dict[str, Overlay] = {}

    def picture(
        self, sim: Simulation, shot: Shot, overlays: Sequence[str] = (), hour: float | None = None
    ) -> Picture:
        if hour is not None and not (isinstance(hour, Real) and 0 <= hour <= 24):
            raise InputError(f"hour must be a number from 0 to 24, not {hour!r}.")
        self.set_up(sim, overlays)
        self._scene.hour = hour
        self._scene.forget_motion()
        snapshot = sim.snapshot()
        return self._shoot(sim, snapshot, Director(shot, sim, snapshot, self._sky.aspect), 1, 0)

    def frames(
        self,
        sim: Simulation,
        shot: Shot,
        overlays: Sequence[str],
        count: int,
        frame_s: float,
        speed: float,
    ) -> Iterator[Picture]:
        """Runs the simulation on, `speed` times as fast as the clip."""
        self.set_up(sim, overlays)
        self._scene.hour = None
        snapshot, time_step, steps = sim.snapshot(), sim.settings.time_step, 0
        director = Director(shot, sim, snapshot, self._sky.aspect)
        for frame in range(count):
            due = frame * frame_s * speed / time_step
            if (behind := math.ceil(due - 1e-6) - steps) > 0:
                sim.run(behind * time_step)
                snapshot, steps = sim.snapshot(), steps + behind
            yield self._shoot(sim, snapshot, director, min(1 - (steps - due), 1), frame_s)

    def set_up(self, sim: Simulation, overlays: Sequence[str]) -> None:
        names = [overlays] if isinstance(overlays, str) else list(overlays)
        check_overlays(names)
        if sim.scenery is not self._scenery:
            self._sky.clear()
            self._scenery, self._overlays = None, {}
            self._scene = Scene(self._sky, sim.level, sim.scenery)
            self._scenery = sim.scenery
        for name, kind in OVERLAYS.items():
            if name in names and name not in self._overlays:
                self._overlays[name] = kind(self._sky)
            elif name not in names and name in self._overlays:
                self._overlays.pop(name).close()

    def _shoot(
        self, sim: Simulation, snapshot: Snapshot, director: Director, blend: float, seconds: float
    ) -> Picture:
        self._scene.show(snapshot, director.viewpoint(snapshot, blend, seconds), blend)
        for overlay in self._overlays.values():
            overlay.gather(sim, at_once=True)
            overlay.catch_up()
        self._sky.draw()
        return Picture.of(self._sky.output)


def check_overlays(names: Sequence[str]) -> None:
    for name in names:
        if name not in OVERLAYS:
            raise InputError(f"There is no overlay {quoted(name)}. {suggest(name, OVERLAYS)}")
