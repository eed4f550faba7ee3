"""The one class that the window, the command line and Python programs all run a city through."""

import os
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any, cast

from alien_city.city.scenery import Scenery
from alien_city.level.level import Level
from alien_city.level.loading import load_level, with_settings
from alien_city.limits import LARGEST_SEED, duration, whole_number
from alien_city.settings import Settings
from alien_city.sim import readings
from alien_city.sim.blueprint import draw_up, warnings_of
from alien_city.sim.changes import level_as_chosen, waits_for_reset
from alien_city.sim.closures import closed_streets
from alien_city.sim.columns import Records
from alien_city.sim.commands import COMMANDS
from alien_city.sim.inspection import Inspection, inspect_car, inspect_pedestrian
from alien_city.sim.record import level_from_json, read_record, record_of
from alien_city.sim.run import Entry, Run
from alien_city.sim.saving import open_run, write_run
from alien_city.sim.signals.lights import Lights
from alien_city.sim.snapshot import Snapshot, take_snapshot
from alien_city.sim.trees.facade import Trees
from alien_city.sim.trees.python_leaves import Leaves, find_leaves
from alien_city.sim.world import World

if TYPE_CHECKING:
    from alien_city.view.photographer import Photographer
    from alien_city.view.picture import Picture

Place = str | tuple[int, int]  # a name, or a column and a row
MOST_THREADS = 64


