"""A draft as an editor shows it: its main tree, subtrees written out, and each node's faults."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from alien_city.behavior.compiling import compile_trees
from alien_city.behavior.drafts import STAMP, Draft, stamp_of
from alien_city.behavior.faults import Fault, TreeError
from alien_city.behavior.files import Element, Opener, TreeFile, TreeFiles, elements_in
from alien_city.behavior.models import NodeModel
from alien_city.behavior.nodes import Palette
from alien_city.behavior.reading import (
    MAX_DEPTH,
    MAX_NODES,
    called_by,
    main_tree_of,
    name_of_node,
    read_tree,
)
from alien_city.behavior.xml_text import is_comment, with_comments, written

Key = tuple[int | tuple[str, int], ...]  # the calls that lead to a node, and then the node


@dataclass(eq=False)
class Box:
    key: Key  # stays the same through edits
    stamp: int | None  # None: it is in an included file, and is only shown
    file: str
    kind_name: str  # such as "Sequence"
    model: NodeModel | None
    attributes: Mapping[str, str]
    comment: str
    faults: list[str]
    children: list["Box"] = field(default_factory=list)

    @property
    def label(self) -> str:
        called = self.attributes.get("ID") if self.kind_name == "SubTree" else None
        return self.attributes.get("name") or called or self.kind_name

    @property
    def ports(self) -> dict[str, str]:
        return {key: text for key, text in self.attributes.items() if key not in ("ID", "name")}

    @property
    def takes_children(self) -> bool:
        holds = self.model.kind in ("Control", "Decorator") if self.model else bool(self.children)
        return holds and self.stamp is not None

    def walk(self) -> Iterator["Box"]:
        """In the order of a valid tree's nodes."""
        yield self
        for child in self.children:
            yield from child.walk()


class Outline:
    def __init__(self, draft: Draft, opener: Opener, palette: Palette) -> None:
        self._name, self._palette, self._room = draft.name, palette, MAX_NODES
        self.xml = draft.xml()
        self.opener = _with_file(opener, draft.name, self.xml)
        self.faults = _faults_of(draft.name, self.opener, palette)
        self._unshown: dict[tuple[str, int], list[Fault]] = defaultdict(list)
        for fault in self.faults:
            self._unshown[fault.place.name, fault.place.element].append(fault)
        self._at = dict(self._unshown)
        self._files = TreeFiles(draft.name, _with_file(opener, draft.name, written(draft.root)))
        self.main = main_tree_of(self._files) or next(iter(self._files.definitions), "")
        self.tree_names = list(self._files.definitions)
        main = self._files.definitions.get(self.main)
        self.holder = None if main is None else self._stamp(main)  # the parent of the top node
        self.tops = [] if main is None else self._inside(main, (), (self.main,), 1)
        self.loose = self._inside(draft.loose, (), (), 1)
        self.boxes = {box.key: box for top in self.tops + self.loose for box in top.walk()}

    @property
    def keys(self) -> list[Key]:
        """Of the main tree's nodes, in their order."""
        return [box.key for top in self.tops for box in top.walk()]

    @property
    def other_faults(self) -> list[Fault]:
        """Those at no node that is shown."""
        return [fault for faults in self._unshown.values() for fault in faults]

    def _stamp(self, element: Element) -> int | None:
        place = self._files.places.get(element)
        return stamp_of(element) if place is None or place.name == self._name else None

    def _inside(self, parent: Element, via: Key, calls: tuple[str, ...], depth: int) -> list[Box]:
        children = elements_in(parent) if depth <= MAX_DEPTH else []
        return [self._box(child, via, calls, depth) for child in children if self._room > 0]

    def _box(self, element: Element, via: Key, calls: tuple[str, ...], depth: int) -> Box:
        self._room -= 1
        place, stamp = self._files.places.get(element), self._stamp(element)
        where = (place.name, place.element) if place else (self._name, -1)
        self._unshown.pop(where, None)
        called = called_by(element, self._files, self._palette)
        name = name_of_node(element) if called is None else "SubTree"
        attributes = {str(key): str(text) for key, text in element.items() if key != STAMP}
        notes = (each.text or "" for each in with_comments(element) if is_comment(each))
        box = Box(
            key=(*via, where if stamp is None else stamp),
            stamp=stamp,
            file=where[0],
            kind_name=name,
            model=self._palette.models.get(name),
            attributes=attributes | ({"ID": called} if called else {}),
            comment=" ".join(" ".join(notes).split()),
            faults=[fault.message for fault in self._at.get(where, ())],
        )
        box.children = self._inside(element, via, calls, depth + 1)
        if called in self._files.definitions and called not in calls:
            tree = self._files.definitions[called]
            box.children += self._inside(tree, box.key, (*calls, called), depth + 1)
        return box


def _with_file(opener: Opener, name: str, content: bytes) -> Opener:
    return lambda wanted: TreeFile(name, content) if wanted == name else opener(wanted)


def _faults_of(name: str, opener: Opener, palette: Palette) -> list[Fault]:
    try:
        compile_trees([read_tree(name, opener, palette)])
    except TreeError as error:
        return error.faults
    return []
