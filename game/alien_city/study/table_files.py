"""Tables as CSV or Parquet files, written a batch of rows at a time."""

import csv
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from alien_city.atomic import atomic_write, text_file
from alien_city.errors import InputError
from alien_city.extras import require
from alien_city.near_miss import quoted, suggest
from alien_city.sim.columns import Records, column_names, joined

FORMATS = ("csv", "parquet")
STARTS_A_FORMULA = tuple("=+-@\t\r\n")
ROW_GROUP = 2**16

Append = Callable[[Records], None]


def checked_format(name: str) -> str:
    """Refuses it now if it could not be written later."""
    chosen = str(name).strip().lower()
    if chosen not in FORMATS:
        raise InputError(f"There is no table format {quoted(name)}. {suggest(chosen, FORMATS)}")
    if chosen == "parquet":
        require("pyarrow.parquet")
    return chosen


def table_file(path: Path, decimals: int | None = None) -> AbstractContextManager[Append]:
    """Append at least once, if only no rows. The file appears at the end. Only CSV is rounded."""
    return _parquet(path) if path.suffix == ".parquet" else _csv(path, decimals)


@contextmanager
def _csv(path: Path, decimals: int | None) -> Iterator[Append]:
    with text_file(path) as file:
        rows, is_new = csv.writer(file, lineterminator="\n"), True

        def append(records: Records) -> None:
            nonlocal is_new
            names = column_names(records)
            if is_new:
                rows.writerow(names)
                is_new = False
            for start in range(0, len(records), ROW_GROUP):
                batch = records[start : start + ROW_GROUP]
                rows.writerows(zip(*(_cells(batch[name], decimals) for name in names), strict=True))

        yield append


def _cells(values: NDArray[Any], decimals: int | None) -> list[Any]:
    if values.dtype.kind == "U":
        cells = {text: _inert(text) for text in set(values.tolist())}
        return [cells[text] for text in values.tolist()]
    if values.dtype.kind == "f":
        values = (values if decimals is None else values.round(decimals)) + 0.0  # with no -0
        values = np.where(np.isnan(values), np.array(None), values)
    cells_in_order: list[Any] = values.tolist()
    return cells_in_order


def _inert(text: str) -> str:
    """A spreadsheet runs what looks like a formula, unless an apostrophe comes first."""
    text = text.replace("\r", " ")  # which the csv module would leave unquoted
    return f"'{text}" if text.lstrip(" ").startswith(STARTS_A_FORMULA) else text


@contextmanager
def _parquet(path: Path) -> Iterator[Append]:
    arrow, parquet = require("pyarrow"), require("pyarrow.parquet")
    waiting: list[Records] = []
    count, writer = 0, None

    def flush() -> None:
        nonlocal count, writer
        records = joined(waiting)
        columns = {
            name: arrow.array(np.ascontiguousarray(records[name]), from_pandas=True)  # NaN is null
            for name in column_names(records)
        }
        table = arrow.table(columns)
        writer = writer or parquet.ParquetWriter(scratch, table.schema)
        writer.write_table(table)
        waiting.clear()
        count = 0

    def append(records: Records) -> None:
        nonlocal count
        waiting.append(records)
        count += len(records) + 1  # an empty batch takes up memory too
        if count >= ROW_GROUP:
            flush()

    with atomic_write(path) as scratch:
        try:
            yield append
            if waiting:
                flush()
        finally:
            if writer:
                writer.close()
