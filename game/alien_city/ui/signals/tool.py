"""The control room's panel for traffic lights."""

import cmath
import heapq
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from imgui_bundle import icons_fontawesome_6 as fa
from imgui_bundle import imgui

from alien_city.errors import InputError
from alien_city.level.library import YAML_SUFFIXES
from alien_city.level.loading import build_level
from alien_city.level.opened_file import OpenedFile
from alien_city.level.sides import STEP
from alien_city.sim.signals.changes import Changes, changes_between, lighting_alone, written_into
from alien_city.sim.signals.lighting import Lighting
from alien_city.sim.signals.lights import Light
from alien_city.simulation import Simulation
from alien_city.ui.city.tool import Tool
from alien_city.ui.signals.cycle_editor import Present
from alien_city.ui.signals.junction_editor import CONTROL_LABELS, JunctionEditor
from alien_city.ui.theme import QUIET, SELECTED, SMALL_PX
from alien_city.ui.widgets import TAG_GROUND, button, icon_button, paragraph, shortened, tag, write

if TYPE_CHECKING:
    from alien_city.ui.city.room import CityRoom

TAG_HEIGHT_M, ARM_TAG_M = 7.0, 13.0
ASIDE_M = 20.0  # the camera looks to the right of a junction, which the panel would hide
MOST_TAGS = 24
LONGEST_TAG = 24
DRIVEN = {"held": "Held by a script", "asked": "Run by a script"}


class Reading(NamedTuple):
    at_start: Lighting
    lighting: Lighting
    site: int
    present: Present


