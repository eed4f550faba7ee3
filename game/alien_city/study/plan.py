"""What a sweep is to run: each level with each mix of settings is a *case*, run once a seed."""

import hashlib
import json
import math
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from importlib import metadata
from itertools import islice, product
from numbers import Integral, Real
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple, cast

from alien_city.errors import InputError
from alien_city.level.document import read_bytes
from alien_city.level.level import Level
from alien_city.level.loading import load_level, with_settings
from alien_city.level.packing import LABEL_FILE, pack_level
from alien_city.limits import LARGEST_SEED, LONGEST_RUN_S, whole_number
from alien_city.near_miss import quoted

MOST_CASES, MOST_RUNS = 10_000, 1_000_000
KEY_LENGTH = 24  # hexadecimal digits

LevelLike = str | os.PathLike[str] | Level
LeafFile = str | os.PathLike[str] | ModuleType
Label = str | int | float


class Case(NamedTuple):
    labels: dict[str, Label]  # its level, and the value of each setting that varies
    key: str  # the same for any case that would run the same
    files: dict[str, bytes]


@dataclass(frozen=True)
class Plan:
    cases: list[Case]
    seeds: list[int]
    seconds: float
    fixed: dict[str, Label]  # the settings that every case shares, where they were given
    version: str
    leaves: list[tuple[str, bytes]]  # each Python file's name and source

    @property
    def factors(self) -> list[str]:
        return list(self.cases[0].labels)

    def values_of(self, factor: str) -> list[Label]:
        return list(dict.fromkeys(case.labels[factor] for case in self.cases))

    @property
    def name(self) -> str:
        """Short, and the same however many seeds it has."""
        return _digest(*(case.key.encode() for case in self.cases))[:8]

    def described(self) -> dict[str, Any]:
        return {
            "version": self.version,
            "seconds": self.seconds,
            "leaves": [name for name, _ in self.leaves],
            "set": self.fixed,
            "vary": {factor: self.values_of(factor) for factor in self.factors},
        }


def as_label(value: Any) -> Label:
    """A setting's value, as one cell of a table."""
    if isinstance(value, list | tuple):
        return "; ".join(str(as_label(item)) for item in value)
    return value if isinstance(value, int | float) else str(value)


def as_text(value: Any) -> str:
    """Without the noise in the last digits of what `linspace` gives."""
    return f"{value:.12g}" if isinstance(value, float) else str(as_label(value))


def draw_plan(
    levels: LevelLike | Iterable[LevelLike],
    vary: Mapping[str, Iterable[Any]],
    seeds: int | Iterable[int],
    seconds: float,
    fixed: Mapping[str, Any],
    leaves: LeafFile | Iterable[LeafFile] = (),
) -> Plan:
    """Every level and value is checked now, before anything is run."""
    if not isinstance(seconds, Real) or not 0 <= float(seconds) <= LONGEST_RUN_S:
        raise InputError(f"seconds must be from 0 to {LONGEST_RUN_S:,.0f}, not {quoted(seconds)}.")
    if not isinstance(vary, Mapping):
        raise InputError(
            f"vary needs a dict such as {{'chaos_chance': [0, 0.1]}}, not {quoted(vary)}."
        )
    if both := set(vary) & set(fixed):
        raise InputError(f"`{min(both)}` is both varied and set. Leave one of them out.")
    given = [levels] if isinstance(levels, str | os.PathLike | Level) else _listed("levels", levels)
    choices = {name: _listed(f"`{name}`", values) for name, values in vary.items()}
    chosen_seeds = _seeds(seeds)
    count = len(given) * math.prod(map(len, choices.values()))
    if count > MOST_CASES or count * len(chosen_seeds) > MOST_RUNS:
        raise InputError(
            f"That is {count:,} cases of {len(chosen_seeds):,} seeds. A sweep takes at most "
            f"{MOST_CASES:,} cases and {MOST_RUNS:,} runs. Split it up."
        )
    version = metadata.version("alien-city")
    is_many = isinstance(leaves, Iterable) and not isinstance(leaves, str)
    sources = [_source_of(each) for each in (cast(Any, leaves) if is_many else [leaves])]
    common = json.dumps([version, float(seconds), _digest(*(code for _, code in sources))]).encode()
    cases: dict[tuple[Label, ...], Case] = {}
    for each in given:
        level = (
            with_settings(each, **fixed) if isinstance(each, Level) else load_level(each, **fixed)
        )
        for case in _cases(
            level, level.name if isinstance(each, Level) else level.source, choices, common
        ):
            if cases.setdefault(tuple(case.labels.values()), case).key != case.key:
                raise InputError(f"Two levels are called {quoted(level.name)}. Rename one.")
    shared = {name: as_label(getattr(level.settings, name)) for name in fixed}
    return Plan(list(cases.values()), chosen_seeds, float(seconds), shared, version, sources)


def _source_of(leaves: Any) -> tuple[str, bytes]:
    file = getattr(leaves, "__file__", leaves)
    if not isinstance(file, str | os.PathLike):
        raise InputError(
            f"A sweep sends leaves to its workers as files. Put {quoted(leaves)} in a Python file."
        )
    return Path(file).name, read_bytes(Path(file))


def _listed(what: str, values: Any) -> list[Any]:
    is_list = isinstance(values, Iterable) and not isinstance(values, str | Mapping)
    if not is_list or not (listed := list(islice(values, MOST_RUNS + 1))):
        raise InputError(f"{what} needs a list of one or more values, not {quoted(values)}.")
    return listed


def _seeds(seeds: Any) -> list[int]:
    if isinstance(seeds, Real):
        seeds = range(1, whole_number("seeds", seeds, 1, MOST_RUNS) + 1)
    listed = _listed("seeds", seeds)
    for seed in listed:
        if not isinstance(seed, Integral) or not 0 <= int(seed) <= LARGEST_SEED:
            raise InputError(f"A seed is a whole number from 0 to 2**63 - 1, not {quoted(seed)}.")
    return list(dict.fromkeys(map(int, listed)))


def _cases(level: Level, name: str, choices: dict[str, list[Any]], common: bytes) -> list[Case]:
    files = {path: data for path, data in pack_level(level).items() if path != LABEL_FILE}
    city = _digest(common, *map(str.encode, files), *files.values()).encode()
    cases = []
    for values in product(*choices.values()):
        varied = with_settings(level, **dict(zip(choices, values, strict=True)))
        parts = varied.settings, varied.pedestrian, *varied.cars
        key = _digest(
            city,
            *(part.model_dump_json().encode() for part in parts),
            *(path.read_bytes() for path in varied.trees.values()),
        )
        labels = {setting: as_label(getattr(varied.settings, setting)) for setting in choices}
        cases.append(Case({"level": name, **labels}, key, pack_level(varied)))
    return cases


def _digest(*parts: bytes) -> str:
    joined = b"".join(hashlib.sha256(part).digest() for part in parts)
    return hashlib.sha256(joined).hexdigest()[:KEY_LENGTH]
