"""Read a BehaviorTree.CPP 4 file. Whatever would not run as written is refused, with its line."""

from collections.abc import Mapping
from dataclasses import dataclass

from alien_city.behavior.faults import TreeError
from alien_city.behavior.files import Element, Opener, TreeFiles, elements_in
from alien_city.behavior.models import NodeModel, PortModel, Value
from alien_city.behavior.nodes import STANDARD_NODES, UNSUPPORTED_NODES, Node, Palette, PythonLeaf
from alien_city.behavior.values import read_value
from alien_city.near_miss import closest, suggest

MAX_NODES = 10_000  # in one tree, with its subtrees written out
MAX_DEPTH = 100  # levels, likewise

NAMED_BY_ID = ("Action", "Condition", "Control", "Decorator")
CONDITIONALS = ("IfThenElse", "WhileDoElse")
_AUTOREMAP = PortModel("_autoremap", "bool", default=False)
_STAND_IN = STANDARD_NODES["AlwaysFailure"]  # for a faulty node, so that reading can go on


@dataclass(frozen=True, eq=False)
class Tree:
    name: str  # its file's
    top: Node
    first_values: Mapping[str, Value]  # of its blackboard, from the defaults of its own ports
    contents: Mapping[str, bytes]  # of its file and those that it includes


def read_tree(name: str, opener: Opener, palette: Palette) -> Tree:
    """The file's main tree. Its other trees are checked too, called or not."""
    files = TreeFiles(name, opener)
    reader = _Reader(files, palette)
    tops = {each: reader.tree(each, files.root, (), 1) for each in files.definitions}
    main = main_tree_of(files)
    first_values = reader.remappings(files.root, main or "", {})
    if main is None or files.faults:
        raise TreeError(files.faults)
    return Tree(name, tops[main], first_values, files.contents)


def name_of_node(element: Element) -> str:
    """In either spelling."""
    return element.get("ID", "") if element.tag in NAMED_BY_ID else element.tag


def called_by(element: Element, files: TreeFiles, palette: Palette) -> str | None:
    """The ID of the tree that a node calls, as <SubTree ID="Wait"/> or as <Wait/>."""
    name = name_of_node(element)
    if name == "SubTree":
        return element.get("ID", "")
    return name if name in files.definitions and name not in palette.models else None


def main_tree_of(files: TreeFiles) -> str | None:
    """The one that <root> names, or else the only one of the file that no other calls."""
    root, trees = files.root, files.definitions
    if trees and (main := root.get("main_tree_to_execute")) is not None:
        if main in trees:
            return main
        files.blame(root, f'no tree has the ID "{main}". {suggest(main, trees)}')
        return None
    own = [name for name, tree in trees.items() if tree.getparent() is root] or list(trees)
    nodes = [node for tree in trees.values() for node in tree.iterdescendants("*")]
    called = {node.get("ID", node.tag) for node in nodes}
    choices = [name for name in own if name not in called] or own
    if len(choices) == 1:
        return choices[0]
    several = f"Set main_tree_to_execute on <root> to one of: {', '.join(choices)}."
    none = 'there is no tree. Add <BehaviorTree ID="Main">.'
    files.blame(root, f"there are several trees. {several}" if choices else none)
    return None


