"""Putting new data into a YAML file that a person wrote.

Only the text of what has changed is replaced. Dumping the whole file again would respace it, and
would lose each comment that follows a removed entry.
"""

import codecs
import json
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from difflib import SequenceMatcher
from functools import lru_cache
from typing import Any

from alien_city.errors import InputError
from alien_city.level.document import parse
from alien_city.level.file_data import Data
from alien_city.level.yaml_text import (
    INDENT,
    Span,
    YamlText,
    indented,
    inline,
    is_picture,
    item_line,
    key_lines,
)

ENCODINGS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    b"": "utf-8",
}
# What tells that an item is the same one as before: all of it, all but its place, or its place.
LIKENESSES: tuple[Callable[[Any], Any], ...] = (
    lambda item: item,
    lambda item: {**item, "at": None} if isinstance(item, dict) else None,
    lambda item: item.get("at") if isinstance(item, dict) else None,
)

_laid_out = lru_cache(maxsize=2)(YamlText)


def rewritten(content: bytes, data: Data) -> bytes:
    """A file that holds `data`, and is otherwise as like `content` as it can be."""
    old = parse(content, "").data
    if old == data:
        return content
    mark = next(mark for mark in ENCODINGS if content.startswith(mark))
    text = content.removeprefix(mark).decode(ENCODINGS[mark])
    line_end = found[0] if (found := re.search(r"\r\n?|\n", text)) else "\n"
    source = _laid_out(re.sub(r"\r\n?", "\n", text).removesuffix("\n") + "\n")
    for attempt in _attempts(source, old, dict(data)):
        result = mark + attempt.replace("\n", line_end).encode(ENCODINGS[mark])
        with suppress(InputError):
            if parse(result, "").data == data:
                return result
    raise InputError("The level is over the limits of a level file, so it cannot be written.")


def _attempts(source: YamlText, old: Data, new: Data) -> Iterator[str]:
    """From the gentlest to the surest. An alias fails if the value that it stands for changed."""
    for keeps_aliases in (True, False):
        splice = _Splice(source, keeps_aliases)
        if not splice.within(source.root, old, new):
            break
        yield splice.result()
    comments = "".join(f"{comment[0]}\n" for comment in source.comments)
    yield comments + "".join(key_lines(key, value, "") for key, value in new.items())


