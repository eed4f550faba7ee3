import re
from pathlib import Path

import pytest

from alien_city import Simulation
from alien_city.sim.trees import LEAF_SETS

TOP = Path(__file__).parent.parent
PAGES = [TOP / "README.md", *sorted((TOP / "docs").glob("*.md"))]


def page(name):
    return (TOP / "docs" / name).read_text(encoding="utf-8")


@pytest.mark.parametrize("leaves", LEAF_SETS, ids=lambda leaves: leaves.agent_kind)
def test_every_leaf_is_described_with_its_ports(leaves):
    heading = f"## {leaves.agent_kind.title()}s\n"
    shared, *sections = re.split(
        r"^(?=## Cars|## Pedestrians)", page("behavior-trees.md"), flags=re.M
    )
    rows = (shared + next(part for part in sections if part.startswith(heading))).splitlines()
    for name, leaf in leaves.leaves.items():
        (row,) = (row for row in rows if row.startswith("|") and f"`{name}`" in row.split("|")[1])
        for port in leaf.ports:
            assert f"`{port.name}` {port.default:g}" in row
            assert f"({port.limits.low:g} to {port.limits.high:g})" in row


def test_the_python_example_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    exec(re.search(r"```python\n(.*?)```", page("python.md"), re.S)[1], names)
    assert names["later"].time == pytest.approx(120.1)


def test_every_key_of_the_summary_is_described():
    assert [key for key in Simulation().summary() if f"`{key}`" not in page("python.md")] == []


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_every_link_leads_to_a_file(path):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", path.read_text(encoding="utf-8"))
    assert [link for link in links if not (path.parent / link).exists()] == []
