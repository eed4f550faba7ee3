"""The editor of one junction's lights: its cycle, what runs it, and copying it to others."""

import math
from collections.abc import Callable, Iterable
from itertools import count
from typing import Any

from imgui_bundle import ImVec2, imgui
from imgui_bundle import icons_fontawesome_6 as fa

from alien_city.city.tables import FIRST_WALKERS_GROUP
from alien_city.errors import InputError
from alien_city.level.plans import DEFAULT_PLAN, LONGEST_OFFSET_S, NIGHT, Step
from alien_city.level.sides import CLOCKWISE
from alien_city.near_miss import quoted
from alien_city.settings import one_place
from alien_city.sim.signals.green_wave import OFFSET_DECIMALS, green_wave
from alien_city.sim.signals.lighting import Lighting
from alien_city.sim.signals.rulebook import read_plan
from alien_city.ui.signals.colours import as_shown
from alien_city.ui.signals.cycle_editor import CycleEditor, Present
from alien_city.ui.signals.draft import Draft, typed_number
from alien_city.ui.signals.steps_table import StepsTable
from alien_city.ui.theme import ALARM, GREEN, QUIET, SMALL_PX
from alien_city.ui.widgets import button, literal, paragraph, tooltip, write

CONTROL_LABELS: dict[Any, str] = {
    None: "As the setting says",
    "fixed": "Fixed time",
    "actuated": "Actuated",
    "max_pressure": "Max-pressure",
    "flashing": "Flashing amber",
    "off": "Off",
}
LONGEST_NAME = 80
COMBO_PX, OFFSET_PX = 172, 60
LIST_PX = ImVec2(220, 220)
AROUND_TABLE_PX = 456  # of the window's height: the other rows, and what is above and below them
LEAST_TABLE_PX = 110


