"""A YAML file as plain data that remembers its lines.

Every scalar stays text, and the schema decides what it means. So `name: No` is a name, and
`010` is ten, where YAML's own guesses would give False and eight.
"""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml

from alien_city.errors import InputError
from alien_city.near_miss import quoted

MEGABYTE = 2**20
MOST_BYTES = 2 * MEGABYTE
MOST_VALUES = 200_000  # an alias counts as all that it stands for
DEEPEST_NESTING = 16
TOO_DEEP = f"the nesting is over the limit of {DEEPEST_NESTING} levels."
ZIP_MARK = b"PK\3\4"
NULLS = ("", "~", "null", "Null", "NULL")

KeyPath = tuple[str | int, ...]


@dataclass
class Document:
    source: str
    data: Any = None
    lines: dict[KeyPath, int] = field(default_factory=dict)  # from 1; empty if typed, not a file
    blocks: set[KeyPath] = field(default_factory=set)  # texts written line for line, after `|`
    folded: set[KeyPath] = field(default_factory=set)  # texts whose lines YAML has run together

    def error(self, path: KeyPath, message: str, lines_below: int = 0) -> InputError:
        """The error for a fault at `path`, or else at the nearest key above it."""
        while path and path not in self.lines:
            path = path[:-1]
        line = f", line {self.lines[path] + lines_below}" if path else ""
        return InputError(f"{self.source}{line}: {message}" if self.source else message)


