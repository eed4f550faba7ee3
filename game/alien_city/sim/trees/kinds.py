"""Reading a tree for one kind of agent, when it may have been written for the other."""

from alien_city.behavior.faults import Fault, Place, TreeError
from alien_city.behavior.files import Opener
from alien_city.behavior.nodes import Palette
from alien_city.behavior.reading import Tree, read_tree
from alien_city.sim.trees import LEAF_SETS


def read_suited_tree(name: str, opener: Opener, palette: Palette) -> Tree:
    """The other kind's tree is one fault, and not one for each of its nodes."""
    try:
        return read_tree(name, opener, palette)
    except TreeError as error:
        unknown = {fault.place for fault in error.faults if fault.lacks_code}
        ours = palette.agent_kind
        for other in (Palette(each) for each in LEAF_SETS if each.agent_kind != ours):
            if _faulty_places(name, opener, other) < unknown:
                theirs = other.agent_kind
                message = (
                    f"this is a {theirs}'s tree, so a {ours} cannot run it. "
                    f"Give it to {theirs}s, or choose a tree for {ours}s, such as {ours}.xml."
                )
                raise TreeError([Fault(min(unknown), message)]) from None
        raise


def _faulty_places(name: str, opener: Opener, palette: Palette) -> set[Place]:
    try:
        read_tree(name, opener, palette)
    except TreeError as error:
        return {fault.place for fault in error.faults}
    return set()
