"""A tree that is open in the panel: its draft, what is selected, and how it stands to the run."""

from pathlib import Path
from xml.sax.saxutils import quoteattr

from alien_city.behavior.drafts import LOOSE, Draft, Spot
from alien_city.behavior.files import Opener, TreeFile
from alien_city.behavior.models import NodeModel
from alien_city.behavior.outline import Box, Key, Outline
from alien_city.behavior.reading import Tree
from alien_city.errors import InputError
from alien_city.sim.trees.grove import Grove


class OpenTree:
    def __init__(self, grove: Grove, name: str, opener: Opener | None = None) -> None:
        """With an `opener`, it is a file from elsewhere. The run need not have the tree yet."""
        self.grove, self.name, self.kind, self.beside = grove, name, grove.kind, opener
        self.draft = Draft(name, (opener or grove.opener)(name))
        self.saved_xml = self.draft.xml()
        self.path: Path | None = None  # where it was opened from or saved to
        self.selected: Key | None = None
        self.breakpoints: dict[Key, str | None] = {}  # the status to break at, or None for any
        self._outline, self._outlined = self._new_outline(), self.draft.revision
        self.folded = {
            key
            for key, box in self.outline.boxes.items()
            if box.stamp is not None and box.children and box.children[0].stamp is None
        }
        self.running: Tree | None = None
        self.numbers: dict[Key, int] = {}  # of boxes, among the running tree's nodes
        self._running_xml = b""
        self._keys_by_xml: dict[bytes, list[Key]] = {}
        self._follow()

    def _new_outline(self) -> Outline:
        return Outline(self.draft, self.beside or self.grove.opener, self.grove.palette)

    @property
    def outline(self) -> Outline:
        if self._outlined != self.draft.revision:
            self._outline, self._outlined = self._new_outline(), self.draft.revision
        return self._outline

    @property
    def is_applied(self) -> bool:
        return self.outline.xml == self._running_xml

    @property
    def is_saved(self) -> bool:
        return self.outline.xml == self.saved_xml

    def drop_changes(self) -> None:
        """Back to the tree that runs or, with none, to its file."""
        xml = self._running_xml or self.saved_xml
        if self.outline.xml != xml:
            self.draft.load(TreeFile(self.name, xml))

    def about_to_apply(self) -> None:
        self._keys_by_xml[self.outline.xml] = self.outline.keys

    def follow(self, grove: Grove) -> None:
        """Take note of the tree that runs now. A draft with no work in it becomes that tree."""
        if grove is not self.grove:
            self.grove = grove
            self._follow()

    def _follow(self) -> None:
        was, has_work = self.running, not (self.is_saved and self.is_applied)
        self.running = next((tree for tree in self.grove.trees if tree.name == self.name), None)
        if self.running is None:  # as after a rewind to before it was given out
            self._running_xml, self.numbers = b"", {}
            return
        if was is not None and was.contents == self.running.contents:
            return
        file = TreeFile(self.name, self.running.contents[self.name])
        self._running_xml = Draft(self.name, file).xml()
        if not has_work and not self.is_applied:
            self.draft.load(file)
            self.saved_xml = self._running_xml
        self._outline = self._new_outline()  # an included file may have changed
        if self.is_applied:
            self.about_to_apply()
        keys = self._keys_by_xml.get(self._running_xml, [])
        fits = len(keys) == self.running.top.size
        self.numbers = {key: number for number, key in enumerate(keys)} if fits else {}

    @property
    def selection(self) -> Box | None:
        return self.outline.boxes.get(self.selected or ())

    @property
    def choices(self) -> list[NodeModel]:
        """The palette, with a SubTree for each tree that can be called."""
        models = [model for model in self.grove.palette.models.values() if model.kind != "SubTree"]
        others = (name for name in self.outline.tree_names if name != self.outline.main)
        return models + [NodeModel(name, "SubTree", f"Tick the tree {name}.") for name in others]

    def _stamp(self) -> int:
        """Of the selection."""
        if (box := self.selection) is None:
            raise InputError("Select a node first.")
        if box.stamp is None:
            raise InputError(f"{box.label} is in {box.file}. Choose that tree to change it.")
        return box.stamp

    def _select(self, stamp: int) -> None:
        """Of all the places where it is shown, the one in the same call as the last selection."""
        keys = [box.key for box in self.outline.boxes.values() if box.stamp == stamp]
        same_call = (*(self.selected or ())[:-1], stamp)
        self.selected = same_call if same_call in keys else next(iter(keys), None)

    def _spot_for_new(self) -> Spot:
        box, outline = self.selection, self.outline
        if box is None:
            return Spot(LOOSE if outline.tops or outline.holder is None else outline.holder)
        self.folded.discard(box.key)
        return Spot(self._stamp()) if box.takes_children else self.draft.spot_of(self._stamp(), 1)

    def add(self, model: NodeModel) -> None:
        """Inside the selection if it holds nodes, and else after it. A decorator goes round it."""
        if model.kind == "Decorator" and (box := self.selection) and not box.takes_children:
            self.wrap(model)
        else:
            self.paste(_xml_of(model))

    def paste(self, xml: str) -> None:
        self._select(self.draft.paste(xml, self._spot_for_new()))

    def wrap(self, model: NodeModel) -> None:
        self._select(self.draft.wrap(self._stamp(), _xml_of(model)))

    def swap(self, model: NodeModel) -> None:
        self.draft.swap(self._stamp(), _xml_of(model))

    def copy(self) -> str:
        return self.draft.copy(self._stamp())

    def duplicate(self) -> None:
        self._select(self.draft.paste(self.copy(), self.draft.spot_of(self._stamp(), 1)))

    def delete(self, keeps_children: bool = False) -> None:
        self.draft.delete(self._stamp(), keeps_children)
        self.selected = None

    def move(self, spot: Spot) -> None:
        stamp = self._stamp()
        self.draft.move(stamp, spot)
        self._select(stamp)

    def shift(self, places: int) -> None:
        """Among its siblings, downwards."""
        self.move(self.draft.spot_of(self._stamp(), places + (places > 0)))

    def disconnect(self) -> None:
        self.move(Spot(LOOSE))

    def make_subtree(self) -> None:
        stamp, box = self._stamp(), self.selection
        assert box is not None
        stem = "".join(word[:1].upper() + word[1:] for word in box.label.split())
        taken = {*self.outline.tree_names, *self.grove.palette.models}
        names = (stem, *(f"{stem}{number}" for number in range(2, len(taken) + 3)))
        name = next(name for name in names if name not in taken)
        self._select(self.draft.make_subtree(stamp, name, self.outline.main))

    def toggle_breakpoint(self, status: str | None = None) -> None:
        if (box := self.selection) and self.breakpoints.pop(box.key, "none") != status:
            self.breakpoints[box.key] = status


def _xml_of(model: NodeModel) -> str:
    return (
        f"<SubTree ID={quoteattr(model.name)}/>" if model.kind == "SubTree" else f"<{model.name}/>"
    )
