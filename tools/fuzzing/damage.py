"""Ways in which a file goes wrong: in transit, in an editor, or at the hands of its author."""

import base64
import copy
import io
import json
import re
import zipfile
from collections.abc import Callable, Iterator
from random import Random
from typing import Any

import numpy as np
import yaml
from lxml import etree

Damage = Callable[[bytes, Random], bytes]

ENCODINGS = ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
NUMBERS = (0, 1, -1, 2, 3, 7, 64, 255, 257, 0.5, 1e-9, 2**31, 2**63, 10**30, 1e308, float("nan"))
ODD_VALUES = (*NUMBERS, None, True, "", " ", "all", "é", "²", "\0", "\ud800", "../x", "{x}", "1,1")
MARKS = "\t\n\r \0\xa0\ufeff\u2028é²“#:,;-|=+<>[]{}&*!%\"'.LHPSOv^0123"
WORD = re.compile(rb"[\w.]+")


def in_transit(content: bytes, dice: Random) -> bytes:
    """Cut short, zeroed, flipped, doubled, or sent as text."""
    at = dice.randrange(len(content) + 1)
    span = dice.choice((1, 4, 64, 512))
    before, hit, after = content[:at], content[at : at + span], content[at + span :]
    flipped = bytes(byte ^ 1 << dice.randrange(8) for byte in hit[:1]) + hit[1:]
    if dice.random() < 0.2:
        return dice.choice((before, content[at:], content * 2, content.replace(b"\n", b"\r\n")))
    return before + dice.choice((b"", hit * 2, bytes(span), dice.randbytes(span), flipped)) + after


def in_an_editor(content: bytes, dice: Random) -> bytes:
    text = content.decode(errors="replace")
    text = dice.choice((text, text.upper(), text.replace("  ", "\t"), text.replace("\n", "\r")))
    return text.encode(dice.choice(("utf-8", *ENCODINGS)), "replace")


def mistyped(content: bytes, dice: Random) -> bytes:
    """A character, a word or a line is lost, doubled or changed."""
    lines = content.split(b"\n")
    number = dice.randrange(len(lines))
    line, words = lines[number], WORD.findall(content) or [b""]
    at, mark = dice.randrange(len(line) + 1), dice.choice(MARKS).encode()
    word = dice.choice(WORD.findall(line) or [b""])
    other = dice.choice((word.upper(), dice.choice(words), str(dice.choice(NUMBERS)).encode()))
    lines[number : number + 1] = dice.choice(
        (
            [],
            [line, line],
            [dice.choice(lines)],
            [line[:at] + mark + line[at:]],
            [line[:at] + mark + line[at + 1 :]],
            [line[:at] + line[at + 1 :]],
            [line.replace(word, other, 1)],
            [line.replace(word, other, 1)],
        )
    )
    return b"\n".join(lines)


def _slots(data: Any) -> Iterator[tuple[Any, Any]]:
    """Each list or dict within the data, with each of its keys."""
    keys = list(data) if isinstance(data, dict) else range(len(data))
    for key in keys:
        yield data, key
        if isinstance(data[key], dict | list):
            yield from _slots(data[key])


def _reshape(data: Any, dice: Random) -> None:
    slots = list(_slots(data))
    (holder, key), (other, other_key) = dice.choice(slots), dice.choice(slots)
    value = holder[key]
    if dice.random() < 0.15:
        del holder[key]
    elif isinstance(value, int | float) and dice.random() < 0.6:
        holder[key] = dice.choice((-value, value + 1, value - 1, value * 2, value / 2, 0))
    else:
        odd = dice.choice(ODD_VALUES)
        holder[key] = copy.deepcopy(dice.choice((odd, odd, [], {}, [value], other[other_key])))


def reshaped_yaml(content: bytes, dice: Random) -> bytes:
    data = yaml.load(content, yaml.CSafeLoader)
    _reshape(data, dice)
    return yaml.safe_dump(data, sort_keys=False).encode()


def redrawn_map(content: bytes, dice: Random) -> bytes:
    """Mostly with pieces that keep it valid, so that odd cities are built and run."""
    data = yaml.load(content, yaml.CSafeLoader)
    cells = list(data["map"])
    for at in dice.sample(range(len(cells)), dice.randint(1, 4)):
        if cells[at] != "\n":
            cells[at] = dice.choice("+SLO=<>v^-|." if cells[at] not in ".HPT" else ".HHPAT+")
    return yaml.safe_dump({**data, "map": "".join(cells)}, sort_keys=False).encode()


def reshaped_xml(content: bytes, dice: Random) -> bytes:
    """A node is moved, copied, dropped or renamed, or a port gets an odd value."""
    root = etree.fromstring(content)
    nodes = list(root.iterdescendants("*"))
    node, other = dice.choice(nodes), dice.choice(nodes)
    match dice.randrange(5):
        case 0:
            node.getparent().remove(node)
        case 1:
            node.addnext(copy.deepcopy(other))
        case 2:
            node.getparent().replace(node, copy.deepcopy(other))
        case 3:
            node.tag = other.tag
        case _:
            node = dice.choice([each for each in nodes if each.attrib])
            node.set(dice.choice(node.keys()), ascii(dice.choice(ODD_VALUES)).strip("'"))
    return etree.tostring(root)


def reshaped_record(content: bytes, dice: Random) -> bytes:
    record = json.loads(content)
    files = record["files"]
    if dice.random() < 0.25:
        name = dice.choice(("level.yaml", "label.json", dice.choice(list(files))))
        files[name] = base64.b64encode(mistyped(base64.b64decode(files[name]), dice)).decode()
    elif dice.random() < 0.1:
        name = dice.choice(list(files))
        files[mistyped(name.encode(), dice).decode(errors="replace")] = files.pop(name)
    else:
        _reshape(dice.choice((record, record["log"], record["log"])), dice)
    return json.dumps(record).encode()


def repacked(content: bytes, dice: Random) -> bytes:
    """An archive that is sound as a zip file, but with one of its arrays changed."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    folder = dice.choice(("", "files", "files/built-in/trees", "files/built-in/pieces", "state"))
    name = dice.choice([name for name in members if name.rpartition("/")[0] == folder])
    array = np.load(io.BytesIO(members[name]))
    match dice.randrange(6):
        case 0:
            del members[name]
        case 1:
            members[name] = members[dice.choice(list(members))]
        case 2:
            members[name] = mistyped(members[name][:128], dice) + members[name][128:]
        case _ if array.ndim and array.dtype == "u1":
            members[name] = _as_npy(np.frombuffer(mistyped(array.tobytes(), dice), "u1"))
        case _:
            odd = np.array(dice.choice((*NUMBERS, "one")))
            members[name] = _as_npy(dice.choice((odd, np.flip(array), np.zeros_like(array))))
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, member in members.items():
            archive.writestr(name, member)
    return packed.getvalue()


def _as_npy(array: Any) -> bytes:
    np.save(written := io.BytesIO(), array)
    return written.getvalue()
