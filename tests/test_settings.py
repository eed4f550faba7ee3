import re
import shutil
from textwrap import dedent

import pytest

from alien_city.errors import InputError
from alien_city.folders import MODELS
from alien_city.level.loading import level_from_text, load_level
from alien_city.level.prefab_files import load_prefab
from tools.write_settings_page import PAGE, current_page


def yaml_examples(page):
    text = (PAGE.parent / page).read_text(encoding="utf-8")
    return re.findall(r"```yaml\n(.*?)```", text, re.DOTALL)


def test_the_settings_page_is_current():
    page = PAGE.read_text(encoding="utf-8")
    assert "| `time_step` | 0.1 | 0.02 to 0.5 | s |" in page
    assert page == current_page(), "Run `uv run python tools/write_settings_page.py`."


def test_the_level_in_the_docs_is_the_built_in_one():
    first, *_ = [level_from_text(example) for example in yaml_examples("levels.md")]
    assert first.placements == load_level("two-blocks").placements


@pytest.mark.parametrize("example", yaml_examples("prefabs.md"), ids=lambda text: text.split()[1])
def test_the_prefabs_in_the_docs_load(tmp_path, example):
    """Each is named in its first line, or last before it. The user's own meshes get a stand-in."""
    page = (PAGE.parent / "prefabs.md").read_text(encoding="utf-8")
    so_far = page[: page.index("\n", page.index(example))]
    path = tmp_path / re.findall(r"models/\S+\.yaml", so_far)[-1]
    path.parent.mkdir(parents=True)
    path.write_text(dedent(example))
    (meshes := tmp_path / "models/meshes").mkdir()
    for name in "van.glb", "statue.glb":
        shutil.copy(MODELS / "meshes/cone.glb", meshes / name)
    assert load_prefab(path)[0].name == path.stem


@pytest.mark.parametrize(
    ("typed", "hint"), [("cars", "Did you mean 'number_of_cars'"), ("seed", "--seed")]
)
def test_a_word_that_is_no_setting_gets_the_hint_that_helps(typed, hint):
    with pytest.raises(InputError, match=hint):
        load_level("two-blocks", **{typed: 1})
