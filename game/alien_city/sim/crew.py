"""The threads that step a world. Each has Detour instances of its own."""

from concurrent.futures import ThreadPoolExecutor

from alien_city.kernels.tables import NONE, new_row, new_table
from alien_city.navmesh.assembly import Navmesh
from alien_city.sim.step import advance
from alien_city.sim.world import Marks, Worker, World

AGENTS_PER_THREAD = 2500  # with fewer, a thread costs more than it saves


class Crew:
    def __init__(self, world: World, threads: int) -> None:
        useful = (len(world.cars) + len(world.pedestrians)) // AGENTS_PER_THREAD
        roads, walks = world.roadways._navmesh, world.walkways._navmesh
        helpers = max(min(threads, useful) - 1, 0)
        self._navmeshes = [(roads, walks), *((roads.twin(), walks.twin()) for _ in range(helpers))]
        self._pool = ThreadPoolExecutor(helpers) if helpers else None
        self.take_on(world)

    def take_on(self, world: World) -> None:
        """Another run in the same city."""
        self._world = world
        self._lead, *self._helpers = (_worker(world, *navmeshes) for navmeshes in self._navmeshes)

    def advance(self, steps: int) -> None:
        if self._pool is None:
            advance(self._world, self._lead, steps)
            return
        self._world.tasks.stopped.value = 0
        helping = [self._pool.submit(self._work, helper, 0) for helper in self._helpers]
        try:
            self._work(self._lead, steps)
        finally:
            for helper in helping:
                helper.result()

    def resume(self) -> None:
        """Go on with a step that has stopped for Python leaves, from its first task."""
        tasks = self._world.tasks
        tasks.offered.value = tasks.taken.value = tasks.done.value = 0
        tasks.resumes.value = 1
        self.advance(1)

    def _work(self, worker: Worker, steps: int) -> None:
        try:
            advance(self._world, worker, steps)
        finally:
            self._world.tasks.stopped.value = 1


def _worker(world: World, roads: Navmesh, walks: Navmesh) -> Worker:
    jams = new_table(int, len(world.queues))
    jams[:] = NONE  # type: ignore[index]
    marks = new_row(Marks, step=-(2**62))
    return Worker(roads=roads.detour, walks=walks.detour, marks=marks, marked_jams=jams)
