"""What tests need of any simulation, beyond its public methods."""

from alien_city import Simulation
from alien_city.kernels.tables import NONE
from alien_city.sim.saving import checksum


def run_digest(sim: Simulation) -> str:
    """The same for two runs only if all of their state is the same, bit for bit."""
    return checksum(sim._world)


def stop_chaos(sim: Simulation) -> None:
    """Nobody gets drunk from now on, even after a reset."""
    sim.change(chaos_chance=0)


def lane_metres(sim: Simulation) -> float:
    """Without driveways, and without the turns through junctions and over crosswalks."""
    lanes = sim._world.streets.lanes
    return float(lanes["length"][lanes["district"] != NONE].sum())