class Simulation:
    """A city and its run. The same level, settings and seed always give the same run.

    `level` is a built-in level's name or a file's path. Any setting can be given as a keyword.
    `threads` changes only how fast it goes. `leaves` names those written in Python: files,
    modules or the leaves themselves.
    """

    _photographer: "Photographer | None" = None

    def __init__(
        self,
        level: str | os.PathLike[str] | Level = "downtown",
        seed: int = 1,
        *,
        threads: int = 1,
        leaves: Leaves = (),
        **settings: Any,
    ) -> None:
        whole_number("threads", threads, 1, MOST_THREADS)
        whole_number("seed", seed, 0, LARGEST_SEED)
        if not isinstance(level, Level):
            level = load_level(level, **settings)
        elif settings:
            level = with_settings(level, **settings)
        self._run = Run(draw_up(level), int(seed), threads, COMMANDS, find_leaves(leaves))

    @property
    def _world(self) -> World:
        return self._run.world

    def reset(self, seed: int | None = None, **settings: Any) -> None:
        """Go back to time 0. What the user has changed stays so, and any setting can be given."""
        seed = self.seed if seed is None else whole_number("seed", seed, 0, LARGEST_SEED)
        level, blueprint = level_as_chosen(self._run), self._run.blueprint
        if settings:
            level = with_settings(level, **settings)
        if waits_for_reset(blueprint.level, level):
            blueprint = draw_up(level)
        self._run.restart(blueprint, level, seed)

    def step(self) -> None:
        """Advance by one time step."""
        self._run.advance(1)

    def run(self, seconds: float) -> None:
        """Advance by this many simulated seconds, to the nearest step."""
        self._run.advance(self._run.steps_in(duration("seconds", seconds)))

    @property
    def hour(self) -> float:
        """Of the day, from 0 to 24."""
        return self.settings.hour_at(self.time)

    @property
    def time(self) -> float:
        """Simulated seconds since the start."""
        return float(self._world.clock.now)

    @property
    def seed(self) -> int:
        return self._run.seed

    @property
    def level(self) -> Level:
        return self._run.level

    @property
    def chosen_level(self) -> Level:
        """With the settings that the user has changed, and without those that events have."""
        return level_as_chosen(self._run)

    @property
    def settings(self) -> Settings:
        return self._run.level.settings

    @property
    def warnings(self) -> tuple[str, ...]:
        """What is allowed in the level but probably not meant, such as a house that is cut off."""
        return warnings_of(self._run.blueprint, self.level)

    @property
    def cars(self) -> Records:
        """A read-only copy, with a row for each car."""
        return readings.agent_records(self._world.cars, "length", "width")

    @property
    def pedestrians(self) -> Records:
        """A read-only copy, with a row for each pedestrian."""
        return readings.agent_records(self._world.pedestrians, "radius")

    @property
    def events(self) -> Records:
        """The latest 65,536 events, oldest first."""
        return readings.event_records(self.level, readings.events_since(self._world))

    @property
    def trips(self) -> Records:
        """Those that ended among the latest events, and then those under way."""
        return readings.trip_records(self._world, self.level)

    @property
    def junctions(self) -> Records:
        """Each one's flow and delay since time 0, and its queue now."""
        return readings.junction_records(self._world, self._run.blueprint.city.junctions)

    @property
    def approaches(self) -> Records:
        """The same for each way into a junction."""
        return readings.approach_records(self._world, self._run.blueprint.city.junctions)

    def queues(self, at: Place) -> dict[str, int]:
        """The cars now at rest before a junction, by the side that they come from."""
        return readings.queues_at(self._world, self.level, self._run.blueprint.city.junctions, at)

    def summary(self) -> dict[str, Any]:
        return {"level": self.level.name, "seed": self.seed, **readings.summarise(self._world)}

    @property
    def trees(self) -> Trees:
        """The agents' behavior trees, to watch and to change."""
        return Trees.of(self._run)

    @property
    def scenery(self) -> Scenery:
        return self._run.blueprint.city.scenery

    def snapshot(self) -> Snapshot:
        """What there is to draw now."""
        return take_snapshot(self._world, self.level, self.scenery)

    def render(
        self,
        camera: str = "overview",
        size: tuple[int, int] = (960, 540),
        *,
        place: Place | None = None,
        car: int | None = None,
        pedestrian: int | None = None,
        overlays: Sequence[str] = (),
        hour: float | None = None,
        quality: str = "high",
    ) -> "Picture":
        """The city now, as a picture that shows in a notebook and that `np.asarray` converts.

        The cameras are overview; orbit, above and street, on a `place`; and chase and driver,
        on a `car` or a `pedestrian`. The first picture of a size is slower than the rest.
        """
        from alien_city.view.directing import Shot
        from alien_city.view.photographer import Photographer

        shot, kept = Shot(camera, place, car, pedestrian), self._photographer
        if kept is None or (kept.size, kept.quality) != (size, quality):
            self._photographer = kept = Photographer(size, quality)
        return kept.picture(self, shot, overlays, hour)

    def inspect_car(self, row: int) -> Inspection:
        """Its state, destination, path, rays and bumper box, and why it does what it does."""
        return inspect_car(self._run, row)

    def inspect_pedestrian(self, row: int) -> Inspection:
        return inspect_pedestrian(self._run, row)

    def change(self, **settings: Any) -> None:
        """Change settings now. Agents beyond a new number leave at their next destination."""
        self._run.do("change", **settings)

    def schedule(self, time: float, command: str, /, **arguments: Any) -> None:
        """Do a command at a later time, as in `schedule(60, "close_street", at=(3, 1))`."""
        self._run.do("schedule", time=time, do=command, arguments=arguments)

    def make_car_drunk(self, row: int | None = None) -> int | None:
        """This car, or any. Returns its row, or None if it is not sober and on the street."""
        return cast(int | None, self._run.do("make_car_drunk", row=row))

    def make_pedestrian_drunk(self, row: int | None = None) -> int | None:
        """As `make_car_drunk`."""
        return cast(int | None, self._run.do("make_pedestrian_drunk", row=row))

    def make_drunk(self, cars: int = 0, pedestrians: int = 0, at: Place | None = None) -> None:
        """So many sober ones: the nearest to a place, or else any."""
        self._run.do("make_drunk", cars=cars, pedestrians=pedestrians, at=at)

    def crash_car(
        self, row: int | None = None, at: Place | None = None, seconds: float | None = None
    ) -> int | None:
        """This car, the nearest to a place, or any. Returns its row, or None if there is none."""
        return cast(int | None, self._run.do("crash_car", row=row, at=at, seconds=seconds))

    def crash_pedestrian(
        self, row: int | None = None, at: Place | None = None, seconds: float | None = None
    ) -> int | None:
        """As `crash_car`."""
        return cast(int | None, self._run.do("crash_pedestrian", row=row, at=at, seconds=seconds))

    def send_car(self, row: int, to: Place) -> bool:
        """False if it cannot get there, or is already turning into a garage."""
        return bool(self._run.do("send_car", row=row, to=to))

    def send_pedestrian(self, row: int, to: Place) -> bool:
        """False if it cannot get there."""
        return bool(self._run.do("send_pedestrian", row=row, to=to))

    def close_street(self, at: Place) -> None:
        """To cars, both ways, from the junction or crosswalk before this cell to the next."""
        self._run.do("close_street", at=at)

    def open_street(self, at: Place) -> None:
        self._run.do("open_street", at=at)

    @property
    def closed_streets(self) -> list[tuple[int, int]]:
        """The cells at which they were closed."""
        return list(closed_streets(self._run))

    @property
    def lights(self) -> Lights:
        """The traffic lights, to read and to drive."""
        return Lights(self._run)

    @property
    def log(self) -> tuple[Entry, ...]:
        """Every command so far."""
        return tuple(self._run.log)

    def record(self) -> dict[str, Any]:
        """All that `repeat` needs, ready for `json.dump`."""
        return record_of(self._run)

    @classmethod
    def repeat(
        cls,
        record: dict[str, Any] | str | os.PathLike[str],
        *,
        threads: int = 1,
        leaves: Leaves = (),
    ) -> "Simulation":
        """A recorded run at time 0. As it runs, all that was done to it is done again.

        `record` is what `record()` gave, a `record.json`, or the folder of a run.
        """
        read = read_record(record)
        simulation = cls(
            level_from_json(read.files, **read.settings), read.seed, threads=threads, leaves=leaves
        )
        simulation._run.repeat(read.log)
        return simulation

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the run as it stands, with its level, prefabs and trees, to one `.npz` file."""
        write_run(path, self._run)

    @classmethod
    def load(
        cls, path: str | os.PathLike[str], *, threads: int = 1, leaves: Leaves = ()
    ) -> "Simulation":
        """A saved run, which goes on exactly as it would have."""
        with open_run(path) as saved:
            simulation = cls(saved.level(), saved.seed, threads=threads, leaves=leaves)
            saved.restore(simulation._run)
        return simulation

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy or a pickle is a saved run, so it goes on by itself."""
        with TemporaryDirectory() as folder:
            self.save(path := Path(folder, "run.npz"))
            return _unpickled, (path.read_bytes(), self._run.threads, self._run.leaves)


def _unpickled(content: bytes, threads: int, leaves: Leaves) -> Simulation:
    with TemporaryDirectory() as folder:
        (path := Path(folder, "run.npz")).write_bytes(content)
        return Simulation.load(path, threads=threads, leaves=leaves)
