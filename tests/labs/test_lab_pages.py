import re

import pytest


@pytest.mark.parametrize("lab", ["steering", "search", "snake"])
def test_a_pages_example_runs(lab, request, tmp_path, monkeypatch, capsys):
    page = (request.config.rootpath / f"docs/lab-{lab}.md").read_text(encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    example = re.search(r"```python\n(.*?)```", page, re.S)[1]
    exec(example, {})
    assert len(capsys.readouterr().out.splitlines()) >= example.count("print(")
