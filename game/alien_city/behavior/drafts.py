"""A tree's file while it is edited. It may be invalid, but it is always well-formed."""

import copy
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from typing import NamedTuple

from lxml import etree

from alien_city.behavior.files import Element, TreeFile, elements_in, parse
from alien_city.behavior.node_models import describe_nodes, models_used_in
from alien_city.behavior.nodes import Palette
from alien_city.behavior.reading import MAX_DEPTH, NAMED_BY_ID
from alien_city.behavior.xml_text import indent, put_in, take_out, with_comments, written
from alien_city.errors import InputError
from alien_city.near_miss import quoted
from alien_city.undo import UndoStack

STAMP = "_draft"  # an attribute that tells elements apart through all edits. It is never saved.
LOOSE = 0  # as a parent: the holder of nodes that are connected to no tree
UNDO_STEPS = 200


class Spot(NamedTuple):
    """Where a node goes."""

    parent: int
    before: int | None = None  # a child, or None for the end


class Draft:
    """Nodes go by their stamps. Each method that changes it is one step to undo."""

    def __init__(self, name: str, file: TreeFile) -> None:
        self.name, self._stamps = name, count(LOOSE + 1)
        self.root = self._stamped(parse(name, file))
        self.loose = etree.Element("loose", {STAMP: str(LOOSE)})
        self._steps = UndoStack[tuple[bytes, bytes]](UNDO_STEPS)
        self.revision = 0

    def xml(self) -> bytes:
        return written(self.root, without=STAMP)

    def element(self, stamp: int) -> Element:
        for top in (self.root, self.loose):
            for element in top.iter("*"):
                if stamp_of(element) == stamp:
                    return element
        raise InputError("That node is no longer in the tree.")

    def spot_of(self, stamp: int, offset: int = 0) -> Spot:
        """Just before a node, or before the sibling that is so many after it."""
        parent = _parent_of(element := self.element(stamp))
        siblings = elements_in(parent)
        later = siblings[max(siblings.index(element) + offset, 0) :]
        return Spot(stamp_of(parent), stamp_of(later[0]) if later else None)

    def paste(self, xml: str, spot: Spot) -> int:
        with self._changing():
            element = self._new(xml)
            self._put([element], spot)
        return stamp_of(element)

    def wrap(self, stamp: int, xml: str) -> int:
        """Put a new node in its place, with it inside."""
        with self._changing():
            element, wrapper = self.element(stamp), self._new(xml)
            _replace(element, wrapper)
            put_in(wrapper, None, [element])
        return stamp_of(wrapper)

    def swap(self, stamp: int, xml: str) -> int:
        """Put a new node in its place, with its name and its children."""
        with self._changing():
            old, new = self.element(stamp), self._new(xml)
            new.attrib.update({key: old.get(key, "") for key in (STAMP, "name") if old.get(key)})
            new.text, new[:] = old.text, list(old)
            _replace(old, new)
        return stamp

    def move(self, stamp: int, spot: Spot) -> None:
        element, parent = self.element(stamp), self.element(spot.parent)
        if element is parent or element in parent.iterancestors():
            raise InputError("A node cannot go inside itself.")
        if spot.before != stamp:
            with self._changing():
                # A loose node is not saved, so its comments stay behind.
                group = [element] if spot.parent == LOOSE else with_comments(element)
                take_out(group)
                self._put(group, spot)

    def delete(self, stamp: int, keeps_children: bool = False) -> None:
        with self._changing():
            element = self.element(stamp)
            if keeps_children and len(element):
                put_in(_parent_of(element), element, list(element))
            take_out([element])

    def copy(self, stamp: int) -> str:
        duplicate = copy.deepcopy(self.element(stamp))
        etree.strip_attributes(duplicate, STAMP)
        return etree.tostring(duplicate, encoding="unicode", with_tail=False)

    def set_port(self, stamp: int, port: str, text: str) -> None:
        """Or its name. With no text, the port is left to its default."""
        with self._changing():
            element = self.element(stamp)
            try:
                if text.strip():
                    element.set(port, text.strip())
                elif port in element.attrib:
                    del element.attrib[port]
            except ValueError as error:
                raise InputError(f"XML cannot hold {port}={quoted(text)}.") from error

    def make_subtree(self, stamp: int, name: str, main: str) -> int:
        """Move a node to a tree of its own, which is called in its place."""
        with self._changing():
            element = self.element(stamp)
            call = self._stamped(etree.Element("SubTree", ID=name, _autoremap="true"))
            tree = self._stamped(etree.Element("BehaviorTree", ID=name))
            _replace(element, call)
            put_in(tree, None, [element])
            put_in(self.root, self.root.find("TreeNodesModel"), [tree])
            self.root.set("main_tree_to_execute", main)
        return stamp_of(call)

    def load(self, file: TreeFile) -> None:
        with self._changing(indents=False):
            self.root = self._stamped(parse(self.name, file))

    def describe_nodes(self, palette: Palette) -> None:
        """Bring the TreeNodesModel up to date. That is no step of the user's."""
        describe_nodes(self.root, models_used_in(self.root, palette))
        self._stamped(self.root, keeps=True)
        self.revision += 1

    @property
    def can_undo(self) -> bool:
        return bool(self._steps.done)

    @property
    def can_redo(self) -> bool:
        return bool(self._steps.undone)

    def undo(self) -> None:
        self._restore(self._steps.back_from(self._state()))

    def redo(self) -> None:
        self._restore(self._steps.on_from(self._state()))

    def _state(self) -> tuple[bytes, bytes]:
        return written(self.root), written(self.loose)

    def _restore(self, state: tuple[bytes, bytes]) -> None:
        self.root, self.loose = map(etree.fromstring, state)
        self.revision += 1

    @contextmanager
    def _changing(self, indents: bool = True) -> Iterator[None]:
        before = self._state()
        try:
            yield
            tops = (self.root, self.loose)
            if any(top.find("/".join("*" * (MAX_DEPTH + 2))) is not None for top in tops):
                raise InputError(f"A tree may be at most {MAX_DEPTH} levels deep.")
        except InputError:
            self._restore(before)
            raise
        if self._state() != before:
            if indents:
                indent(self.root)
            self._steps.note(before)
            self.revision += 1

    def _put(self, elements: list[Element], spot: Spot) -> None:
        before = None if spot.before is None else self.element(spot.before)
        put_in(self.element(spot.parent), before, elements)

    def _new(self, xml: str) -> Element:
        text = f"<root>{xml}</root>".encode(errors="replace")
        try:
            (element,) = elements_in(parse("", TreeFile("", text)))
        except ValueError as error:
            raise InputError(f"{quoted(xml)} is not one node of a tree, as XML.") from error
        if element.tag in NAMED_BY_ID and not element.get("ID"):
            raise InputError(f"<{element.tag}> needs an ID.")
        return self._stamped(element)

    def _stamped(self, top: Element, keeps: bool = False) -> Element:
        for element in top.iter("*"):
            if not (keeps and STAMP in element.attrib):
                element.set(STAMP, str(next(self._stamps)))
        return top


def stamp_of(element: Element) -> int:
    return int(element.attrib[STAMP])


def _parent_of(element: Element) -> Element:
    parent = element.getparent()
    assert parent is not None
    return parent


def _replace(old: Element, new: Element) -> None:
    new.tail = old.tail
    _parent_of(old).replace(old, new)
