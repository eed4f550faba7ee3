"""Applying a tree as soon as another program, such as Groot2, saves it beside the level."""

from functools import partial
from pathlib import Path

from alien_city import folders
from alien_city.behavior.drafts import Draft
from alien_city.behavior.files import TreeFile
from alien_city.editing.watching import Watch
from alien_city.level.library import TREES
from alien_city.level.opened_file import source_file
from alien_city.sim.trees.sources import on_disk
from alien_city.simulation import Simulation
from alien_city.ui.city.room import CityRoom
from alien_city.ui.city.tool import Tool


class TreeReloader(Tool):
    def __init__(self, city: CityRoom) -> None:
        super().__init__(city)
        self._watch = Watch(source_file(city.level), [TREES])

    def frame(self, seconds: float) -> None:
        for path in self._watch.changed(seconds):
            is_own = not path.is_relative_to(folders.MODELS)
            if is_own and path.suffix.lower() in TREES.suffixes and path.is_file():
                self.city.ask(partial(_apply, path), partial(self._tell, path))

    def _tell(self, path: Path, has_changed: bool) -> None:
        if has_changed:
            self.shell.notices.dismiss()  # about the last attempt
            self.shell.notices.tell(f"Applied {path.name}")


def _apply(path: Path, sim: Simulation) -> bool:
    """Through the first tree of each kind that draws on it. The others follow."""
    has_changed = False
    for trees in (sim.trees.cars, sim.trees.pedestrians):
        name, opener = on_disk(path, trees.grove.opener)
        if not sim.level.library.find(TREES, name):  # so that the settings can name it
            sim.level.library.take_in(TREES, path.parents[name.count("/") + 1], name)
        for tree in [tree for tree in trees.grove.trees if name in tree.contents][:1]:
            files = TreeFile(name, tree.contents[name]), opener(name)
            if len({Draft(name, file).xml() for file in files}) > 1:
                trees.apply_files(tree.name, opener)
                has_changed = True
    return has_changed
