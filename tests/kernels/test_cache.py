import subprocess
import sys
from shutil import copytree

from alien_city import folders
from alien_city.kernels.cache import sources_of

ENTRY = """
from alien_city.kernels.jit import entry_point
from alien_city.sim.callee import answer

@entry_point
def ask():
    return answer()
"""
CALLEE = """
from alien_city.kernels.jit import kernel

@kernel
def answer():
    return {}
"""
ASK = "from alien_city.sim.entry import ask; print(ask(), sum(ask.stats.cache_hits.values()))"


def test_the_step_depends_on_its_callees_and_not_on_the_rest():
    sources = set(sources_of("sim/step"))
    assert {"sim/cars/stepping", "sim/cars/leaves", "city/tables", "kernels/geometry"} <= sources
    assert not {"sim/saving", "sim/readings", "behavior/reading"} & sources


def test_machine_code_moves_with_its_source_and_is_dropped_when_a_callee_changes(tmp_path):
    def ask_in(name, answer):
        package = copytree(folders.PACKAGE, tmp_path / name / "alien_city")
        (package / "sim/entry.py").write_text(f"# {tmp_path}\n{ENTRY}")
        (package / "sim/callee.py").write_text(CALLEE.format(answer))
        command = [sys.executable, "-c", ASK]
        return subprocess.check_output(command, cwd=package.parent, text=True).split()

    assert ask_in("first", 1) == ["1", "0"]
    assert ask_in("moved", 1) == ["1", "1"]
    assert ask_in("changed", 2) == ["2", "0"]
