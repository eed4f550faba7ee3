"""What agents cannot reach: streets that trap cars, and garages and doors that are cut off."""

from collections import Counter
from collections.abc import Iterator, Sequence

from alien_city.city.layout import lay_out_placements
from alien_city.city.streets import build_network
from alien_city.city.ways import Ways, compile_ways
from alien_city.errors import InputError
from alien_city.level.level import Placement
from alien_city.level.problems import Problem, ProblemError, listed
from alien_city.level.sides import Cell
from alien_city.navmesh.walkways import bake_walkways
from alien_city.settings import EVERYWHERE, Settings, cell_in
from alien_city.sim.stops import (
    Stops,
    Wanted,
    cut_off,
    demand_of,
    find_garages,
    find_places,
    homes_in,
)

MOST_TRAPS = 20


def reach_problems(placements: Sequence[Placement], settings: Settings) -> list[Problem]:
    """For any placements, even those of an unfinished map."""
    try:
        layout = lay_out_placements(placements, settings.driving_side)
        ways = compile_ways(layout, build_network(layout))
        places = find_places(ways, bake_walkways(ways.walking))
    except ProblemError as error:
        return [error.problem]
    except InputError as error:
        return [Problem(str(error), is_error=True)]
    return problems_in(ways, find_garages(ways), places, settings)


def problems_in(ways: Ways, garages: Stops, places: Stops, settings: Settings) -> list[Problem]:
    cells = ways.cells
    cars = _named(settings.car_spawn_points, cells), settings.number_of_cars
    walkers = _named(settings.pedestrian_spawn_points, cells), settings.number_of_pedestrians
    traps, unlisted = ways.traps[:MOST_TRAPS], ways.traps[MOST_TRAPS:]
    if unlisted:
        where = tuple(cell for trap in unlisted for cell in trap.cells)
        traps.append(Problem(f"{len(unlisted)} more streets trap cars or shut them out.", where))
    return [
        *traps,
        *_about_stops(garages, *cars, cells, "cars", "garage"),
        *_about_stops(places, *walkers, cells, "pedestrians", "door or park"),
    ]


def _named(wanted: Wanted, cells: dict[str, Cell]) -> Wanted:
    """A spawn point may be given by its cell, though the cell has a name."""
    if wanted == EVERYWHERE:
        return wanted
    names = {cell: name for name, cell in cells.items()}
    return tuple(names.get(cell, place) if (cell := cell_in(place)) else place for place in wanted)


def _about_stops(
    stops: Stops, wanted: Wanted, count: int, cells: dict[str, Cell], agents: str, stop: str
) -> Iterator[Problem]:
    alone = tuple(cells[name] for name in cut_off(stops, wanted))
    if alone and wanted != EVERYWHERE and len(set(wanted)) == 1:
        yield Problem(
            f"{agents} have only one spawn point, at {listed(alone)}, so all stay in. "
            "Choose another for them to go to.",
            alone,
        )
        return
    if alone:
        yield Problem(
            f"{agents} can reach no other {stop} from {listed(alone)}, so none starts or goes "
            "there. Join the streets, or add a junction or a crosswalk.",
            alone,
        )
    group = stops.rows["first_peer"]
    homes = homes_in(demand_of(group, stops.weights(wanted, {})))
    sizes = Counter(group[homes].tolist())
    if count > 0 and not sizes:
        yield Problem(
            f"{agents} have nowhere to go, so all stay in. They need a {stop} at each end."
        )
    if len(sizes) > 1:
        outside = homes[group[homes] != sizes.most_common(1)[0][0]]
        apart = tuple(dict.fromkeys(cells[stops.names[row]] for row in outside))
        yield Problem(
            f"{agents} are kept to {len(sizes)} parts that cannot reach each other. "
            f"Outside the largest lie {listed(apart)}.",
            apart,
        )
