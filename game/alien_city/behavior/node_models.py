"""Writing a TreeNodesModel, from which Groot2 learns of the nodes that are not its own."""

from collections.abc import Iterable

from lxml import etree

from alien_city.behavior.files import Element, elements_in
from alien_city.behavior.models import NodeModel, PortModel
from alien_city.behavior.nodes import STANDARD_NODES, Palette
from alien_city.behavior.reading import name_of_node
from alien_city.behavior.values import write_value
from alien_city.behavior.xml_text import indent, put_in, written

_TYPES = {"float": "double", "entry": "double", "weights": "std::vector<double>"}


def describe_nodes(root: Element, models: Iterable[NodeModel]) -> None:
    """Bring their entries up to date. Other entries, and all comments, stay."""
    section = root.find("TreeNodesModel")
    for model in models:
        if model.name in STANDARD_NODES:
            continue
        if section is None:
            put_in(root, None, [section := etree.Element("TreeNodesModel")])
        entry = next((each for each in elements_in(section) if each.get("ID") == model.name), None)
        if entry is None:
            put_in(section, None, [entry := etree.Element(model.kind, ID=model.name)])
        entry.tag = model.kind
        etree.strip_elements(entry, "input_port", "output_port", "inout_port")
        for port in model.ports:
            put_in(entry, None, [_describe_port(port)])
    indent(root)


def _describe_port(port: PortModel) -> Element:
    tag = "inout_port" if port.holds == "entry" else "input_port"
    element = etree.Element(tag, name=port.name, type=_TYPES.get(port.holds, port.holds))
    if port.default is not None:
        element.set("default", write_value(port, port.default))
    element.text = port.wanted
    return element


def models_used_in(root: Element, palette: Palette) -> list[NodeModel]:
    trees = root.iterchildren("BehaviorTree")
    names = {name_of_node(node) for tree in trees for node in tree.iterdescendants("*")}
    return [palette.models[name] for name in sorted(names & palette.models.keys())]


def palette_as_xml(palette: Palette) -> bytes:
    root = etree.Element("root", BTCPP_format="4")
    describe_nodes(root, palette.models.values())
    return written(root)
