"""The panel for what is selected: one cell's name, rule and facing, or a region's commands."""

from collections.abc import Callable

from imgui_bundle import icons_fontawesome_6 as fa
from imgui_bundle import imgui

from alien_city.editing.hand import Hand
from alien_city.editing.places import renamed, spawn_points
from alien_city.editing.region import Region
from alien_city.editing.sketch import Sketch
from alien_city.editing.strokes import is_for_junctions, painted, with_spawn_point_switched
from alien_city.level.legend import EITHER_AXIS
from alien_city.level.level import Placement
from alien_city.level.palette import Brush
from alien_city.level.sides import CLOCKWISE, Cell
from alien_city.level.spawn_points import NEEDS
from alien_city.level.yaml_text import inline
from alien_city.ui.editor.text_field import TextField
from alien_city.ui.theme import QUIET, TEXT
from alien_city.ui.widgets import (
    button,
    choice,
    fact,
    icon_button,
    labelled,
    literal,
    share_of_row,
    shortened,
    tooltip,
    write,
)

RULES = {"+": "Unsigned", "S": "Stop signs", "L": "Lights"}
SPAWNERS = {"car_spawn_points": "cars", "pedestrian_spawn_points": "pedestrians"}
SHOWN_ELSEWHERE = ("name", "facing", "weight")
AUTOMATIC = "Auto"
WEIGHTS = (0.1, 100.0)
LONGEST_VALUE = 22


class Inspector:
    def __init__(self, hand: Hand, open_plan: Callable[[Cell], object]) -> None:
        self._hand, self._open_plan = hand, open_plan
        self._history = hand.session.history
        self._name = TextField("Name", "none")

    def lay_out(self, region: Region, sketch: Sketch, brushes: list[Brush]) -> None:
        cell, draft = region.corner, sketch.draft
        if region.size != (1, 1):
            fact("{} x {} cells".format(*region.size), f"from {list(draft.in_file(cell))}")
        elif not draft.tiles(region):
            write("Open ground", QUIET)
            return
        else:
            self._lay_out_cell(cell, sketch, brushes)
        self._lay_out_commands()

    def _lay_out_cell(self, cell: Cell, sketch: Sketch, brushes: list[Brush]) -> None:
        roads, placement = self._hand.session.roads, sketch.at(cell)
        symbol, fields = sketch.draft.tile(cell)
        kind = placement.piece.name.replace("_", " ").capitalize() if placement else repr(symbol)
        fact(kind, str(list(sketch.draft.in_file(cell))), TEXT)
        self._name.lay_out(fields.get("name") or "", lambda name: self._rename(cell, name))
        if len(roads.joined(cell)) > 2:
            self._lay_out_rules(cell, symbol, brushes)
        has_lights = placement is not None and placement.piece.control.rule == "lights"
        if has_lights and button("Signal plan", fa.ICON_FA_TRAFFIC_LIGHT, width=-1):
            self._open_plan(cell)
        if not roads.is_road(cell) or symbol == EITHER_AXIS or "facing" in fields:
            options = [AUTOMATIC, *map(str.title, CLOCKWISE)]
            now = (fields.get("facing") or AUTOMATIC).title()
            write("Faces", QUIET)
            if (chosen := choice("facing", options, now)) != now:
                self._set(cell, "facing", None if chosen == AUTOMATIC else chosen.lower())
        if placement and placement.faces is not None:
            self._lay_out_visits(cell, placement)
        for key, value in fields.items():
            if key not in SHOWN_ELSEWHERE:
                if icon_button(fa.ICON_FA_XMARK, f"Remove {key}"):
                    self._set(cell, key, None)
                imgui.same_line()
                imgui.align_text_to_frame_padding()
                fact(key, shortened(inline(value), LONGEST_VALUE))

    def _lay_out_rules(self, cell: Cell, symbol: str, brushes: list[Brush]) -> None:
        session = self._hand.session
        rules = {
            RULES.get(brush.symbol or "", brush.label): brush
            for brush in filter(is_for_junctions, brushes)
        }
        width = share_of_row(2)
        for number, (label, brush) in enumerate(rules.items()):
            if number % 2:
                imgui.same_line()
            if button(f"{literal(label)}##rule", width=width, selected=brush.symbol == symbol):
                self._history.do(label.lower(), painted(session.roads, brush, [cell]))

    def _lay_out_visits(self, cell: Cell, placement: Placement) -> None:
        session = self._hand.session
        labelled("Draws visitors", "How often agents choose it, against the usual 1")
        weight = float(session.draft.tile(cell).fields.get("weight") or 1)
        flags = imgui.SliderFlags_.logarithmic | imgui.SliderFlags_.always_clamp
        is_moved, weight = imgui.slider_float("##Draws visitors", weight, *WEIGHTS, "x %.1f", flags)
        if is_moved:
            self._set(cell, "weight", None if round(weight, 1) == 1 else round(weight, 1), True)
        for setting, who in SPAWNERS.items():
            if NEEDS[setting][0](placement.piece):
                is_chosen = cell in (spawn_points(session.draft, setting) or ())
                if imgui.checkbox(f"Spawn point for {who}", is_chosen)[0]:
                    draft = with_spawn_point_switched(session.roads, setting, cell)
                    self._history.do("spawn point", draft)
                tooltip(f"While no place is chosen, {who} start from and go to all of them.")

    def _lay_out_commands(self) -> None:
        hand = self._hand
        # In words, as the icon alone would be taken for Redo.
        if button("Turn", fa.ICON_FA_ROTATE, "R", "Turn right. Shift+R turns left."):
            hand.turn()
        imgui.same_line()
        for icon, name, key, action in (
            (fa.ICON_FA_COPY, "Copy", "Ctrl+C", hand.copy),
            (fa.ICON_FA_SCISSORS, "Cut", "Ctrl+X", hand.cut),
            (fa.ICON_FA_PASTE, "Paste", "Ctrl+V", hand.paste),
            (fa.ICON_FA_TRASH, "Delete", "Delete", hand.delete),
        ):
            if icon_button(icon, name, key):
                action()
            imgui.same_line()
        imgui.new_line()

    def finish_typing(self) -> None:
        self._name.finish()

    def _rename(self, cell: Cell, name: str) -> None:
        self._history.do("name", renamed(self._history.draft, cell, name))

    def _set(self, cell: Cell, key: str, value: object, goes_on: bool = False) -> None:
        draft = self._history.draft
        tile = draft.tile(cell).with_fields(**{key: value})
        self._history.do(key, draft.with_tiles({cell: tile}), goes_on)
