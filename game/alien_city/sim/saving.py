"""Saved runs: a NumPy `.npz` archive of the level's files and the world's state, with no pickle.

Kernels trust the rows that the state points to. So a checksum covers all that is saved, and the
wiring of the city that it belongs to, and a run that fails it is never stepped.
"""

import hashlib
import os
import tokenize
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any

import numpy as np
from numpy.lib.recfunctions import repack_fields
from numpy.typing import NDArray
from pydantic import TypeAdapter

from alien_city.atomic import atomic_write
from alien_city.errors import InputError
from alien_city.level.level import Level
from alien_city.level.packing import pack_level, unpack_level
from alien_city.sim.run import Entry, Run
from alien_city.sim.world import STATE, World

FORMAT = 1
FILES, TABLES = "files/", "state/"
MOST_FILE_BYTES = 2**29  # of the level with its prefabs and meshes
LOG = TypeAdapter(list[Entry])
HEADER_BYTES = 2**14  # at most, before an array's own


def rows_of(world: World, name: str) -> NDArray[Any]:
    member = getattr(world, name)
    rows: NDArray[Any] = member if isinstance(member, np.ndarray) else member.base
    return rows


def _packed(rows: NDArray[Any]) -> NDArray[Any]:
    """Without the padding between fields, which holds whatever was in that memory before."""
    return repack_fields(rows, recurse=True) if rows.dtype.names else rows


def checksum(world: World, rest: bytes = b"") -> str:
    digest = hashlib.sha256(rest)
    turns, walkways = world.streets.turns, world.walkways
    wiring = turns["source"], turns["target"], turns["first_segment"], walkways.portals["target"]
    for rows in (*wiring, world.garages["site"], world.places["site"]):
        digest.update(rows.tobytes())
    for name in STATE:
        digest.update(_packed(rows_of(world, name)).view(np.uint8).data)
    return digest.hexdigest()


def _digest_of(seed: int, step: int, log: bytes, files: dict[str, bytes]) -> bytes:
    """Of all but the state. An edited tree, say, would leave agents at nodes that it lacks."""
    parts = f"{seed} {step} {sorted(files)!a}".encode(), log, *map(files.__getitem__, sorted(files))
    return b"".join(hashlib.sha256(part).digest() for part in parts)


def write_run(path: str | os.PathLike[str], run: Run) -> None:
    files, world, log = pack_level(run.first_level), run.world, LOG.dump_json(run.whole_log)
    rest = _digest_of(run.seed, run.step, log, files)
    arrays: dict[str, Any] = {"format": FORMAT, "seed": run.seed, "step": run.step}
    arrays |= {"log": np.frombuffer(log, "u1"), "checksum": checksum(world, rest)}
    arrays |= {FILES + name: np.frombuffer(data, "u1") for name, data in files.items()}
    arrays |= {TABLES + name: _packed(rows_of(world, name)) for name in STATE}
    with atomic_write(path) as scratch, scratch.open("wb") as file:
        np.savez_compressed(file, allow_pickle=False, **arrays)


class SavedRun:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        if (found := self._read("format", 8).item()) != FORMAT:
            raise InputError(
                f"it has format {found}, but this version reads {FORMAT}. Upgrade Alien City."
            )
        self.seed = int(self._read("seed", 8).item())

    def _read(self, name: str, most_bytes: int) -> NDArray[Any]:
        entry = self._archive.getinfo(f"{name}.npy")
        if entry.file_size > most_bytes + HEADER_BYTES:
            raise ValueError(f"{name} is too large")
        with self._archive.open(entry) as file:
            return np.lib.format.read_array(file, allow_pickle=False)

    @cached_property
    def _files(self) -> dict[str, bytes]:
        entries = [each for each in self._archive.infolist() if each.filename.startswith(FILES)]
        if sum(entry.file_size for entry in entries) > MOST_FILE_BYTES:
            raise ValueError("its level is too large")
        names = [entry.filename.removesuffix(".npy") for entry in entries]
        return {
            name.removeprefix(FILES): self._read(name, MOST_FILE_BYTES).tobytes() for name in names
        }

    def level(self) -> Level:
        return unpack_level(self._files)

    def restore(self, run: Run) -> None:
        """Into a new run of its level."""
        log = self._read("log", MOST_FILE_BYTES).tobytes()
        entries, step = LOG.validate_json(log), int(self._read("step", 8).item())
        run.rebuild([entry for entry in entries if entry.step <= step], step)
        world = run.world
        for name in STATE:
            rows = rows_of(world, name)
            saved = self._read(TABLES + name, rows.nbytes)
            if saved.shape != rows.shape or saved.dtype != _packed(rows[:0]).dtype:
                raise ValueError(f"its table of {name} does not fit its level")
            rows[:] = saved
        rest = _digest_of(self.seed, step, log, self._files)
        if self._read("checksum", 256).item() != checksum(world, rest):
            raise ValueError("it has been changed since it was saved")
        run.repeat([entry for entry in entries if entry.step > step])


@contextmanager
def open_run(path: str | os.PathLike[str]) -> Iterator[SavedRun]:
    """Whatever is wrong with the file, in the block too, becomes an InputError that names it."""
    try:
        with zipfile.ZipFile(path) as archive:
            yield SavedRun(archive)
    except InputError as error:
        raise InputError(f"Cannot load {path}: {error}") from error
    except OSError as error:
        raise InputError(f"Cannot load {path}: {error.strerror or error}.") from error
    except (
        ValueError,
        KeyError,
        TypeError,
        EOFError,
        tokenize.TokenError,  # from NumPy, for a broken header
        SyntaxError,  # likewise
        OverflowError,
        MemoryError,
        RuntimeError,
        zipfile.BadZipFile,
        zlib.error,
    ) as error:
        raise InputError(
            f"Cannot load {path}: it is not a saved run, or it is damaged ({error}). "
            "Give a file that `Simulation.save` wrote."
        ) from error
