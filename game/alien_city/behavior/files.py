"""A tree's file and those that it includes, down to the trees that they define."""

import posixpath
from collections.abc import Callable, Collection
from typing import NamedTuple, TypeAlias

from lxml import etree

from alien_city.behavior.faults import MOST_FAULTS, Fault, Place, TreeError
from alien_city.errors import InputError
from alien_city.near_miss import quoted, suggest

MAX_FILE_BYTES = 1_000_000  # of a file with all that it includes
MAX_FILES = 100

Element: TypeAlias = etree._Element

EDITOR_NOTES = ("_description", "_fullpath", "_uid")  # Groot2 writes them; they change nothing
_SCRIPTS = (
    *("_skipIf", "_failureIf", "_successIf", "_while"),
    *("_onSuccess", "_onFailure", "_onHalted", "_post"),
)
_IN_ROOT = ("BehaviorTree", "TreeNodesModel", "include")


class TreeFile(NamedTuple):
    label: str  # how messages name it
    content: bytes


# Gives a file by its name, such as "parts/wait.xml", or raises InputError.
Opener = Callable[[str], TreeFile]


def parse(name: str, file: TreeFile) -> Element:
    """With its comments. Entities are never resolved."""

    def refusal(line: int, message: str) -> TreeError:
        return TreeError([Fault(Place(name, file.label, line), message)])

    try:
        root = etree.fromstring(file.content, etree.XMLParser(resolve_entities=False))
    except etree.XMLSyntaxError as error:
        raise refusal(error.lineno or 1, f"not valid XML: {error.msg}") from None
    if root.getroottree().docinfo.internalDTD is not None:
        raise refusal(_line(root), "DTDs and entities are not allowed. Remove the <!DOCTYPE>.")
    if root.tag != "root":
        raise refusal(_line(root), f'a tree starts with <root BTCPP_format="4">, not <{root.tag}>.')
    return root


def _line(element: Element) -> int:
    return int(element.sourceline)  # type: ignore[call-overload, no-any-return]


def elements_in(parent: Element) -> list[Element]:
    """Its children that are not comments."""
    return list(parent.iterchildren("*"))


class TreeFiles:
    """Faults are gathered, so that one reading names them all."""

    def __init__(self, name: str, opener: Opener) -> None:
        self.faults: list[Fault] = []
        self.contents: dict[str, bytes] = {}  # of each file, by its name
        self.definitions: dict[str, Element] = {}  # each <BehaviorTree>, by its ID
        self.declarations: dict[str, Element] = {}  # each entry of a <TreeNodesModel>, likewise
        self.places: dict[Element, Place] = {}
        self._opener = opener
        self.root = self._add(name, opener(name), ())

    def blame(self, element: Element, message: str, lacks_code: bool = False) -> None:
        self.faults.append(Fault(self.places[element], message, lacks_code))
        if len(self.faults) >= MOST_FAULTS:
            raise TreeError(self.faults)

    def children(self, parent: Element) -> list[Element]:
        for text in (parent.text, *(child.tail for child in parent)):
            if text and text.strip():
                stray = quoted(text.strip())
                self.blame(parent, f"it holds stray text, {stray}. Write comments as <!-- -->.")
        return elements_in(parent)

    def check_attributes(
        self, element: Element, owner: str, noun: str, known: Collection[str]
    ) -> None:
        for name in map(str, element.attrib):
            if name in _SCRIPTS:
                cause = f"{name}: pre- and postconditions are not supported."
                self.blame(element, f"{cause} Use a condition node in a Sequence.")
            elif name not in known and name not in EDITOR_NOTES:
                self.blame(element, f"{owner} has no {noun} {name}. {suggest(name, known)}")

    def _add(self, name: str, file: TreeFile, includers: tuple[str, ...]) -> Element:
        self.contents[name] = file.content
        if sum(map(len, self.contents.values())) > MAX_FILE_BYTES or len(self.contents) > MAX_FILES:
            limit = f"at most {MAX_FILE_BYTES:,} bytes in {MAX_FILES} files"
            raise TreeError([Fault(Place(name, file.label, 1), f"a tree may take {limit}.")])
        root = parse(name, file)
        for index, element in enumerate(root.iter("*")):
            self.places[element] = Place(name, file.label, _line(element), index)
        self.check_attributes(
            root, "<root>", "attribute", ("BTCPP_format", "main_tree_to_execute", "project_name")
        )
        if (version := root.get("BTCPP_format", "4").strip()) != "4":
            self.blame(root, f"BTCPP_format is {quoted(version)}. Only format 4 can be read.")
        for element in self.children(root):
            if element.tag == "include":
                self._include(element, (*includers, name))
            elif element.tag == "BehaviorTree":
                self._define(element)
            elif element.tag == "TreeNodesModel":
                self.declarations |= {entry.get("ID", ""): entry for entry in elements_in(element)}
            else:
                hint = suggest(element.tag, _IN_ROOT)
                self.blame(element, f"<{element.tag}> cannot stand directly in <root>. {hint}")
        return root

    def _include(self, element: Element, includers: tuple[str, ...]) -> None:
        self.check_attributes(element, "<include>", "attribute", ("path",))
        path = element.get("path", "").strip().replace("\\", "/")
        name = posixpath.normpath(posixpath.join(posixpath.dirname(includers[-1]), path))
        if not path:
            self.blame(element, '<include> needs a file: <include path="other.xml"/>.')
        elif name.startswith(("/", "../")) or ":" in name:
            self.blame(element, f"{quoted(path)} is outside the folder of trees. Copy it in.")
        elif name in includers:
            cycle = " > ".join((*includers[includers.index(name) :], name))
            self.blame(element, f"a file cannot include itself: {cycle}.")
        elif name not in self.contents:
            try:
                file = self._opener(name)
            except InputError as error:
                self.blame(element, f"cannot include {quoted(path)}: {error}")
            else:
                self._add(name, file, includers)

    def _define(self, element: Element) -> None:
        self.check_attributes(element, "<BehaviorTree>", "attribute", ("ID",))
        name = element.get("ID", "")
        first = self.places[self.definitions.setdefault(name, element)]
        if first != self.places[element]:
            where = f"line {first.line} of {first.name}"
            self.blame(element, f'{where} has a tree with ID "{name}" too. Rename one.')