class _Splice:
    def __init__(self, source: YamlText, keeps_aliases: bool) -> None:
        self.source, self.keeps_aliases = source, keeps_aliases
        self.changes: list[tuple[int, int, str]] = []  # from, to and the new text

    def result(self) -> str:
        parts, done = [], 0
        for start, end, text in sorted(self.changes, key=lambda change: change[:2]):
            parts += [self.source.text[done:start], text]
            done = end
        return "".join(parts) + self.source.text[done:]

    def within(self, span: Span, old: Any, new: Any) -> bool:
        """Change a value where it stands. False, with nothing done, if it needs new lines."""
        if old == new and (self.keeps_aliases or not (span.items or span.form == "alias")):
            return True
        is_same_kind = type(old) is type(new) and bool(new)
        if span.form == "block":
            if isinstance(old, dict):
                return is_same_kind and self.mapping(span, old, new)
            return is_same_kind and self.sequence(span, old, new)
        if span.form == "literal":
            return is_picture(new) and self.picture(span, new)
        if span.form == "flow" and is_same_kind and self.flow(span, old, new):
            return True
        if not old or is_picture(new):
            return False
        self.replace_inline(span, new)
        return True

    def replace_inline(self, span: Span, new: Any) -> None:
        line = self.source.line_start(span.start)
        self.changes.append((line, line, self.comments(span.start, span.end)))
        self.changes.append((span.start, span.end, inline(new)))

    def flow(self, span: Span, old: Any, new: Any) -> bool:
        if isinstance(old, dict) and old.keys() == new.keys():
            old, new = list(old.values()), [new[key] for key in old]
        if isinstance(old, dict) or len(old) != len(new):
            return False
        for item, before, after in zip(span.items, old, new, strict=True):
            if not self.within(item, before, after):
                self.replace_inline(item, after)
        return True

    def picture(self, span: Span, new: str) -> bool:
        head, _, body = self.source.text[span.start : span.end].partition("\n")
        margin = re.search(r"^ +(?=\S)", body, re.MULTILINE)
        head = re.sub(r"[|>][-+\d]*", "|", head, count=1)
        rows = indented(new, margin[0] if margin else INDENT)
        self.changes.append((span.start, self.source.next_line(span.end), f"{head}\n{rows}"))
        return True

    def mapping(self, span: Span, old: Data, new: Data) -> bool:
        margin, begun = " " * span.column, len(self.changes)
        for (name, value), key, item in zip(old.items(), span.keys, span.items, strict=True):
            if name in new and self.within(item, value, new[name]):
                continue
            if self.source.text[self.source.line_start(key.start) : key.start].strip():
                del self.changes[begun:]  # it shares its line with the `-` of a list
                return False
            lines = key_lines(name, new[name], margin) if name in new else ""
            self.replace_lines(key.start, item.end, lines)
        end = self.source.next_line(span.end)
        added = (key_lines(name, value, margin) for name, value in new.items() if name not in old)
        self.changes.append((end, end, "".join(added)))
        return True

    def sequence(self, span: Span, old: list[Any], new: list[Any]) -> bool:
        dashes = [self.dash_before(item) for item in span.items]
        margin = self.source.text[self.source.line_start(dashes[0]) : dashes[0]]
        if margin.strip():
            return False
        end = self.source.line_start(dashes[0])
        for before, after in _paired(old, new, range(len(old)), range(len(new)), LIKENESSES):
            if before is None:
                assert after is not None
                self.changes.append((end, end, item_line(new[after], margin)))
                continue
            item = span.items[before]
            if after is None or not self.within(item, old[before], new[after]):
                line = "" if after is None else item_line(new[after], margin)
                self.replace_lines(dashes[before], item.end, line)
            end = self.source.next_line(item.end)
        return True

    def dash_before(self, item: Span) -> int:
        start, end = self.source.line_start(item.start), item.start
        while not (found := re.match(r"[ -]*-(?!\S)", self.source.text[start:end])) and start:
            start, end = self.source.line_start(start - 1), start
        return start + found.end() - 1 if found else 0

    def replace_lines(self, start: int, end: int, lines: str) -> None:
        start, end = self.source.line_start(start), self.source.next_line(end)
        # The remark at the end of a removed line is about that line, and goes with it.
        kept = self.comments(start, end, only_whole_lines=not lines)
        self.changes.append((start, end, kept + lines))

    def comments(self, start: int, end: int, only_whole_lines: bool = False) -> str:
        """The comments of a stretch of text, each on a line of its own."""
        lines = []
        for comment in self.source.comments:
            if start <= comment.start() < end:
                before = self.source.text[self.source.line_start(comment.start()) : comment.start()]
                if not (only_whole_lines and before.strip()):
                    lines.append(f"{comment[0]}\n")  # unindented, so that it ends any picture above
        return "".join(lines)


def _paired(
    old: list[Any],
    new: list[Any],
    olds: range,
    news: range,
    likenesses: Sequence[Callable[[Any], Any]],
) -> Iterator[tuple[int | None, int | None]]:
    """The items' numbers before and after, in order. None stands for one added or removed."""
    if not (likenesses and olds and news):
        yield from ((before, None) for before in olds)
        yield from ((None, after) for after in news)
        return
    likeness, *weaker = likenesses
    matcher = SequenceMatcher(
        a=[json.dumps(likeness(old[number]), sort_keys=True) for number in olds],
        b=[json.dumps(likeness(new[number]), sort_keys=True) for number in news],
    )
    for kind, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        stretches = olds[old_start:old_end], news[new_start:new_end]
        if kind == "equal":
            yield from zip(*stretches, strict=True)
        else:
            yield from _paired(old, new, *stretches, weaker)
