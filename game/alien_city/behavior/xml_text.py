"""Changing XML so that it still reads as a person wrote it: comments, indents and blank lines."""

import copy

from lxml import etree

from alien_city.behavior.files import Element

_DECLARATION = b'<?xml version="1.0" encoding="UTF-8"?>'
_USUAL_INDENT = "  "


def is_comment(element: Element | None) -> bool:
    return element is not None and not isinstance(element.tag, str)


def written(root: Element, without: str = "") -> bytes:
    """The whole file, in UTF-8, perhaps with an attribute left out everywhere."""
    bare = copy.deepcopy(root)
    if without:
        etree.strip_attributes(bare, without)
    parts = [*reversed(list(root.itersiblings(preceding=True))), bare, *root.itersiblings()]
    lines = (etree.tostring(part, encoding="unicode", with_tail=False).encode() for part in parts)
    return b"\n".join([_DECLARATION, *lines, b""])


def _gap_before(element: Element) -> str:
    previous, parent = element.getprevious(), element.getparent()
    assert parent is not None
    return (parent.text if previous is None else previous.tail) or ""


def is_at_line_end(element: Element | None) -> bool:
    """Whether it is a comment that follows something on its line."""
    return element is not None and is_comment(element) and "\n" not in _gap_before(element)


def with_comments(element: Element) -> list[Element]:
    """With those just above it, and one at the end of its line."""
    group = [element]
    while is_comment(above := group[0].getprevious()) and not is_at_line_end(above):
        assert above is not None
        group.insert(0, above)
    after = element.getnext()
    return [*group, after] if after is not None and is_at_line_end(after) else group


def take_out(elements: list[Element]) -> None:
    """Neighbours. What follows them keeps the gap that it had."""
    parent, previous = elements[0].getparent(), elements[0].getprevious()
    assert parent is not None
    if previous is None:
        parent.text = "\n"
    else:
        previous.tail = "\n"
    for element in elements:
        parent.remove(element)


def put_in(parent: Element, before: Element | None, elements: list[Element]) -> None:
    """Before a child and its comments, or at the end."""
    index = len(parent) if before is None else parent.index(with_comments(before)[0])
    if index == 0 and "\n" not in (parent.text or ""):
        parent.text = "\n"
    parent[index:index] = elements
    elements[-1].tail = "\n"


def indent(root: Element) -> None:
    """One element a line, by the indent that the file's first one has."""
    _indent(root, (root.text or "").rpartition("\n")[2].rstrip("\r") or _USUAL_INDENT, 0)


def _indent(parent: Element, step: str, level: int) -> None:
    def gap(text: str | None, level: int) -> str | None:
        return (
            text
            if text and text.strip()
            else "\n" * max((text or "").count("\n"), 1) + step * level
        )

    if len(parent) == 0:
        parent.text = parent.text if parent.text and parent.text.strip() else None
        return
    if not is_at_line_end(parent[0]):
        parent.text = gap(parent.text, level + 1)
    for child in parent:
        if not is_comment(child):
            _indent(child, step, level + 1)
        if not is_at_line_end(after := child.getnext()):
            child.tail = gap(child.tail, level + (after is not None))
