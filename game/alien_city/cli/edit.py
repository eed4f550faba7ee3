"""`alien-city edit`."""

from typing import Annotated

import typer

from alien_city.cli.options import LeafFiles, QualityName
from alien_city.errors import InputError


def edit(
    file: Annotated[
        str | None,
        typer.Argument(metavar="[FILE]", help="A level file, new or not, or a built-in level."),
    ] = None,
    quality: QualityName = None,
    leaves: LeafFiles = None,
) -> None:
    """Design a city from road pieces, in 3D."""
    from alien_city.editing.session import editable, open_or_begin

    opened = open_or_begin(file)
    editable(opened.content, opened.source)  # before any window opens

    from alien_city.ui.editor.activity import LevelEditor
    from alien_city.ui.shell import run_window
    from alien_city.view.display import NoDisplayError

    try:
        run_window(lambda shell: LevelEditor(shell, opened, leaves or ()), "the editor", quality)
    except NoDisplayError as error:
        raise InputError(f"{error}\nA level is a text file, so any text editor will do.") from None
