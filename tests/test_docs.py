import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from alien_city import Simulation
from alien_city.sim.trees import LEAF_SETS
from tools.doc_examples import pages, run_page

TOP = Path(__file__).parent.parent
PAGES = pages()


def page(name):
    return (TOP / "docs" / name).read_text(encoding="utf-8")


@pytest.mark.parametrize("leaves", LEAF_SETS, ids=lambda leaves: leaves.agent_kind)
def test_every_leaf_is_described_with_its_ports(leaves):
    heading = f"## {leaves.agent_kind.title()}s\n"
    shared, *sections = re.split(r"^(?=## Cars|## Pedestrians)", page("tree-nodes.md"), flags=re.M)
    rows = (shared + next(part for part in sections if part.startswith(heading))).splitlines()
    for name, leaf in leaves.leaves.items():
        (row,) = (row for row in rows if row.startswith("|") and f"`{name}`" in row.split("|")[1])
        for port in leaf.ports:
            assert f"`{port.name}` {port.default:g}" in row
            assert f"({port.limits.low:g} to {port.limits.high:g})" in row


def test_every_example_runs():
    """In a process of its own, as some draw pictures."""
    environment = {name: value for name, value in os.environ.items() if name != "DISPLAY"}
    command = [sys.executable, TOP / "tools/doc_examples.py"]
    outcome = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    assert outcome.returncode == 0, outcome.stdout + outcome.stderr
    assert outcome.stdout.count("ok ") == len(PAGES)


@pytest.mark.parametrize(
    ("example", "fault"),
    [
        ("```python\nx = 0\n```\n```python\n1 / x\n```", "ZeroDivisionError"),
        ("```sh\ncd . && uv run alien-city check absent.yaml  # why\n```", "absent.yaml"),
        ("<!-- file: a.yaml -->\n```yaml\nmap: X\n```\n```sh\nalien-city check a.yaml\n```", "'X'"),
        ("<!-- tested in: README.md -->\n```sh\nalien-city run \\\n  --secnds 1\n```", "--secnds"),
        ("<!-- tested in: tests/absent.py -->\n```python\npass\n```", "absent.py"),
        ("<!-- small: 600 => 6 -->\n```python\npass\n```", "no '600' to make small"),
        ("- So:\n  ```sh\n  uv run --group peers tools/absent.py\n  ```", "absent.py"),
    ],
)
def test_a_broken_example_is_caught(tmp_path, example, fault):
    (tmp_path / "page.md").write_text(example)
    assert fault in run_page(tmp_path / "page.md")


def test_every_key_of_the_summary_is_described():
    assert [key for key in Simulation().summary() if f"`{key}`" not in page("python.md")] == []


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_every_link_leads_to_a_file(path):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", path.read_text(encoding="utf-8"))
    assert [link for link in links if not (path.parent / link).exists()] == []
