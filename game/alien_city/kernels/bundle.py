"""Many tables handed to a kernel as one pointer.

Numba passes a tuple of arrays as seven machine words for each, which makes a call slow and the
first compile slower. A `Bundle` is the address of a directory of its members instead. To a kernel,
a member table has `len`, and `[row]` to read and write. With NUMBA_BOUNDSCHECK=1, a row that is
out of range or negative raises IndexError.
"""

import operator
from typing import Any, ClassVar, NoReturn, get_args, get_origin, get_type_hints

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numba.core.imputils import lower_getattr_generic
from numba.core.typing import templates
from numba.extending import NativeValue, lower_builtin, models, register_model, unbox

from alien_city.kernels.tables import Table, dtype_of

_WORD = ir.IntType(64)
_ADDRESS = ir.IntType(8).as_pointer()


class Bundle:
    """Subclass it, and annotate each member as a `Table[...]`, one record or another bundle."""

    _members: ClassVar[dict[str, Any]]
    _numba_type_: ClassVar[Any]

    def __init_subclass__(cls) -> None:
        hints = get_type_hints(cls, include_extras=True)
        cls._members = {name: hint for name, hint in hints.items() if not name.startswith("_")}
        members = {name: _numba_type(hint) for name, hint in cls._members.items()}
        cls._numba_type_ = _BundleType(f"{cls.__module__}.{cls.__qualname__}", members)

    def __init__(self, **members: Any) -> None:
        self._directory = np.zeros((len(self._members), 2), np.int64)
        self._address = self._directory.ctypes.data
        for name in self._members:
            setattr(self, name, members[name])

    def __setattr__(self, name: str, value: Any) -> None:
        """Replacing a member, as when a table grows, updates the directory."""
        if name in self._members:
            self._directory[list(self._members).index(name)] = _entry(self._members[name], value)
        super().__setattr__(name, value)

    def __reduce__(self) -> NoReturn:
        """A copy would still lead the kernels to the tables of the original."""
        raise TypeError(f"A {type(self).__name__} cannot be copied or pickled.")


def _entry(hint: Any, member: Any) -> tuple[int, int]:
    if isinstance(member, Bundle):
        return member._address, 1
    is_table = get_origin(hint) is Table
    rows = member if is_table else np.frombuffer(member, member.dtype)
    if rows.dtype != dtype_of(get_args(hint)[0] if is_table else hint):
        raise TypeError(f"expected {hint}, not {rows.dtype}")
    if rows.ndim != 1 or not rows.flags.c_contiguous:
        raise TypeError("a table is one contiguous run of rows")
    return rows.ctypes.data, len(rows)


def _numba_type(hint: Any) -> Any:
    if get_origin(hint) is Table:
        return _TableType(numba.from_dtype(dtype_of(get_args(hint)[0])))
    return hint._numba_type_ if issubclass(hint, Bundle) else numba.from_dtype(dtype_of(hint))


class _BundleType(types.Type):
    def __init__(self, name: str, members: dict[str, Any]) -> None:
        self.members = members
        super().__init__(name)


class _TableType(types.Type):
    """The address of a directory entry: where the rows are, and how many."""

    def __init__(self, row: Any) -> None:
        self.row = row
        super().__init__(f"Table[{row}]")

    @property
    def mangling_args(self) -> tuple[str, tuple[Any, ...]]:
        return "Table", (self.row,)


class _Members(templates.AttributeTemplate):  # type: ignore[misc]
    key = _BundleType

    def generic_resolve(self, bundle: _BundleType, name: str) -> Any:
        return bundle.members.get(name)


class _TableOperation(templates.AbstractTemplate):  # type: ignore[misc]
    """Types `len(table)`, `table[row]` and `table[row] = value`, told apart by their arguments."""

    def generic(self, arguments: tuple[Any, ...], _: Any) -> Any:
        table = arguments[0]
        if not isinstance(table, _TableType):
            return None
        signatures = (types.intp(table), table.row(table, types.intp))
        return (*signatures, types.none(table, types.intp, table.row))[len(arguments) - 1]


def _load_word(builder: Any, address: Any, index: int) -> Any:
    words = builder.bitcast(address, _WORD.as_pointer())
    word = builder.load(builder.gep(words, [_WORD(index)]))
    # No kernel changes a directory, so the word may stay in a register.
    word.set_metadata("invariant.load", builder.module.add_metadata([]))
    return word


def _member(context: Any, builder: Any, bundle: _BundleType, address: Any, name: str) -> Any:
    entry = builder.gep(address, [_WORD(16 * list(bundle.members).index(name))])
    member = bundle.members[name]
    if isinstance(member, _TableType):
        return entry
    return builder.inttoptr(_load_word(builder, entry, 0), context.get_value_type(member))


def _row_address(context: Any, builder: Any, table: _TableType, entry: Any, row: Any) -> Any:
    if numba.config.BOUNDSCHECK:
        outside = builder.icmp_unsigned(">=", row, _load_word(builder, entry, 1))
        with cgutils.if_unlikely(builder, outside):
            context.call_conv.return_user_exc(builder, IndexError, (f"no such row: {table}",))
    first = _load_word(builder, entry, 0)
    rows = builder.inttoptr(first, context.get_data_type(table.row).as_pointer())
    return builder.gep(rows, [row], inbounds=True)


def _length(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return _load_word(builder, values[0], 1)


def _get_row(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    table = signature.args[0]
    return context.unpack_value(builder, table.row, _row_address(context, builder, table, *values))


def _set_row(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    table, (entry, row, value) = signature.args[0], values
    context.pack_value(builder, table.row, value, _row_address(context, builder, table, entry, row))
    return context.get_dummy_value()


def _from_python(_: _BundleType, bundle: Any, native: Any) -> Any:
    number = native.pyapi.object_getattr_string(bundle, "_address")
    address = native.pyapi.long_as_voidptr(number)
    native.pyapi.decref(number)
    return NativeValue(native.builder.bitcast(address, _ADDRESS))


register_model(_BundleType)(models.OpaqueModel)
register_model(_TableType)(models.OpaqueModel)
unbox(_BundleType)(_from_python)
templates.infer_getattr(_Members)
lower_getattr_generic(_BundleType)(_member)
for _operation in (len, operator.getitem, operator.setitem):
    templates.infer_global(_operation)(_TableOperation)
lower_builtin(len, _TableType)(_length)
lower_builtin(operator.getitem, _TableType, types.Integer)(_get_row)
lower_builtin(operator.setitem, _TableType, types.Integer, types.Any)(_set_row)
