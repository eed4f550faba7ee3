"""Where each value and comment stands in a YAML text, and how a new value is written."""

import io
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

from ruamel.yaml import YAML, events
from ruamel.yaml.tag import Tag

from alien_city.level.document import NULLS

INDENT = "  "
TEXT_TAG = Tag(suffix="tag:yaml.org,2002:str")
LONGEST_LINE = 100  # characters
Form = Literal["scalar", "literal", "alias", "flow", "block"]


@dataclass
class Span:
    start: int
    end: int
    form: Form
    column: int
    keys: list["Span"] = field(default_factory=list)  # a mapping's, one for each of its items
    items: list["Span"] = field(default_factory=list)


class YamlText:
    def __init__(self, text: str) -> None:
        self.text = text
        self.comments: list[re.Match[str]] = []
        self._searched_to = 0
        spaced = text.replace("\t", " ")  # our reader allows a tab between values, unlike this one
        self._events: Iterator[Any] = YAML(typ="safe", pure=True).parse(spaced)
        first = next(event for event in self._events if isinstance(event, events.NodeEvent))
        self.root = self._span(first)
        self._find_comments(len(text), len(text))

    def line_start(self, position: int) -> int:
        return self.text.rfind("\n", 0, position) + 1

    def next_line(self, position: int) -> int:
        return self.text.index("\n", position) + 1

    def _find_comments(self, before: int, go_on_from: int) -> None:
        """Between scalars, a `#` can only begin a comment."""
        self.comments += re.compile(r"(?<!\S)#.*").finditer(self.text, self._searched_to, before)
        self._searched_to = go_on_from

    def _span(self, event: Any) -> Span:
        start, end, column = event.start_mark.index, event.end_mark.index, event.start_mark.column
        if isinstance(event, events.AliasEvent):
            return Span(start, end, "alias", column)
        if isinstance(event, events.ScalarEvent):
            is_literal = event.style in ("|", ">")
            self._find_comments(self.next_line(start) if is_literal else start, end)
            end = start + len(self.text[start:end].rstrip())
            return Span(start, end, "literal" if is_literal else "scalar", column)
        parts = []
        while not isinstance(last := next(self._events), events.CollectionEndEvent):
            parts.append(self._span(last))
        form: Form = "flow" if event.flow_style else "block"
        end = last.end_mark.index if event.flow_style else parts[-1].end
        if isinstance(event, events.MappingStartEvent):
            return Span(start, end, form, parts[0].column if parts else 0, parts[::2], parts[1::2])
        return Span(start, end, form, column, items=parts)


def inline(value: Any) -> str:
    """A value on one line, with quotes only where our own reader needs them."""
    yaml, written = YAML(typ="safe", pure=True), io.StringIO()
    yaml.width = sys.maxsize
    opening = events.StreamStartEvent(), events.DocumentStartEvent()
    closing = events.DocumentEndEvent(), events.StreamEndEvent()
    # In brackets, so that it is safe within them too.
    yaml.emit([*opening, *_events([value]), *closing], written)
    return written.getvalue().strip()[1:-1]


def _events(value: Any) -> Iterator[events.Event]:
    if isinstance(value, dict):
        yield events.MappingStartEvent(None, None, implicit=True, flow_style=True)
        for key, item in value.items():
            yield from (*_events(key), *_events(item))
        yield events.MappingEndEvent()
    elif isinstance(value, list):
        yield events.SequenceStartEvent(None, None, implicit=True, flow_style=True)
        for item in value:
            yield from _events(item)
        yield events.SequenceEndEvent()
    else:
        is_plain = value is None or (value not in NULLS and re.fullmatch(r"[\w .+-]+", value))
        text, style = "null" if value is None else value, None if is_plain else '"'
        yield events.ScalarEvent(None, TEXT_TAG, (True, True, True), text, style=style)


def is_picture(value: Any) -> bool:
    """Whether this is text that can stand line for line after a `|`."""
    return (
        isinstance(value, str)
        and value != "\n"
        and value == value.strip() + "\n"
        and value.replace("\n", "").isprintable()
    )


def indented(picture: str, margin: str) -> str:
    return "".join(f"{margin}{line}\n" for line in picture.splitlines())


def key_lines(key: str, value: Any, margin: str) -> str:
    """`key: value`, on as many lines as a person would give it."""
    head, inner = f"{margin}{inline(key)}:", margin + INDENT
    if is_picture(value):
        return f"{head} |\n{indented(value, inner)}"
    if isinstance(value, list) and any(isinstance(item, dict) for item in value):
        return f"{head}\n" + "".join(item_line(item, inner) for item in value)
    line = f"{head} {inline(value)}\n"
    if value and isinstance(value, dict) and (not margin or len(line) > LONGEST_LINE):
        return f"{head}\n" + "".join(key_lines(*pair, inner) for pair in value.items())
    return line


def item_line(value: Any, margin: str) -> str:
    return f"{margin}- {inline(value)}\n"
