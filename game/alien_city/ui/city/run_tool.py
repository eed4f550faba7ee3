"""The panel for the run as a whole: its seed, saving it, going back, and what was done to it."""

from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from imgui_bundle import ImVec2, imgui
from imgui_bundle import icons_fontawesome_6 as fa

from alien_city.sim.run import Entry
from alien_city.simulation import Simulation
from alien_city.study.folder import write_json
from alien_city.ui.city.bars import clock
from alien_city.ui.city.tool import Tool
from alien_city.ui.menu import choose_saved_run
from alien_city.ui.theme import GOLD, QUIET, SMALL_PX, TEAL
from alien_city.ui.widgets import (
    button,
    heading,
    labelled,
    paragraph,
    share_of_row,
    shortened,
    tooltip,
    write,
)

if TYPE_CHECKING:
    from alien_city.ui.city.room import CityRoom

LONGEST_ENTRY = 200
MOST_WARNINGS = 5


class Standing(NamedTuple):
    seed: int
    log: tuple[Entry, ...]


def in_words(entry: Entry) -> str:
    def value_of(value: Any) -> str:
        if isinstance(value, dict):  # such as whole plans, by their names
            return ", ".join(map(str, value))
        return f"{value:g}" if isinstance(value, float) else str(value).replace("'", "")

    given = [
        f"{name} = {value_of(it)}" for name, it in entry.arguments.items() if it not in (None, "")
    ]
    what = "" if entry.do == "change" else entry.do.replace("_", " ")
    words = ": ".join(filter(None, [what, ", ".join(given)]))
    if entry.do == "apply_tree":  # its other arguments are whole files
        words = f"{what}: {entry.arguments.get('tree')}"
    return shortened(words + " (scheduled)" * entry.was_scheduled, LONGEST_ENTRY)


class RunTool(Tool):
    def __init__(self, city: "CityRoom") -> None:
        super().__init__(city)
        self._standing = city.stepper.probe(lambda sim: Standing(sim.seed, sim.log))
        self._goes_back_to: float | None = None

    def lay_out(self) -> None:
        if (standing := self._standing.value) is None:
            return
        self._lay_out_seed(standing.seed)
        self._lay_out_rewind()
        width = share_of_row(2)
        if button("Save run...", fa.ICON_FA_FLOPPY_DISK, "Ctrl+S", width=width):
            self.city.save()
        imgui.same_line()
        if button("Open run...", fa.ICON_FA_FOLDER_OPEN, "Ctrl+O", width=width):
            choose_saved_run(self.shell)
        if self.city.warnings:
            heading("The level's warnings")
        for warning in self.city.warnings[:MOST_WARNINGS]:
            paragraph(warning, GOLD, SMALL_PX)
        heading("Changes in this run")
        self._lay_out_log(standing.log)
        tip = "The level, seed and changes as JSON. In Python, Simulation.repeat does it all again."
        if button("Export record...", fa.ICON_FA_FILE_EXPORT, tip=tip, width=-1):
            name = f"{self.city.file_stem()}.json"
            self.shell.choose_file_to_save("Export the record", (".json",), self._export, name)

    def _lay_out_seed(self, seed: int) -> None:
        labelled(
            "Seed", "The same seed gives the same run. Type another, and Enter resets with it."
        )
        flags = imgui.InputTextFlags_.enter_returns_true | imgui.InputTextFlags_.auto_select_all
        is_entered, typed = imgui.input_text("##Seed", str(seed), flags)
        if is_entered:
            digits = typed.strip()
            is_number = digits.isascii() and digits.isdecimal() and len(digits) < 100
            self.city.reset(int(digits) if is_number else digits)  # type: ignore[arg-type]

    def _lay_out_rewind(self) -> None:
        now = self.city.snapshot.time
        shown = now if self._goes_back_to is None else self._goes_back_to
        labelled("Rewind to")
        flags = imgui.SliderFlags_.no_input
        is_moved, time = imgui.slider_float("##Rewind to", shown, 0, now, clock(shown), flags)
        tooltip("Drag back in time. What you did later happens again, unless you do something new.")
        if is_moved:
            self._goes_back_to = time
        elif not imgui.is_item_active() and self._goes_back_to is not None:
            self.city.rewind(self._goes_back_to)
            self._goes_back_to = None

    def _lay_out_log(self, log: tuple[Entry, ...]) -> None:
        height = max(imgui.get_content_region_avail().y - imgui.get_frame_height_with_spacing(), 60)
        imgui.begin_child("log", ImVec2(0, height))
        if not log:
            paragraph("None yet. Each is logged, so that the run can be repeated.", QUIET, SMALL_PX)
        clipper = imgui.ListClipper()
        clipper.begin(len(log))
        while clipper.step():
            for number in range(clipper.display_start, clipper.display_end):
                entry = log[-1 - number]
                write(clock(entry.step * self.city.level.settings.time_step), TEAL, SMALL_PX)
                imgui.same_line(52)
                write(in_words(entry), size_px=SMALL_PX)
                tooltip(in_words(entry))
        imgui.end_child()

    def _export(self, path: Path) -> None:
        def export(sim: Simulation) -> None:
            write_json(path, sim.record())

        self.city.ask(export, lambda _: self.shell.notices.tell(f"Saved {path}"))
