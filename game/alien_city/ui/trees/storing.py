"""Opening and saving a tree's file."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from alien_city import folders
from alien_city.atomic import make_folder, write_bytes
from alien_city.behavior.drafts import Draft
from alien_city.behavior.files import TreeFile
from alien_city.errors import InputError
from alien_city.level.document import read_bytes
from alien_city.level.level import Level
from alien_city.level.library import OWN_FOLDER, TREES
from alien_city.level.opened_file import source_file
from alien_city.sim.trees.grove import Grove
from alien_city.sim.trees.sources import on_disk
from alien_city.ui.shell import Shell
from alien_city.ui.trees.open_tree import OpenTree


def _is_users(path: Path) -> bool:
    ours = (folders.MODELS, folders.LEVELS, folders.CACHE)
    return not any(path.resolve().is_relative_to(folder.resolve()) for folder in ours)


def _home_of(tree: OpenTree, level: Level) -> Path | None:
    """Where it is saved, if that is known."""
    file, source = level.library.own[TREES].get(tree.name), source_file(level)
    beside = source and source.parent / OWN_FOLDER / TREES.folder / tree.name
    homes = (file and file.path, beside)
    return tree.path or next((home for home in homes if home and _is_users(home)), None)


def _holds(path: Path, xml: bytes) -> bool:
    try:
        return Draft(path.name, TreeFile(path.name, read_bytes(path))).xml() == xml
    except InputError:
        return False


def open_file(path: Path, grove: Grove) -> OpenTree:
    name, opener = on_disk(path, grove.opener)
    tree = OpenTree(grove, name, opener)
    if _is_users(path):
        tree.path = path
    return tree


class Storing:
    """`saved` is told of each tree that is saved: this one or, under another name, a new one."""

    def __init__(
        self, shell: Shell, level: Level, tree: OpenTree, saved: Callable[[OpenTree], object]
    ) -> None:
        self._shell, self._tree, self._saved = shell, tree, saved
        self._home = _home_of(tree, level)

    def choose_file(self, then: Callable[[Path], object]) -> None:
        self._shell.choose_file("Open a tree", TREES.suffixes, then, self._folder())

    def save(self) -> None:
        home = self._home
        if home is None:
            self.save_as()
        elif home.exists() and not _holds(home, self._tree.saved_xml):
            self._shell.confirm(
                f"{home} has been changed by another program.",
                {"Replace it": partial(self._check, home), "Save as": self.save_as},
            )
        else:
            self._check(home)

    def save_as(self) -> None:
        name = Path(self._tree.name).name
        if self._home:  # so that it opens where the level looks for trees, if it may write there
            with suppress(InputError):
                make_folder(self._home.parent)
        self._shell.choose_file_to_save(
            "Save the tree", TREES.suffixes, self._check, name, self._folder()
        )

    def _folder(self) -> Path | None:
        folders_above = self._home.parents if self._home else ()
        return next((folder for folder in folders_above if folder.is_dir()), None)

    def _check(self, path: Path) -> None:
        outline = self._tree.outline
        doubts = [
            *["This tree has faults, so a level that uses it will not load."]
            * bool(outline.faults),
            *["Nodes that are not connected are not saved."] * bool(outline.loose),
        ]
        if doubts:
            self._shell.confirm(" ".join(doubts), {"Save anyway": partial(self._write, path)})
        else:
            self._write(path)

    def _write(self, path: Path) -> None:
        tree = self._tree
        tree.draft.describe_nodes(tree.grove.palette)
        xml = tree.draft.xml()
        make_folder(path.parent)
        write_bytes(path, xml)
        if path == self._home or path.name == Path(tree.name).name:
            tree.path, tree.saved_xml = path, xml
        else:
            tree.drop_changes()  # which have gone with the new name
            tree = open_file(path, tree.grove)
        shelf = f"{OWN_FOLDER}/{TREES.folder}"
        hint = f" A level finds it only in {shelf} beside the level's file."
        self._shell.notices.tell(f"Saved {path}." + hint * (f"/{shelf}/" not in path.as_posix()))
        self._saved(tree)
