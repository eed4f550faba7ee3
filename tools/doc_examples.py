"""Runs every Python and shell example of the README and the docs: `uv run tools/doc_examples.py`.

A page's examples run in order, in a folder of their own, and its Python ones share their names. A
command that opens a window runs up to that point. Comments just above a block change how it runs:

    <!-- small: 3600 => 20; range(200) => range(2) -->   replace this text first
    <!-- file: town.yaml -->                             write the block to this file
    <!-- tested in: tests/ui/test_window.py -->          only parse it

Other programs (uv, pip, git) are not run. The project's scripts run only if they are made small.
"""

import io
import re
import runpy
import shlex
import shutil
import sys
import textwrap
import time
import traceback
from collections.abc import Iterator
from contextlib import chdir, nullcontext, redirect_stderr, redirect_stdout
from itertools import dropwhile, groupby, takewhile
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple
from unittest.mock import patch

from alien_city import cli

TOP = Path(__file__).parent.parent
CHECKOUT_FOLDERS = ("docs", "examples", "levels", "models")  # copied for a page that names one
SHELLS = ("sh", "bash", "shell", "console")
BLOCK = re.compile(
    r"(?P<comments>(?:^ *<!--.*-->\n+)*)^(?P<indent> *)```(?P<language>\w*)\n"
    r"(?P<code>(?s:.*?))^(?P=indent)```$",
    re.MULTILINE,
)
NOTE = re.compile(r"<!-- *(small|file|tested in): *(.*?) *-->")


class Example(NamedTuple):
    line: int
    language: str
    code: str
    notes: dict[str, str]


def pages() -> list[Path]:
    return [TOP / "README.md", *sorted((TOP / "docs").rglob("*.md"))]


def examples_in(text: str) -> Iterator[Example]:
    for block in BLOCK.finditer(text):
        notes = dict(NOTE.findall(block["comments"]))
        if block["language"] in ("python", *SHELLS) or "file" in notes:
            line = text.count("\n", 0, block.start("code"))
            yield Example(line, block["language"], textwrap.dedent(block["code"]), notes)


def run_page(page: Path) -> str | None:
    """What went wrong with the first example that failed, if one did."""
    examples = list(examples_in(page.read_text(encoding="utf-8")))
    names: dict[str, Any] = {"__name__": "__main__"}
    with TemporaryDirectory() as folder, chdir(folder):
        for name in CHECKOUT_FOLDERS:
            if any(f"{name}/" in each.code for each in examples) and (TOP / name).is_dir():
                shutil.copytree(TOP / name, name)
        for example in examples:
            output = io.StringIO()
            try:
                with redirect_stdout(output), redirect_stderr(output):
                    _run(example, names)
            except (Exception, SystemExit):
                where = f"{page.name}, line {example.line}"
                return f"{where}:\n{output.getvalue()[-2000:]}{traceback.format_exc(-3)}"
    return None


def _run(example: Example, names: dict[str, Any]) -> None:
    code, notes = example.code, example.notes
    for change in filter(None, notes.get("small", "").split(";")):
        old, new = (part.strip() for part in change.split("=>"))
        if old not in code:
            raise ValueError(f"the example has no {old!r} to make small")
        code = code.replace(old, new)
    is_run = "tested in" not in notes
    if not is_run:
        (TOP / notes["tested in"]).resolve(strict=True)
    if "file" in notes:
        Path(notes["file"]).parent.mkdir(parents=True, exist_ok=True)
        Path(notes["file"]).write_text(code, encoding="utf-8")
    elif example.language == "python":
        compiled = compile(code, f"<example at line {example.line}>", "exec")
        if is_run:
            exec(compiled, names)
    else:
        for words in _commands(code):
            _run_command(words, is_run, "small" in notes)


def _commands(code: str) -> Iterator[list[str]]:
    lines = code.replace("\\\n", " ").splitlines()
    prompted = [line[2:] for line in lines if line.startswith("$ ")]
    for line in prompted or lines:
        for is_between, words in groupby(shlex.split(line, comments=True), "&&".__eq__):
            if not is_between:
                yield list(takewhile(lambda word: word not in ("|", ">", "&"), words))


def _run_command(words: list[str], is_run: bool, is_small: bool) -> None:
    def is_launcher(word: str) -> bool:
        return word not in (cli.PROGRAM, "alien_city") and not re.match(r"(tools|examples)\W", word)

    if words[0] not in ("uv", "python", "xvfb-run", cli.PROGRAM) and "=" not in words[0]:
        return
    if words[0] == "uv" and words[1] != "run":
        return
    program, *arguments = list(dropwhile(is_launcher, words)) or [None]
    try:
        if program in (cli.PROGRAM, "alien_city"):
            with (
                nullcontext() if is_run else patch("typer.core.TyperCommand.invoke", return_value=0)
            ):
                cli.main(arguments)
        elif program:
            script = TOP / (program if "/" in program else program.replace(".", "/") + ".py")
            script.resolve(strict=True)
            if is_run and is_small:
                with patch("sys.argv", [program, *arguments]):
                    runpy.run_path(str(script), run_name="__main__")
    except SystemExit as stopped:
        if stopped.code:
            raise


def main() -> None:
    chosen = [Path(name).resolve() for name in sys.argv[1:]] or pages()
    sys.path += [str(TOP), ""]  # for the project's scripts, and for the files that a page writes
    faults = []
    with patch("alien_city.ui.shell.run_window"):
        for page in chosen:
            began = time.process_time()
            fault = run_page(page)
            faults += [fault] if fault else []
            print(
                f"{'FAILED' if fault else 'ok':7}{page.name:24}{time.process_time() - began:5.1f} s"
            )
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main()