class LightsTool(Tool):
    def __init__(self, city: "CityRoom") -> None:
        super().__init__(city)
        self._site = 0
        self._editors: dict[int, JunctionEditor] = {}
        self._probe = city.stepper.probe(self._read)
        self._reading: Reading | None = None
        self._saved: Lighting | None = None  # as the level's file has it
        self._path: Path | None = None  # where it was last saved
        self._probed: Reading | None = None  # the probe's last, which an answer may have outdated
        self._asked = 0  # questions that the city has yet to answer

    def _read(self, sim: Simulation) -> Reading:
        lights, site = sim.lights, self._site
        lighting = lights.lighting
        if site >= len(lights):
            return Reading(lights.lighting_at_start, lighting, site, Present())
        light = lights[lighting.sites[site].cell]
        return Reading(lights.lighting_at_start, lighting, site, _present_of(light))

    def frame(self, seconds: float) -> None:
        is_wanted = not self._asked and (self.is_open or self._reading is None)
        if is_wanted and (probed := self._probe.value) is not self._probed:
            self._probed = probed
            self._take_in(probed)
        if self.is_open and self._reading is not None:
            self._tag_junctions(self._reading)

    def restarted(self) -> None:
        self._change({})

    def _take_in(self, reading: Reading | None) -> None:
        earlier, unsaved = self._reading, self._unsaved()
        if reading is None:
            return
        self._reading = reading
        if earlier is None or reading.at_start is not earlier.at_start:
            if earlier is None or reading.lighting.sites != earlier.lighting.sites:
                self._select(0)
                self._editors.clear()
            is_same_file = earlier is not None and _source(earlier) == _source(reading)
            self._saved, self._path = reading.at_start, self._path if is_same_file else None
            if is_same_file and unsaved:  # the level has been loaded again, without them
                self._change(unsaved)

    def _unsaved(self) -> Changes:
        if self._reading is None or self._saved is None:
            return {}
        return changes_between(self._saved, self._reading.lighting)

    def unsaved_work(self) -> str | None:
        if self._unsaved() or any(editor.is_changed for editor in self._editors.values()):
            return "Changes to the lights have not been saved to the level."
        return None

    def clicked(self, x: float, y: float) -> bool:
        site = None if self._reading is None else self._reading.lighting.site_under(x, y)
        if site is not None:
            self._select(site)
            self.is_open = True
        return site is not None

    def _select(self, site: int) -> None:
        self._site = site
        self._probe.refresh()

    def lay_out(self) -> None:
        if (reading := self._reading) is None:
            return
        if not reading.lighting.sites:
            paragraph("This level has no traffic lights. Draw a junction as L.", QUIET)
            return
        site = self._site
        present = reading.present if reading.site == site else Present()
        if site not in self._editors:
            self._editors[site] = JunctionEditor(reading.lighting, site, self._commit)
        self._editors[site].follow(reading.lighting)
        self._lay_out_title(reading.lighting, present)
        imgui.push_id(site)
        self._editors[site].lay_out(present)
        imgui.pop_id()

    def _lay_out_title(self, lighting: Lighting, present: Present) -> None:
        for icon, name, way in (
            (fa.ICON_FA_CHEVRON_LEFT, "Previous junction", -1),
            (fa.ICON_FA_CHEVRON_RIGHT, "Next junction", 1),
        ):
            if icon_button(icon, name):
                self._select((self._site + way) % len(lighting.sites))
                aside = cmath.rect(ASIDE_M, self.shell.camera.viewpoint.heading) * -1j
                centre = lighting.sites[self._site].centre + aside
                self.shell.camera.look_at(centre.real, centre.imag)
            imgui.same_line(0, 2)
        imgui.align_text_to_frame_padding()
        write(f"Junction {shortened(lighting.sites[self._site].name, LONGEST_TAG)}")
        imgui.same_line()
        write(present.remark, QUIET)
        label = "Save to level"
        imgui.same_line()
        spare = imgui.get_content_region_avail().x - imgui.calc_text_size(label).x - 44
        imgui.set_cursor_pos_x(imgui.get_cursor_pos_x() + max(spare, 0))
        tip = "Write the committed plans of all junctions into the level's file."
        if button(label, fa.ICON_FA_FLOPPY_DISK, tip=tip, enabled=lighting is not self._saved):
            self._save(lighting)

    def _tag_junctions(self, reading: Reading) -> None:
        """The nearest by their names, and the arms of the one that is being edited."""
        eye, sites = self.shell.camera.viewpoint, reading.lighting.sites
        here = complex(eye.x, eye.y)
        nearest = heapq.nsmallest(MOST_TAGS, sites, lambda site: abs(site.centre - here))
        imgui.push_font(None, SMALL_PX)
        for site in nearest:
            self._tag(site.name, site.centre, TAG_HEIGHT_M, is_selected=False)
        for site in sites[reading.site : reading.site + 1]:
            self._tag(site.name, site.centre, TAG_HEIGHT_M, is_selected=True)
            for side, (east, south) in STEP.items():
                if side in reading.present.showing:
                    spot = site.centre + ARM_TAG_M * complex(east, -south)
                    self._tag(side.title(), spot, 0, is_selected=True)
        imgui.pop_font()

    def _tag(self, text: str, spot: complex, height: float, is_selected: bool) -> None:
        if at := self.shell.to_screen(spot.real, spot.imag, height):
            tag(at, shortened(text, LONGEST_TAG), ground=SELECTED if is_selected else TAG_GROUND)

    def _commit(self, lighting: Lighting) -> None:
        assert self._reading is not None
        if changes := changes_between(self._reading.lighting, lighting):
            self._reading = self._reading._replace(lighting=lighting)
            self._change(changes)

    def _change(self, changes: Changes) -> None:
        def change(sim: Simulation) -> Reading:
            if changes:
                sim.lights.change(**changes)
            return self._read(sim)

        def answered(reading: Reading | None) -> None:
            self._asked, self._probed = self._asked - 1, self._probe.value
            self._take_in(reading)

        def refused(error: BaseException) -> None:
            answered(None)
            self.shell.notices.warn(f"The lights cannot take the changes. {error}")

        self._asked += 1
        self.shell.when_done(self.city.stepper.ask(change), answered, refused)

    def _save(self, lighting: Lighting) -> None:
        loaded = OpenedFile.of(lighting.level)
        if path := self._path or loaded.path:
            self._write(lighting, path, None)
            return
        suggested = loaded.suggested_path()
        self.shell.choose_file_to_save(
            "Save the level with its lights",
            YAML_SUFFIXES,
            lambda to: self._write(lighting, None, to),
            suggested.name,
            suggested.parent,
        )

    def _write(self, lighting: Lighting, path: Path | None, copy_to: Path | None) -> None:
        """Into the file as it is now, so that whatever else has been changed in it stays."""
        changes = self._unsaved()

        def write_out() -> OpenedFile:
            file = OpenedFile.open(path) if path else OpenedFile.of(lighting.level)
            data = written_into(file.data, changes, lighting)
            try:
                lighting_alone(build_level(file.content_with(data), file.source, file.library, {}))
            except InputError as error:
                raise InputError(
                    f"Nothing was saved, as the level would not load. {error}"
                ) from error
            return file.save(data, copy_to, overwrite=copy_to is not None)

        def written(file: OpenedFile) -> None:
            if self._saved is not None and self._saved.level is lighting.level:
                self._saved, self._path = lighting, file.path
            self.shell.notices.tell(f"Saved the lights to {file.path}.")

        self.shell.background(write_out, written)


def _source(reading: Reading) -> str:
    return reading.lighting.level.source


def _present_of(light: Light) -> Present:
    remark = DRIVEN.get(light.control) or CONTROL_LABELS[light.control]
    is_own_plan = light.running_plan_name == light.plan_name
    if not is_own_plan:
        remark += f", by the schedule's {shortened(light.running_plan_name, LONGEST_TAG)}"
    follows_cycle = is_own_plan and light.control == "fixed"
    return Present(light.cycle_time if follows_cycle else None, light.showing, remark)
