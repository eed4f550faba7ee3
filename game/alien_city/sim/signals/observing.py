"""What a program that runs the lights is told about each stream."""

import numpy as np
from numpy.typing import NDArray

from alien_city.city.tables import GROUPS_PER_JUNCTION
from alien_city.kernels.bundle import Bundle
from alien_city.kernels.jit import entry_point
from alien_city.kernels.tables import Single, Table, as_array, dtype_of, new_table
from alien_city.sim.signals.detectors import detect, detection_of
from alien_city.sim.signals.guard import head_of
from alien_city.sim.world import World

LARGEST = 300.0  # of any feature


class Sighting:
    coming: Single
    standing: Single
    pressure: Single
    is_flowing: Single
    is_green: Single
    green_for: Single  # s
    waited_for: Single  # s


FEATURES: tuple[str, ...] = dtype_of(Sighting).names or ()


class Sightings(Bundle):
    rows: Table[Sighting]


def observe(world: World) -> NDArray[np.float32]:
    """By junction, stream and feature. Looking changes nothing in the run."""
    rows = new_table(Sighting, len(world.signals))
    _look(world, Sightings(rows=rows))
    values: NDArray[np.float32] = np.minimum(as_array(rows).view(np.float32), LARGEST)
    return values.reshape(-1, GROUPS_PER_JUNCTION, len(FEATURES))


@entry_point
def _look(world: World, sightings: Sightings) -> None:
    now = world.clock.now
    for junction in range(len(world.controllers)):
        controller = world.controllers[junction]
        detect(world, junction)
        for stream in range(GROUPS_PER_JUNCTION):
            seen = sightings.rows[junction * GROUPS_PER_JUNCTION + stream]
            found = detection_of(world, junction, stream)
            seen.coming, seen.standing = found.coming, found.standing
            seen.pressure, seen.is_flowing = found.pressure, found.is_flowing
            seen.is_green = controller.green >> stream & 1
            seen.green_for = seen.is_green * (now - controller.phase_began)
            seen.waited_for = max(now - head_of(world, junction, stream).called_at, 0.0)