def read_bytes(path: Path, most_bytes: int = MOST_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(most_bytes + 1)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    check_size(content, str(path), most_bytes)
    return content


def decoded(content: bytes) -> str:
    """From UTF-8, UTF-16 or UTF-32, with a byte order mark or without."""
    return content.decode(json.detect_encoding(content), errors="replace")


def check_size(content: bytes, source: str, most_bytes: int = MOST_BYTES) -> None:
    if len(content) > most_bytes:
        raise InputError(f"{source}: the file is over the limit of {most_bytes // MEGABYTE} MB.")


def parse(content: bytes, source: str) -> Document:
    if content.startswith(ZIP_MARK):
        raise InputError(
            f"{source} is an archive, not YAML. Open a saved run with `alien-city FILE`, "
            "`alien-city render FILE` or `Simulation.load`."
        )
    check_size(content, source)
    builder = _Builder(content, source)
    try:
        return builder.document()
    except yaml.MarkedYAMLError as error:
        raise _syntax_error(error, content, builder.result) from None
    except yaml.reader.ReaderError as error:
        line = content[: error.position].count(b"\n") + 1
        raise InputError(
            f"{source}, line {line}: this is not UTF-8 text ({error.reason}). "
            "Save the file as UTF-8."
        ) from None


def _syntax_error(error: yaml.MarkedYAMLError, content: bytes, so_far: Document) -> InputError:
    problem, context = error.problem or "", error.context or ""
    # The parser only notices a missing colon some lines later.
    mark = error.context_mark if "expected ':'" in problem else error.problem_mark
    assert mark is not None
    where = f"{so_far.source}, line {mark.line + 1}"
    if "nesting depth" in problem:  # the parser's own limit, which it can meet by reading ahead
        return InputError(f"{where}: {TOO_DEEP}")
    nearby = content.splitlines()[max(mark.line - 1, 0) : mark.line + 1]
    text = b"".join(nearby).decode(errors="replace")
    if "\t" in text:
        remedy = "Indent with spaces, not tabs."
    elif "\N{NO-BREAK SPACE}" in text:
        remedy = "This line or the one above has a no-break space. Type its spaces again."
    elif "```" in text:
        remedy = "Remove the ``` lines, which belong to Markdown."
    elif next(reversed(so_far.lines), None) in so_far.blocks:
        remedy = (
            "If this is a row of the map, indent it as far as the first row. "
            "A first row that begins with open ground must begin with `.`, not with a space."
        )
    elif "cannot start any token" in problem:
        remedy = "Put quotes round a value that begins with @, ` or %."
    elif error.context_mark and ("flow" in context or "quoted" in context):
        remedy = f"Check the bracket or quote that opens on line {error.context_mark.line + 1}."
    else:
        remedy = (
            "Check the indentation, and that each key has a colon and a space after it. "
            "A value with a colon in it needs quotes."
        )
    return InputError(f"{where}: not valid YAML ({problem}). {remedy}")


def _line(event: Any) -> int:
    return int(event.start_mark.line) + 1


class _Builder:
    """Builds the data from the parser's events, so that it can stop as soon as a limit is met."""

    def __init__(self, content: bytes, source: str) -> None:
        self.events = yaml.parse(content, Loader=yaml.CBaseLoader)
        self.result = Document(source)
        self.anchors: dict[str, tuple[Any, int, int]] = {}  # the value, its size and its depth
        self.values = 0
        self.deepest = 0

    def document(self) -> Document:
        for event in self.events:
            if isinstance(event, yaml.DocumentStartEvent):
                if self.result.data is not None:
                    raise self.error(event, "a second document begins here. Remove the `---`.")
                self.result.data = self.value(next(self.events), ())
        return self.result

    def error(self, event: Any, message: str) -> InputError:
        return InputError(f"{self.result.source}, line {_line(event)}: {message}")

    def count(self, event: Any, values: int, depth: int) -> None:
        self.values += values
        self.deepest = max(self.deepest, depth)
        if depth > DEEPEST_NESTING:
            raise self.error(event, TOO_DEEP)
        if self.values > MOST_VALUES:
            raise self.error(
                event, f"with its aliases spelt out, the file has over {MOST_VALUES:,} values."
            )

    def value(self, event: Any, path: KeyPath) -> Any:
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise self.error(event, f"no finished value above is marked &{event.anchor}.")
            value, size, depth = self.anchors[event.anchor]
            self.count(event, size, len(path) + depth)
            return value
        if event.tag is not None:
            raise self.error(event, f"YAML tags are not read. Remove {quoted(event.tag)}.")
        values_before, deepest_before, self.deepest = self.values, self.deepest, 0
        self.count(event, 1, len(path))
        if isinstance(event, yaml.ScalarEvent):
            value = self.scalar(event, path)
        elif isinstance(event, yaml.SequenceStartEvent):
            value = self.sequence(path)
        else:
            value = self.mapping(path)
        if event.anchor:
            size = self.values - values_before
            self.anchors[event.anchor] = value, size, self.deepest - len(path)
        self.deepest = max(self.deepest, deepest_before)
        return value

    def scalar(self, event: Any, path: KeyPath) -> str | None:
        has_lines = event.end_mark.line > event.start_mark.line
        if event.style == "|":
            self.result.blocks.add(path)
        elif event.style == ">" or (has_lines and "\n" not in event.value):
            self.result.folded.add(path)
        return None if not event.style and event.value in NULLS else str(event.value)

    def sequence(self, path: KeyPath) -> list[Any]:
        items: list[Any] = []
        while not isinstance(event := next(self.events), yaml.SequenceEndEvent):
            here = (*path, len(items))
            self.result.lines[here] = _line(event)
            items.append(self.value(event, here))
        return items

    def mapping(self, path: KeyPath) -> dict[str, Any]:
        entries: dict[str, Any] = {}
        while not isinstance(key := next(self.events), yaml.MappingEndEvent):
            if not isinstance(key, yaml.ScalarEvent):
                raise self.error(key, "a key must be a plain word.")
            here = (*path, key.value)
            if key.value in entries:
                first = self.result.lines[here]
                raise self.error(key, f"{quoted(key.value)} is also on line {first}. Keep one.")
            self.result.lines[here] = _line(key)
            entries[key.value] = self.value(next(self.events), here)
        return entries
