"""What Python runs of the controller, between steps."""

from alien_city.kernels.jit import entry_point
from alien_city.sim.signals.stepping import update_signals
from alien_city.sim.world import World


@entry_point
def wake_signals(world: World) -> None:
    """Let the junctions that are due act now, so that their lamps answer before the next step."""
    update_signals(world)
