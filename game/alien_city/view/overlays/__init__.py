"""What the simulation works with, drawn over the city."""

from alien_city.view.overlays.heat import Accidents, Congestion
from alien_city.view.overlays.networks import Links, Navmeshes
from alien_city.view.overlays.overlay import Overlay
from alien_city.view.overlays.senses import Rays, Solids

OVERLAYS: dict[str, type[Overlay]] = {
    "navmesh": Navmeshes,
    "links": Links,
    "solids": Solids,
    "rays": Rays,
    "congestion": Congestion,
    "accidents": Accidents,
}
