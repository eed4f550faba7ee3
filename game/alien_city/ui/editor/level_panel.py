"""The panel for the level as a whole: its name, spawn points, settings and events."""

from imgui_bundle import icons_fontawesome_6 as fa
from imgui_bundle import imgui

from alien_city.editing.hand import Hand, Mode
from alien_city.editing.places import spawn_points
from alien_city.level.document import Document
from alien_city.level.validation import validate
from alien_city.level.yaml_text import inline
from alien_city.settings import Settings
from alien_city.ui.editor.inspector import SPAWNERS
from alien_city.ui.editor.text_field import TextField
from alien_city.ui.settings_form import SettingsForm, label_of
from alien_city.ui.theme import SMALL_PX
from alien_city.ui.widgets import button, heading, icon_button, labelled, paragraph, share_of_row

LONGEST_NAME = 200


class LevelPanel:
    def __init__(self, hand: Hand) -> None:
        self._hand, self._history = hand, hand.session.history
        self._name = TextField("Level name", "the file's")
        self._form = SettingsForm()

    def lay_out(self) -> None:
        session = self._hand.session
        self._name.lay_out(session.draft.data.get("name") or "", self._rename)
        heading("Spawn points")
        for setting, who in SPAWNERS.items():
            self._lay_out_spawn_points(setting, who)
        heading("Settings")
        values = {
            name: value for name, value in session.draft.usable_settings if name not in SPAWNERS
        }
        for name, value in self._form.lay_out(values, session.legend.library).items():
            checked = validate(Settings, {**values, name: value}, Document("").error)
            draft = session.draft.with_settings(**checked.model_dump(include={name}))
            self._history.do(label_of(name).lower(), draft)
        self._lay_out_events()

    def finish_typing(self) -> None:
        self._name.finish()

    def _rename(self, name: str) -> None:
        draft = self._history.draft.with_key("name", name.strip()[:LONGEST_NAME] or None)
        self._history.do("level name", draft)

    def _lay_out_spawn_points(self, setting: str, who: str) -> None:
        chosen, mode = spawn_points(self._history.draft, setting), Mode(setting)
        labelled(who.title())
        width = share_of_row(2, 2)
        if button(f"All##{who}", width=width, selected=chosen is None):
            self._history.do("spawn points", self._history.draft.with_settings(**{setting: None}))
        imgui.same_line(0, 2)
        label = f"{len(chosen)} chosen" if chosen else "Choose"
        tip = "Click them on the map"
        if button(f"{label}##{who}", tip=tip, width=width, selected=self._hand.tool == mode):
            self._hand.take(mode)

    def _lay_out_events(self) -> None:
        draft = self._history.draft
        if events := draft.data.get("events") or []:
            heading("Events")
        for number, event in enumerate(events):
            if icon_button(fa.ICON_FA_XMARK, f"Remove event {number + 1}"):
                others = events[:number] + events[number + 1 :]
                self._history.do("remove event", draft.with_key("events", others))
            imgui.same_line()
            paragraph(inline(event).strip("{}"), size_px=SMALL_PX)
