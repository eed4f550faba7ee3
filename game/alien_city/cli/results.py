"""What a run leaves behind: the options that choose it, and its summary for the terminal."""

import json
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import typer

from alien_city.cli.options import seconds_option
from alien_city.errors import InputError

DECIMALS = 3

AsJson = Annotated[bool, typer.Option("--json", help="Print the summary as JSON.")]
Threads = Annotated[int, typer.Option(help="Changes only how fast it goes.")]
Out = Annotated[
    Path | None, typer.Option(metavar="DIR", help="Write the tables, record and report here.")
]
TableFormat = Annotated[str, typer.Option("--format", metavar="NAME", help="csv or parquet.")]
Interval = Annotated[float, seconds_option("Between the rows of the time series.")]
Trajectories = Annotated[
    bool, typer.Option("--trajectories", help="Also write a table of everyone's positions.")
]
Fcd = Annotated[bool, typer.Option("--fcd", help="Also write them as SUMO's FCD XML.")]
Every = Annotated[float, seconds_option("Between positions. 0 is every step.")]


class Outputs(NamedTuple):
    """The Recorder's keywords."""

    out: Path | None = None
    format: str = "csv"
    interval: float = 10.0
    trajectories: bool = False
    fcd: bool = False
    every: float = 1.0
    force: bool = False

    def check(self) -> None:
        """Before the long wait for a large city, or for the first compile."""
        if self.out is None:
            if self._replace(force=False) != USUAL:
                raise InputError("That option is about the files of a run. Add --out DIR.")
            return
        from alien_city.study.folder import check_free
        from alien_city.study.outlets import EVERY_FILE
        from alien_city.study.table_files import checked_format

        checked_format(self.format)
        check_free(self.out.expanduser(), EVERY_FILE, self.force)


USUAL = Outputs()


def as_json(summary: dict[str, Any]) -> str:
    return json.dumps(summary, indent=2)


def as_table(summary: dict[str, Any]) -> str:
    width = max(map(len, summary))
    return "\n".join(f"{key:{width}}  {_rounded(value)}" for key, value in summary.items())


def _rounded(value: Any) -> Any:
    return round(value, DECIMALS) if isinstance(value, float) else value
