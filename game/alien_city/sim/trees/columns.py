"""Columns that a Python leaf reads and writes. It only ever holds copies."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from alien_city.errors import InputError
from alien_city.near_miss import suggest
from alien_city.sim.trees.dealing import Rows

Array = NDArray[Any]


class Column:
    """Fetched when it is first asked for. `store(view, rows, values)` gets what has changed."""

    def __init__(
        self,
        meaning: str,
        fetch: str | Callable[[Any], Array],
        store: Callable[[Any, Rows, Array], None] | None = None,
    ) -> None:
        self.__doc__, self.fetch, self.store = meaning, fetch, store

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, view: "View | None", owner: type | None = None) -> Array:
        if view is None:
            return self  # type: ignore[return-value]
        if self not in view._fetched:
            values = view._field(self.fetch) if isinstance(self.fetch, str) else self.fetch(view)
            values.flags.writeable = False
            is_writable = self.store is not None and view._may_write
            view._fetched[self] = values, values.copy() if is_writable else values
        return view._fetched[self][1]

    def __set__(self, view: "View", values: Any) -> None:
        column = self.__get__(view)
        if not column.flags.writeable:
            raise InputError(f"{self.name} can only be read here.")
        column[:] = values


class View:
    """Some rows of a table of agents."""

    _table: Array
    _rows: Rows
    _may_write: bool
    _fetched: dict[Column, tuple[Array, Array]]  # as it was, and as the leaf has it

    def __init__(self, table: Array, rows: Rows, may_write: bool) -> None:
        vars(self).update(_table=table, _rows=rows, _may_write=may_write, _fetched={})

    def __len__(self) -> int:
        return len(self._rows)

    def __setattr__(self, name: str, value: Any) -> None:
        """A mistyped wish must not pass for a new attribute."""
        if not isinstance(getattr(type(self), name, None), Column):
            writable = [column.name for column in self._columns() if column.store]
            raise InputError(f"{name} cannot be set. {suggest(name, writable)}")
        super().__setattr__(name, value)

    @classmethod
    def _columns(cls) -> list[Column]:
        members = (member for owner in cls.__mro__[::-1] for member in vars(owner).values())
        return [member for member in members if isinstance(member, Column)]

    def _whole(self, path: str) -> Array:
        """A field of the whole table, such as "wish.speed"."""
        field = self._table
        for name in path.split("."):
            field = field[name]
        return field

    def _field(self, path: str) -> Array:
        return self._whole(path)[self._rows]

    def _store_changes(self) -> None:
        changes = []
        for column, (was, now) in self._fetched.items():
            if column.store and len(changed := np.flatnonzero(now != was)):
                if np.isnan(now[changed]).any():
                    raise InputError(f"it set {column.name} to NaN.")
                changes.append((column.store, self._rows[changed], now[changed]))
        for store, rows, values in changes:
            store(self, rows, values)
