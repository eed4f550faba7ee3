"""The command line. Each command imports what it needs only when it runs."""

import inspect
import io
import os
import sys
from collections.abc import Callable, Sequence

import typer

from alien_city.cli.check import check
from alien_city.cli.edit import edit
from alien_city.cli.green_wave import green_wave
from alien_city.cli.lab import add_labs
from alien_city.cli.new import new
from alien_city.cli.nodes import nodes
from alien_city.cli.open_city import open_city
from alien_city.cli.options import PROGRAM
from alien_city.cli.render import render
from alien_city.cli.repeat import repeat
from alien_city.cli.run import run
from alien_city.cli.schemas import schemas
from alien_city.cli.sweep import sweep
from alien_city.errors import InputError
from alien_city.near_miss import closest

COMMANDS: dict[str, Callable[..., None]] = {
    "run": run,
    "render": render,
    "new": new,
    "edit": edit,
    "check": check,
    "schemas": schemas,
    "nodes": nodes,
    "sweep": sweep,
    "repeat": repeat,
    "green-wave": green_wave,
    "lab": add_labs,
}


def main(arguments: Sequence[str] | None = None) -> None:
    words = list(sys.argv[1:] if arguments is None else arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):  # a name may be beyond the terminal's encoding
        sys.stdout.reconfigure(errors="backslashreplace")
    # Not one group of subcommands, as the first word may as well be a level.
    app = typer.Typer(
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    try:
        if words and words[0] in COMMANDS:
            command = COMMANDS[words[0]]
            if command is add_labs:  # which has commands of its own
                add_labs(app)
            else:
                app.command()(command)
            app(words[1:], prog_name=f"{PROGRAM} {words[0]}")
        else:
            _refuse_mistyped_command(words[0] if words else "")
            app.command(epilog=_list_of_commands())(open_city)
            app(words, prog_name=PROGRAM)
    except InputError as error:
        typer.echo(f"Error: {error}", err=True)
        sys.exit(1)


def _refuse_mistyped_command(word: str) -> None:
    if not word.isalpha() or os.path.isfile(word):  # noqa: PTH113  (Path's raises on a long name)
        return
    from alien_city.level.loading import built_in_levels

    meant = closest(word, [*COMMANDS, *built_in_levels()])
    if meant in COMMANDS:
        raise InputError(f"There is no command {word!r}. Did you mean {meant!r}?")
    if meant is None:
        raise InputError(
            f"{word!r} is no command, built-in level or file. The commands are "
            f"{', '.join(COMMANDS)}. The built-in levels are {', '.join(built_in_levels())}."
        )


def _list_of_commands() -> str:
    summaries = (
        f"  {name:12}{(inspect.getdoc(command) or '').splitlines()[0]}"
        for name, command in COMMANDS.items()
    )
    # A paragraph that begins with \b is not wrapped again.
    return "\n".join(["\b", f"Commands (see `{PROGRAM} COMMAND --help`):", *summaries])
