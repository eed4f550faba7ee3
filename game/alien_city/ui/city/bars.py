"""What is always on screen: the counters at the top, and the controls at the bottom."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from imgui_bundle import ImVec2, ImVec4, imgui
from imgui_bundle import icons_fontawesome_6 as fa

from alien_city.ui.theme import GOLD, QUIET, SMALL_PX, TEAL, TEXT
from alien_city.ui.widgets import button, icon_button, pinned, write

if TYPE_CHECKING:
    from alien_city.ui.city.room import CityRoom

SPEEDS = {"¼×": 0.25, "½×": 0.5, "1×": 1.0, "2×": 2.0, "4×": 4.0, "16×": 16.0, "Max": math.inf}  # noqa: RUF001
WIDE_PX = 900  # in a narrower window, buttons lose their words
HINTS = (("W A S D", "fly"), ("Right drag", "look"), ("Click", "an agent"), ("F1", "all keys"))


def clock(seconds: float) -> str:
    minutes, second = divmod(int(seconds + 1e-6), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"


class Counters:
    def __init__(self, city: "CityRoom") -> None:
        self._city = city
        self._counted: object = None
        self._counts: list[tuple[str, str, str]] = []

    def lay_out(self) -> None:
        snapshot = self._city.snapshot
        if snapshot is not self._counted:
            self._counted = snapshot
            cars, pedestrians = (
                np.count_nonzero(agents["on_street"])
                for agents in (snapshot.cars, snapshot.pedestrians)
            )
            hour = self._city.level.settings.hour_at(snapshot.time)
            self._counts = [
                (fa.ICON_FA_CLOCK, "Time of day", f"{int(hour):02}:{int(hour % 1 * 60 + 1e-6):02}"),
                (fa.ICON_FA_CAR_SIDE, "Cars", f"{cars:,}"),
                (fa.ICON_FA_PERSON_WALKING, "Pedestrians", f"{pedestrians:,}"),
                (fa.ICON_FA_CAR_BURST, "Accidents", f"{snapshot.accidents:,}"),
            ]
        imgui.push_style_var(imgui.StyleVar_.window_padding, ImVec2(14, 14))
        with pinned("counters", 1, 0, top=0):
            for icon, label, count in self._counts:
                write(label if _is_wide() else icon, QUIET)
                imgui.same_line()
                write(count)
                imgui.same_line(0, 20)
        imgui.pop_style_var()


def controls(city: "CityRoom", with_hints: bool) -> None:
    stepper = city.stepper
    with pinned("controls", 0.5, 1):
        icon, label = (
            (fa.ICON_FA_PAUSE, "Pause") if stepper.is_running else (fa.ICON_FA_PLAY, "Start")
        )
        if _button(icon, label, "Space", width=84, selected=not stepper.is_running):
            stepper.start_or_pause()
        if icon_button(fa.ICON_FA_FORWARD_STEP, "Single step", "."):
            stepper.step_once()
        imgui.same_line()
        _speed(city)
        if _button(fa.ICON_FA_ROTATE_LEFT, "Reset", "R", "Back to time 0, with the same seed"):
            city.reset()
        if icon_button(fa.ICON_FA_DICE, "Reset with a new seed", "Shift+R"):
            city.reset_with_new_seed()
        imgui.same_line(0, 18)
        if _button(fa.ICON_FA_CAR_SIDE, "Chaotic Car", "C", "Make a sober car drunk"):
            city.make_drunk("car")
        tip = "Make a sober pedestrian drunk"
        if _button(fa.ICON_FA_PERSON_FALLING, "Chaotic Pedestrian", "P", tip):
            city.make_drunk("pedestrian")
    if stepper.is_busy:
        _above_controls([("Working...", "")], GOLD)
    elif stepper.is_running and stepper.lags:
        pace = f"{stepper.pace:,.0f}" if stepper.pace >= 10 else f"{stepper.pace:.2g}"
        _above_controls([(f"{pace}\N{MULTIPLICATION SIGN}", "real time is reached")], GOLD)
    elif with_hints:
        _above_controls(HINTS, TEXT)


def _is_wide() -> bool:
    return imgui.get_io().display_size.x >= WIDE_PX


def _button(
    icon: str, label: str, key: str, tip: str = "", width: float = 0, selected: bool = False
) -> bool:
    if _is_wide():
        was_clicked = button(label, icon, key, tip, width, selected)
    else:
        was_clicked = icon_button(icon, label, key, selected)
    imgui.same_line()
    return was_clicked


def _speed(city: "CityRoom") -> None:
    stepper = city.stepper
    speeds = list(SPEEDS.values())
    if icon_button(fa.ICON_FA_BACKWARD, "Slower", "[", enabled=stepper.speed > speeds[0]):
        city.change_speed(-1)
    imgui.same_line(0, 0)
    name = next((name for name, speed in SPEEDS.items() if speed == stepper.speed), "?")
    if button(f"{name}###Speed", tip="Back to real time", width=48):
        stepper.speed = 1.0
    imgui.same_line(0, 0)
    if icon_button(fa.ICON_FA_FORWARD, "Faster", "]", enabled=stepper.speed < speeds[-1]):
        city.change_speed(1)
    imgui.same_line(0, 12)
    start = imgui.get_cursor_pos_x()
    imgui.align_text_to_frame_padding()
    write(clock(city.snapshot.time), TEAL)
    imgui.same_line()
    imgui.set_cursor_pos_x(max(imgui.get_cursor_pos_x(), start + 60))


def _above_controls(phrases: Sequence[tuple[str, str]], colour: ImVec4) -> None:
    with pinned("hints", 0.5, 0, top=imgui.get_io().display_size.y - 106):
        for stressed, rest in phrases:
            write(stressed, colour, SMALL_PX)
            imgui.same_line(0, 5)
            write(rest, QUIET, SMALL_PX)
            imgui.same_line(0, 18)
