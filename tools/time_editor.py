"""How soon an edit shows, and how soon play starts, in the real window. It needs a display."""

import argparse
import statistics
import tempfile
import time
from pathlib import Path

from alien_city.editing.hand import Mode
from alien_city.editing.region import Region
from alien_city.level.generate import grid_level
from alien_city.level.sides import centre_of
from alien_city.ui.editor.activity import LevelEditor
from alien_city.ui.editor.playing import PlayTest
from alien_city.ui.shell import LOADING_FRAME_S, Shell

FRAME_S = 1 / 60
REPEATS = 7
VIEW_M = 200


def edits(editor):
    hand, brushes = editor.hand, {brush.symbol: brush for brush in editor.palette.brushes}

    def drag(tool, start, end):
        hand.take(tool)
        hand.point_at(start)
        hand.press()
        hand.point_at(end)
        hand.release()

    def turn():
        hand.select(Region(0, 0, 9, 9))
        hand.turn()

    def move_all():
        hand.select(editor.session.draft.region)
        hand.nudge((1, 0))

    return {
        "place a park": lambda: drag(brushes["P"], (2, 2), (2, 2)),
        "draw a one-way street": lambda: drag(brushes[">"], (0, 3), (9, 3)),
        "grow the map westwards": lambda: drag(brushes["-"], (0, 3), (-3, 3)),
        "erase 10 x 10 cells": lambda: drag(Mode.ERASE, (0, 0), (9, 9)),
        "turn 10 x 10 cells": turn,
        "move the whole map": move_all,
    }


def clocks():
    return time.thread_time(), time.perf_counter()


def timed_frame(shell, work):
    """Milliseconds of CPU and of the clock until the frame is ready, and until it is drawn."""
    draw, ready = shell.window.draw, []
    shell.window.draw = lambda: (ready.extend(clocks()), draw())
    cpu, start = clocks()
    work()
    shell.frame(FRAME_S)
    shell.window.draw = draw
    return [1000 * each for each in (ready[0] - cpu, ready[1] - start, clocks()[1] - start)]


def wait_for(shell, kind):
    while not isinstance(shell.activity, kind):
        shell.frame(FRAME_S)
        time.sleep(LOADING_FRAME_S)
    shell.frame(FRAME_S)


def measure(shell, path):
    shell.open(lambda shell: LevelEditor(shell, path), "the editor", compiles=True)
    wait_for(shell, LevelEditor)
    editor = shell.activity
    shell.camera.look_at(centre_of((5, 5)).real, centre_of((5, 5)).imag, VIEW_M)
    shell.camera.fly_on(10)
    print(f"{'median ms':26}{'CPU':>8}{'ready':>8}{'drawn':>8}")
    for name, edit in {"no edit": lambda: None, **edits(editor)}.items():
        times = []
        for _ in range(REPEATS):
            times.append(timed_frame(shell, edit))
            editor.hand.undo()
            shell.frame(0)
        cpu, ready, drawn = map(statistics.median, zip(*times, strict=True))
        print(f"{name:26}{cpu:8.0f}{ready:8.0f}{drawn:8.0f}")
    for attempt in "first", "second":
        start, cpu = time.perf_counter(), time.process_time()
        editor.play()
        wait_for(shell, PlayTest)
        taken, cpu = time.perf_counter() - start, time.process_time() - cpu
        print(f"play, the {attempt} time: {taken:.1f} s, with {cpu:.1f} s of CPU on all threads")
        shell.back()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--grid", type=int, default=40, help="junctions a side")
    junctions, shell = parser.parse_args().grid, Shell("low")
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "grid.yaml")).write_text(grid_level(junctions))
        try:
            measure(shell, path)
        finally:
            shell.close()


if __name__ == "__main__":
    main()