class _Reader:
    def __init__(self, files: TreeFiles, palette: Palette) -> None:
        self.files, self.palette, self.blame = files, palette, files.blame
        self.tops: dict[str, Node] = {}

    def tree(self, name: str, caller: Element, calls: tuple[str, ...], depth: int) -> Node:
        """Each tree is read once, so subtrees that multiply are refused before they cost time."""
        trees = self.files.definitions
        if name not in trees:
            return self._faulty(caller, f'no tree has the ID "{name}". {suggest(name, trees)}')
        if name in calls:
            cycle = " > ".join((*calls[calls.index(name) :], name))
            return self._faulty(caller, f"a tree cannot call itself: {cycle}.")
        if name not in self.tops:
            tops = self._children(trees[name], (*calls, name), depth)
            fault = _fault_of_children(NodeModel("<BehaviorTree>", "Decorator", ""), tops, {})
            self.tops[name] = self._faulty(trees[name], fault) if fault else tops[0]
        return self.tops[name]

    def _faulty(self, element: Element, message: str, lacks_code: bool = False) -> Node:
        self.blame(element, message, lacks_code)
        return Node(_STAND_IN, "", self.files.places[element], {})

    def _children(self, parent: Element, calls: tuple[str, ...], depth: int) -> tuple[Node, ...]:
        children = self.files.children(parent)
        self._check_size(parent, len(children), depth - 1)
        return tuple(self._node(child, calls, depth) for child in children)

    def _node(self, element: Element, calls: tuple[str, ...], depth: int) -> Node:
        self._check_size(element, 1, depth)
        children = self._children(element, calls, depth + 1)
        name, called = name_of_node(element), called_by(element, self.files, self.palette)
        model = self.palette.models.get(name if called is None else "SubTree")
        if element.tag in (*NAMED_BY_ID, "SubTree") and not element.get("ID"):
            return self._faulty(element, f'<{element.tag}> needs an ID: <{element.tag} ID="...">.')
        if model is None:
            self.files.check_attributes(element, name, "port", _plain_attributes(element))
            return self._unknown(element, name, bool(children))
        ports = self._ports(element, model)
        if fault := _fault_of_children(model, children, ports):
            self.blame(element, fault)
        label, place = element.get("name") or called or name, self.files.places[element]
        if called is None:
            node = Node(model, label, place, ports, children)
        else:
            shares_keys = bool(self._value(element, name, _AUTOREMAP))
            given = {port: text for port, text in element.items() if _is_remapping(str(port))}
            ports = self.remappings(element, called, given, shares_keys)  # type: ignore[arg-type]
            top = self.tree(called, element, calls, depth + 1)
            declared = frozenset(self._declared_ports(called))
            node = Node(model, label, place, ports, (top,), shares_keys, declared)
        self._check_size(element, node.size, node.height)
        return node

    def _check_size(self, element: Element, nodes: int, levels: int) -> None:
        if nodes > MAX_NODES or levels > MAX_DEPTH:
            excess = f"{MAX_NODES:,} nodes" if nodes > MAX_NODES else f"{MAX_DEPTH} levels deep"
            self.blame(element, f"with its subtrees, the tree is over {excess}.")
            raise TreeError(self.files.faults)

    def _unknown(self, element: Element, name: str, has_children: bool) -> Node:
        if name in UNSUPPORTED_NODES:
            remedy = "`alien-city nodes` lists the nodes that are."
            return self._faulty(element, f"{name} is not supported. {remedy}")
        message = f"a {self.palette.agent_kind}'s tree has no node {name}."
        if name in self.files.declarations:
            message += " The TreeNodesModel only describes it."
        if meant := closest(name, self.palette.models):
            message += f" Did you mean {meant!r}?"
        elif own := [it.name for it in self.palette.models.values() if isinstance(it, PythonLeaf)]:
            message += f" Its Python leaves are {', '.join(own)}."
        return self._faulty(element, message, lacks_code=not has_children)

    def _ports(self, element: Element, model: NodeModel) -> dict[str, Value]:
        known = ["name", *(port.name for port in model.ports)]
        if model.kind == "SubTree":
            known = [*_plain_attributes(element), _AUTOREMAP.name]
        elif element.tag in NAMED_BY_ID:
            known.append("ID")
        self.files.check_attributes(element, model.name, "port", known)
        return {port.name: self._value(element, model.name, port) for port in model.ports}

    def _value(self, element: Element, owner: str, port: PortModel) -> Value:
        return self._read(element, owner, port, element.get(port.name))

    def _read(self, element: Element, owner: str, port: PortModel, text: str | None) -> Value:
        """Groot2 writes a port that was left blank as an empty string."""
        if text and text.strip():
            try:
                return read_value(port, text)
            except ValueError as error:
                self.blame(element, f"{port.name} of {owner} {error}")
        elif port.default is None:
            self.blame(element, f"{owner} needs {port.name}: {port.wanted}.")
        return port.default or 0.0

    def _declared_ports(self, tree: str) -> dict[str, str | None]:
        """Their defaults, by their names."""
        entry = self.files.declarations.get(tree)
        ports = elements_in(entry) if entry is not None and entry.tag == "SubTree" else []
        return {p.get("name", ""): p.get("default") for p in ports if p.tag.endswith("_port")}

    def remappings(
        self, caller: Element, tree: str, given: Mapping[str, str], shares_keys: bool = False
    ) -> dict[str, Value]:
        """A call's own, over the defaults that the TreeNodesModel gives the tree's ports."""
        declared = {} if shares_keys else self._declared_ports(tree)
        if caller is self.files.root:  # nobody calls the main tree, so it can need no remapping
            declared = {port: text for port, text in declared.items() if text and "{" not in text}
        texts = declared | {port: text for port, text in given.items() if text.strip()}
        return {
            port: self._read(caller, tree, PortModel(port, "float"), text)
            for port, text in texts.items()
        }


def _is_remapping(attribute: str) -> bool:
    return attribute not in ("ID", "name") and not attribute.startswith("_")


def _plain_attributes(element: Element) -> list[str]:
    return ["ID", "name", *filter(_is_remapping, map(str, element.attrib))]


def _fault_of_children(
    model: NodeModel, children: tuple[Node, ...], ports: Mapping[str, Value]
) -> str | None:
    name, count = model.name, len(children)
    if model.kind not in ("Control", "Decorator"):
        return f"{name} cannot hold other nodes. End it with />." if children else None
    if not children:
        return f"{name} is empty. Put a node in it, or remove it."
    if model.kind == "Decorator" and count > 1:
        return f"{name} holds one node, not {count}. Wrap them in a Sequence."
    if name in CONDITIONALS and count not in (2, 3):
        return f"{name} holds a condition and one or two branches, so 2 or 3 nodes, not {count}."
    if name in CONDITIONALS and children[0].can_skip:
        return f'the condition of {name} may be skipped. Give its RunOnce then_skip="false".'
    for port, value in ports.items():
        if name == "Parallel" and not isinstance(value, str | tuple) and value > count:
            return f"{port} is {value:g}, but it has {count} nodes. Lower it, or add nodes."
        if isinstance(value, tuple) and len(value) != count:
            return f"it has {len(value)} {port} for {count} nodes. Give one for each."
    return None