class JunctionEditor:
    """It gives `on_change` only lightings that have passed every check."""

    def __init__(
        self, lighting: Lighting, site: int, on_change: Callable[[Lighting], object]
    ) -> None:
        self.site, self._on_change = site, on_change
        streams = lighting.sites[site].streams
        has_arm = streams | streams >> FIRST_WALKERS_GROUP
        bars: dict[str, str] = {
            side: side.title() for arm, side in enumerate(CLOCKWISE) if has_arm >> arm & 1
        }
        # An arm that it lacks keeps its column, as other junctions may share the plan.
        columns: dict[str, str] = {side: bars.get(side, f"(No {side} arm)") for side in CLOCKWISE}
        table = StepsTable(columns, lighting.rulebook.signals)
        self._cycle = CycleEditor((), table, bars, self._committed, as_shown)
        self._news, self._news_colour = "", GREEN
        self._start_from(lighting)

    def _start_from(self, lighting: Lighting) -> None:
        self.lighting, timing = lighting, lighting.timings[self.site]
        self._control, self._offset = timing.control, _typed_offset(lighting, self.site)
        self._cycle.load(lighting.spelt_out(lighting.plan_name(self.site)).steps)
        self._choose_plan(lighting.plan_name(self.site))
        self._as_loaded = self._inputs()

    def _choose_plan(self, name: str) -> None:
        self._chosen, self._name = name, self._own_name(name)
        self._flashes = NIGHT in self.lighting.plans[name].schedule
        self._cycle.draft = Draft(self.lighting.spelt_out(name).steps)

    def _own_name(self, name: str) -> str:
        """So that, by default, a change to a shared plan is for this junction alone."""
        if name != DEFAULT_PLAN and not self._others_with(name):
            return name
        stem = "junction-{}-{}".format(*self.lighting.sites[self.site].cell)
        names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
        return next(name for name in names if name not in self.lighting.plans)

    def _others_with(self, name: str) -> int:
        sites = range(len(self.lighting.sites))
        return sum(self.lighting.plan_name(site) == name for site in sites if site != self.site)

    def _inputs(self) -> tuple[object, ...]:
        return self._chosen, self._name, self._control, self._offset, self._flashes

    @property
    def is_changed(self) -> bool:
        return self._cycle.is_changed or self._inputs() != self._as_loaded

    def follow(self, lighting: Lighting) -> None:
        """The lights as they now are. What the user has typed stays."""
        if lighting is self.lighting:
            return
        if self.is_changed and self._chosen in lighting.plans:
            self.lighting = lighting
            self._cycle.running = lighting.spelt_out(lighting.plan_name(self.site)).steps
        else:
            self._start_from(lighting)

    def _committed(self, steps: tuple[Step, ...]) -> Lighting:
        lighting, chosen = self.lighting, self.lighting.spelt_out(self._chosen)
        schedule = [spell for spell in chosen.schedule if spell != NIGHT or self._flashes]
        schedule += [NIGHT] * (self._flashes and NIGHT not in schedule)
        name, plans = self._name.strip(), {}
        is_renamed = name != self._own_name(self._chosen)
        if is_renamed or (steps, tuple(schedule)) != (chosen.steps, chosen.schedule):
            plans[name] = read_plan(name, {"steps": steps, "schedule": schedule})
        else:
            name = self._chosen
        offset = typed_number(self._offset)
        if math.isnan(offset) or abs(offset) > LONGEST_OFFSET_S:
            raise InputError(f"The offset {quoted(self._offset)} is not a number of seconds.")
        timing = lighting.timings[self.site]
        changes: dict[str, object] = {"control": self._control}
        if plans or name != lighting.plan_name(self.site):
            changes |= {"plan": name, "offset": offset}
        elif self._offset != _typed_offset(lighting, self.site):
            changes["offset"] = offset
        return lighting.with_changes(plans, {self.site: timing.model_copy(update=changes)})

    def lay_out(self, present: Present) -> None:
        self._lay_out_timing()
        self._cycle.look_over(self._inputs(), id(self.lighting))
        most_px = max(imgui.get_io().display_size.y - AROUND_TABLE_PX, LEAST_TABLE_PX)
        if self._cycle.lay_out(present, most_px, self._inputs() != self._as_loaded):
            self._apply(lambda lighting: lighting, "Committed.")
        self._lay_out_name()
        self._lay_out_copying()
        if self._news and (self._news_colour is ALARM or not self.is_changed):
            paragraph(self._news, self._news_colour, SMALL_PX)

    def _lay_out_timing(self) -> None:
        _label("Plan", "Start from another of the level's plans.", COMBO_PX)
        if imgui.begin_combo("##Plan", literal(self._chosen)):
            for name in self.lighting.plans:
                if imgui.selectable(literal(name), name == self._chosen)[0]:
                    self._choose_plan(name)
            imgui.end_combo()
        imgui.same_line()
        _label("Control", "The setting is light_control.", COMBO_PX)
        if imgui.begin_combo("##Control", CONTROL_LABELS[self._control]):
            for control, label in CONTROL_LABELS.items():
                if imgui.selectable(label, control == self._control)[0]:
                    self._control = control
            imgui.end_combo()
        imgui.same_line()
        _label("Offset", "The time at which its cycle begins, in seconds.", OFFSET_PX)
        self._offset = imgui.input_text("##Offset", self._offset)[1]

    def _lay_out_name(self) -> None:
        _label("Name", "Changed steps are kept under this name.", COMBO_PX)
        self._name = imgui.input_text("##Name", self._name)[1][:LONGEST_NAME]
        imgui.same_line()
        night = f"Flash amber from {NIGHT.start:g} to {NIGHT.end:g} h"
        self._flashes = imgui.checkbox(night, self._flashes)[1]
        if self._name.strip() in self.lighting.plans and (
            others := self._others_with(self._name.strip())
        ):
            imgui.same_line()
            write(f"Changes {others} more", ALARM, SMALL_PX)
            tooltip("Other junctions have a plan of this name, and will run these steps too.")

    def _lay_out_copying(self) -> None:
        sites = range(len(self.lighting.sites))
        is_ready = self._cycle.fault is None and len(sites) > 1
        other = self._pick(
            "Copy to one", fa.ICON_FA_COPY, "Give another junction this plan.", is_ready
        )
        if other is not None:
            news = f"Copied to {self.lighting.sites[other].name}."
            self._apply(lambda lighting: self._copied(lighting, [other]), news)
        imgui.same_line()
        if button("Copy to all", fa.ICON_FA_CLONE, tip="Each keeps its offset.", enabled=is_ready):
            news = f"Copied to all {len(sites)} junctions."
            self._apply(lambda lighting: self._copied(lighting, sites), news)
        imgui.same_line()
        tip = "Time the lights from here to another junction of this street."
        end = self._pick("Green wave", fa.ICON_FA_WATER, tip, is_ready)
        if end is not None:
            self._apply(lambda lighting: self._waved(lighting, end), "The green wave is set.")

    def _pick(self, label: str, icon: str, tip: str, enabled: bool) -> int | None:
        """A button that opens a list of the other junctions."""
        picked = None
        if button(label, icon, tip=tip, enabled=enabled):
            imgui.open_popup(label)
        imgui.set_next_window_size_constraints(ImVec2(LIST_PX.x, 0), LIST_PX)
        if imgui.begin_popup(label):
            for number, site in enumerate(self.lighting.sites):
                if number != self.site and imgui.selectable(f"To {literal(site.name)}", False)[0]:
                    picked = number
            imgui.end_popup()
        return picked

    def _copied(self, lighting: Lighting, sites: Iterable[int]) -> Lighting:
        name = lighting.plan_name(self.site)
        timings = {
            site: lighting.timings[site].model_copy(
                update={"plan": name, "offset": float(_typed_offset(lighting, site))}
            )
            for site in sites
            if lighting.plan_name(site) != name
        }
        return lighting.with_changes(timings=timings)

    def _waved(self, lighting: Lighting, end: int) -> Lighting:
        first, last = (one_place(lighting.sites[site].cell) for site in (self.site, end))
        return lighting.with_changes(timings=green_wave(lighting, first, last, None))

    def _apply(self, then: Callable[[Lighting], Lighting], news: str) -> None:
        """Commit the draft, and do more with the result. If either is refused, nothing changes."""
        try:
            lighting = then(self._committed(self._cycle.draft.steps()))
        except InputError as fault:
            self._news, self._news_colour = f"{fault} Nothing has changed.", ALARM
            return
        self._on_change(lighting)
        self._start_from(lighting)
        self._news, self._news_colour = news, GREEN


def _typed_offset(lighting: Lighting, site: int) -> str:
    given = lighting.timings[site].offset
    return f"{round(lighting.offset(site), OFFSET_DECIMALS) if given is None else given:.10g}"


def _label(text: str, tip: str, width: float) -> None:
    imgui.align_text_to_frame_padding()
    write(text, QUIET)
    tooltip(tip)
    imgui.same_line()
    imgui.set_next_item_width(width)
