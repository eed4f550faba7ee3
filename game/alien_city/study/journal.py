"""A sweep's finished runs, a line of JSON each, added as they come in. A sweep resumes from it."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from pydantic import StrictFloat, StrictInt, ValidationError

from alien_city.atomic import write_text
from alien_city.errors import InputError
from alien_city.level.document import decoded
from alien_city.level.prefabs import Schema

FORMAT = 1
JOURNAL_FILE = "journal.jsonl"

RunKey = tuple[str, int]  # a case's key, and a seed
Measures = dict[str, float]


class Line(Schema):
    case: str
    seed: int
    measures: dict[str, StrictInt | StrictFloat]


def read_journal(path: Path) -> dict[RunKey, Measures]:
    """A line that is torn or damaged is left out, so its run is done again."""
    done: dict[RunKey, Measures] = {}
    try:
        heading, *lines = decoded(path.read_bytes()).strip().splitlines()
        found = int(json.loads(heading)["format"])
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    except (ValueError, KeyError, TypeError, OverflowError, RecursionError):
        raise InputError(
            f"{path} is not a sweep's journal. Choose another folder, or add --force (force=True)."
        ) from None
    if found != FORMAT:
        raise InputError(
            f"{path} has format {found}, but this version reads {FORMAT}. Upgrade Alien City."
        )
    for text in lines:
        with suppress(ValidationError):
            line = Line.model_validate_json(text)
            done[line.case, line.seed] = line.measures
    return done


def _line(run: RunKey, measures: Measures) -> str:
    return json.dumps({"case": run[0], "seed": run[1], "measures": measures}) + "\n"


@contextmanager
def journal(
    path: Path, heading: dict[str, Any], done: dict[RunKey, Measures]
) -> Iterator[Callable[[RunKey, Measures], None]]:
    """Start it anew with the runs that are done, and yield a function that adds one."""
    first = json.dumps({"format": FORMAT, **heading}) + "\n"
    write_text(path, "".join([first, *(_line(run, measures) for run, measures in done.items())]))
    with path.open("ab", buffering=0) as file:

        def add(run: RunKey, measures: Measures) -> None:
            try:
                file.write(_line(run, measures).encode())
            except OSError as error:
                raise InputError(f"Cannot write {path}: {error.strerror}.") from error

        yield add
