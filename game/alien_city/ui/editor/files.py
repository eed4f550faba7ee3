"""Saving, opening and recovering, with a question wherever work could be lost."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from alien_city.editing import autosave
from alien_city.editing.session import Session
from alien_city.editing.watching import Watch
from alien_city.level.library import YAML_SUFFIXES
from alien_city.level.opened_file import ChangedOnDisk, NeedsConsent
from alien_city.ui.shell import Shell

AUTOSAVE_EVERY_S = 2.0

Then = Callable[[], object]


class Files:
    def __init__(self, shell: Shell, session: Session) -> None:
        self._shell, self._session = shell, session
        self._watch = Watch(session.home)
        self._left_behind = autosave.left_behind(session.file)
        self._since_autosave_s = 0.0

    @property
    def name(self) -> str:
        file = self._session.file
        return file.path.name if file.path else file.source

    def save(self, then: Then = lambda: None) -> None:
        if self._session.file.path is None:
            self.save_as(then)
        else:
            self._write(None, then)

    def save_as(self, then: Then = lambda: None) -> None:
        path = self._session.file.suggested_path()
        chosen = partial(self._write_chosen, then=then)
        self._shell.choose_file_to_save(
            "Save the level", YAML_SUFFIXES, chosen, path.name, path.parent
        )

    def _write_chosen(self, path: Path, then: Then) -> None:
        # The chooser has asked before replacing that file, but not any prefabs beside it.
        self._write(path, then, frozenset([path.absolute()]))

    def _write(self, to: Path | None, then: Then, replacing: frozenset[Path] = frozenset()) -> None:
        try:
            self._session.save(to, replacing)
        except NeedsConsent as clash:
            answers: dict[str, Then] = {
                "Overwrite it": partial(self._write, to, then, replacing | {clash.path}),
                "Save elsewhere": partial(self.save_as, then),
            }
            if isinstance(clash, ChangedOnDisk):
                answers["Load it instead"] = self._session.reload
            self._shell.confirm(str(clash), answers)
            return
        self._watch = Watch(self._session.home)
        self._shell.notices.tell(f"Saved {self._session.file.path}")
        then()
        if to is not None:  # another folder may have other prefabs
            self._session.reload_prefabs()

    def keep_safe(self) -> None:
        self._since_autosave_s = 0
        if written := self._session.autosave():
            self._shell.when_done(written)

    def frame(self, seconds: float) -> None:
        self._offer_recovery()
        self._since_autosave_s += seconds
        if self._since_autosave_s >= AUTOSAVE_EVERY_S:
            self.keep_safe()
        session, changed = self._session, self._watch.changed(seconds)
        if changed:
            self._shell.notices.dismiss()  # about the last attempt
        if session.file.path in changed and session.file.has_changed_on_disk():
            if session.is_changed:
                self._shell.notices.warn(f"{self.name} has changed on disk. Saving will ask first.")
            else:
                session.reload()
                self._shell.notices.tell(f"Reloaded {self.name}")
        if prefabs := [path for path in changed if path != session.file.path]:
            session.reload_prefabs()
            self._shell.notices.tell(f"Reloaded {prefabs[0].name}")

    def _offer_recovery(self) -> None:
        copy, self._left_behind = self._left_behind, None
        if copy is None or not copy.exists():
            return
        kept_at, path = copy.stat().st_mtime, self._session.file.path
        is_older = path is not None and path.exists() and path.stat().st_mtime > kept_at
        when = time.strftime("%d %b, %H:%M", time.localtime(kept_at))
        self._shell.confirm(
            f"The editor stopped with unsaved changes to {self.name}. It has a copy from {when}."
            + (" The file itself has been saved since." if is_older else ""),
            {
                "Recover them": partial(self._session.recover, copy),
                "Delete the copy": partial(autosave.discard, copy),
            },
        )
