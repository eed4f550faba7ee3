"""The tables that users get: read-only record arrays, which pandas and Polars take as they are."""

from typing import Any

import numpy as np

Records = np.recarray[Any, Any]


def records_of(**columns: Any) -> Records:
    """A single value fills its whole column."""
    arrays = dict(zip(columns, np.broadcast_arrays(*columns.values()), strict=True))
    layout = [(name, values.dtype) for name, values in arrays.items()]
    records = np.empty(len(next(iter(arrays.values()))), layout)
    for name, values in arrays.items():
        records[name] = values
    return _read_only(records)


def joined(parts: list[Records]) -> Records:
    """End to end. Columns of text may differ in width."""
    return _read_only(np.concatenate([np.asarray(part) for part in parts]))


def column_names(records: Records) -> tuple[str, ...]:
    return records.dtype.names or ()


def ratio(amount: Any, count: Any) -> Any:
    """0 where there is nothing to divide by."""
    return np.where(count > 0, amount, 0) / np.where(count > 0, count, 1)


def _read_only(records: np.ndarray[Any, Any]) -> Records:
    records.flags.writeable = False
    return records.view(np.recarray)
