"""One step of the world, phase by phase.

In the phases that are cut into tasks, an agent reads only the last step and writes only itself.
All else is done by one thread, in a fixed order. So the run is the same on any number of threads.
"""

from collections.abc import Callable
from typing import Any

from alien_city.kernels.jit import entry_point, inlined_kernel, kernel
from alien_city.kernels.machine import add, prefetch, read, replace
from alien_city.kernels.tables import Table
from alien_city.sim.accidents import (
    find_accidents_of_car,
    find_accidents_of_pedestrian,
    may_have_touched,
    stop_the_parties,
)
from alien_city.sim.agents import Body
from alien_city.sim.cars import stepping as cars
from alien_city.sim.cars.routing import survey_jams
from alien_city.sim.grid import prefetch_cells
from alien_city.sim.ordering import sort_by_place
from alien_city.sim.pedestrians import stepping as pedestrians
from alien_city.sim.signals.stepping import update_signals
from alien_city.sim.world import Errands, Worker, World, after

REPORT_TASKS = 2  # the cars', and the pedestrians'
SORT_STEPS = 128
# In a city too large for the cache, what an agent will need is fetched this many turns before.
CACHED_AGENTS = 1000
BODIES_AHEAD, AGENTS_AHEAD = 48, 5


@entry_point
def advance(world: World, worker: Worker, steps: int) -> None:
    """With no steps, help another thread with its tasks until it says that it is done.

    It returns in mid-step if any tick has stopped at a Python leaf.
    """
    if steps == 0:
        while read(world.tasks.stopped) == 0:
            _do_tasks(world, worker)
    for _ in range(steps):
        if world.tasks.resumes.value == 0:
            _start_step(world)
        _share_out(
            world, worker, len(world.car_errands.shifts) + len(world.pedestrian_errands.shifts)
        )
        world.tasks.resumes.value = 0
        if world.car_trees.extent.has_suspended or world.pedestrian_trees.extent.has_suspended:
            return
        _share_out(world, worker, REPORT_TASKS)
        _for_those(cars.request_if_overdue, world, world.cars, world.car_errands)
        _for_those(pedestrians.request, world, world.pedestrians, world.pedestrian_errands)
        _for_those(cars.request, world, world.cars, world.car_errands)
        _share_out(world, worker, len(world.contacts.shifts))
        _collide(world)


@kernel
def _start_step(world: World) -> None:
    clock = world.clock
    if clock.step % SORT_STEPS == 0:
        sort_by_place(world, world.car_bodies, world.car_order)
        sort_by_place(world, world.pedestrian_bodies, world.pedestrian_order)
    clock.step += 1
    clock.now = clock.step * world.rules.time_step
    clock.agent_steps += clock.agents_on_street
    update_signals(world)
    survey_jams(world)


@kernel
def _share_out(world: World, worker: Worker, count: int) -> None:
    """Offer the next tasks, and do all that no helper takes. So a late helper is not missed."""
    tasks = world.tasks
    add(tasks.offered, count)
    _do_tasks(world, worker)
    while read(tasks.done) < read(tasks.offered) and read(tasks.stopped) == 0:
        pass


@kernel
def _do_tasks(world: World, worker: Worker) -> None:
    tasks = world.tasks
    while True:
        task = read(tasks.taken)
        if task >= read(tasks.offered):
            return
        if replace(tasks.taken, task, task + 1):
            _do_task(world, worker, task)
            add(tasks.done, 1)


@kernel
def _do_task(world: World, worker: Worker, number: int) -> None:
    """Every step has the same tasks, in the same order."""
    first_walking = len(world.car_errands.shifts)
    first_report = first_walking + len(world.pedestrian_errands.shifts)
    first_screening = first_report + REPORT_TASKS
    task = number % (first_screening + len(world.contacts.shifts))
    if task < first_walking:
        crowd = world.cars, world.car_bodies, world.car_order
        _note_those(cars.act, cars.foresee, world, worker, crowd, world.car_errands, task)
    elif task < first_report:
        walkers = world.pedestrians, world.pedestrian_bodies, world.pedestrian_order
        errands = world.pedestrian_errands
        _note_those(
            pedestrians.act,
            pedestrians.foresee,
            world,
            worker,
            walkers,
            errands,
            task - first_walking,
        )
    elif task == first_report:
        _for_those(cars.report, world, world.cars, world.car_errands)
    elif task < first_screening:
        _for_those(pedestrians.report, world, world.pedestrians, world.pedestrian_errands)
    else:
        _screen_for_contacts(world, task - first_screening)


@kernel
def _note_those(
    work: Callable[[World, Worker, Any, bool], bool],
    foresee: Callable[[World, Any], None],
    world: World,
    worker: Worker,
    crowd: tuple[Table[Any], Table[Body], Table[int]],
    noted: Errands,
    number: int,
) -> None:
    """Do the work for each agent of a shift, and list those for which it returns True.

    Suspended agents are listed too. To resume is to go through the list, which so keeps its order.
    """
    (agents, bodies, order), shift = crowd, noted.shifts[number]
    end, stop, resumes = shift.start, shift.end, world.tasks.resumes.value != 0
    if resumes:
        order, stop = noted.rows, shift.end_of_list
    for index in range(shift.start, stop):
        if len(order) > CACHED_AGENTS:
            last = len(order) - 1
            prefetch(after(world, bodies, order[min(index + BODIES_AHEAD, last)]))
            coming = order[min(index + AGENTS_AHEAD, last)]
            prefetch(agents[coming])
            prefetch_cells(world, after(world, bodies, coming))
            foresee(world, agents[order[min(index + 1, last)]])
        noted.rows[end] = order[index]
        end += work(world, worker, agents[order[index]], resumes)
    shift.end_of_list = end


@kernel
def _screen_for_contacts(world: World, number: int) -> None:
    shift = world.contacts.shifts[number]
    end = shift.start
    for index in range(shift.start, shift.end):
        row = world.contacts.rows[end] = world.car_order[index]
        if after(world, world.car_bodies, row).has_moved:
            end += may_have_touched(world, shift, row)
    shift.end_of_list = end


@inlined_kernel
def _for_those(
    work: Callable[[World, Any], None], world: World, agents: Table[Any], noted: Errands
) -> None:
    for number in range(len(noted.shifts)):
        shift = noted.shifts[number]
        for index in range(shift.start, shift.end_of_list):
            prefetch(agents[noted.rows[min(index + 2, shift.end_of_list - 1)]])
            work(world, agents[noted.rows[index]])


@kernel
def _collide(world: World) -> None:
    world.clock.first_accident = world.clock.event_count
    _for_those(find_accidents_of_car, world, world.cars, world.contacts)
    if world.clock.pedestrians_are_touching:
        world.clock.pedestrians_are_touching = False
        _for_those(find_accidents_of_pedestrian, world, world.pedestrians, world.pedestrian_errands)
    stop_the_parties(world)
