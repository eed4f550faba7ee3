"""Builds models/meshes/*.glb. Run it from the top of the checkout after changing a piece:

uv run python -m tools.build_meshes
"""

from collections.abc import Callable
from functools import partial

from alien_city.folders import MODELS
from alien_city.level.legend import LEFT_SUFFIX
from alien_city.level.library import PIECES, Library
from alien_city.level.prefab_files import PrefabReader
from alien_city.level.prefabs import Piece
from tools.meshes import agents, blocks, buildings, distant, lamps, plants, streets, town_pieces
from tools.meshes.glb import encode
from tools.meshes.shapes import Shape

ROADS = ("straight", "curve", "tee", "crossroads", "crosswalk", "turnaround")


def piece(name: str) -> Piece:
    library = Library.of(None)
    return PrefabReader(library, PIECES, Piece).read(library.built_in[PIECES][name])


def build_all() -> dict[str, Shape]:
    """Every built-in mesh, by the name of its file."""
    with_far_twin: dict[str, Callable[[bool], Shape]] = {
        "miner": agents.miner,
        "carrier": agents.carrier,
        "speedster": agents.speedster,
        "alien": agents.alien,
        "wild_mushrooms": plants.wild_mushrooms,
        "wild_lanterns": plants.wild_lanterns,
        "wild_crystals": plants.wild_crystals,
        "wild_tree": plants.bulb_tree,
        "park": partial(buildings.park, piece("park")),
    }
    with_far_twin |= {name: partial(streets.road, piece(name)) for name in ROADS}
    home = piece("house")
    with_far_twin |= {name: partial(buildings.house, name, home) for name in buildings.HOUSES}
    with_far_twin |= town_pieces.builders(piece)
    shapes = {
        "stop_line": streets.stop_line(),
        "stop_sign": streets.stop_sign(),
        "signal_post": streets.signal_post(),
        "walk_post": streets.walk_post(),
        "lamp": streets.signal_lamp(),
        "walk_lamp": streets.walk_lamp(),
        "wild_sprouts": plants.wild_sprouts(),
        "alarm": agents.alarm(),
        "sparks": agents.sparks(),
        "smoke": agents.smoke(),
        "barrier": streets.barrier(),
        **blocks.unit_shapes(),
        **lamps.shapes(),
    }
    for name, build in with_far_twin.items():
        shapes |= {name: build(False), f"{name}_far": build(True)}
    simplest = distant.outlines() | {name: distant.road(piece(name)) for name in ROADS}
    for name in (*town_pieces.ONE_WAYS, *town_pieces.ROUNDABOUTS):
        simplest[name] = simplest[name + LEFT_SUFFIX] = distant.road(piece(name))
    shapes |= {f"{name}_distant": shape for name, shape in simplest.items()}
    return {f"{name}.glb": shape for name, shape in shapes.items()}


def main() -> None:
    (MODELS / "meshes").mkdir(exist_ok=True)
    for name, shape in build_all().items():
        (MODELS / "meshes" / name).write_bytes(encode(shape))
        print(f"{name:24}{sum(len(part.corners) for part in shape.parts):6} triangles")


if __name__ == "__main__":
    main()
