"""Runs Recast and Detour, which come as WebAssembly.

A call through wasmtime's Python API takes 18 µs, and cannot be made from a kernel. So calls go to
its C function `wasmtime_func_call_unchecked` instead. Finding that function, a store's context and
an export's handle takes three private names, and this file is the only one that uses them.
"""

import atexit
import ctypes
import json
import weakref
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import wasmtime
from llvmlite import ir
from numba import types
from numba.extending import intrinsic, overload
from numpy.typing import NDArray
from wasmtime import _ffi

from alien_city.atomic import make_folder, write_bytes
from alien_city.folders import CACHE
from alien_city.kernels.bundle import Bundle
from alien_city.kernels.jit import kernel
from alien_city.kernels.tables import Long, Single, Table, Unsigned, as_array, new_row

_FILES = Path(__file__).parent / "_recast"
_PAGE_BYTES = 65536
_HEADROOM_BYTES = 2**21  # for what a query allocates and frees, so that the heap stays put
_WORDS_PER_ARGUMENT = 4  # a wasmtime_val_raw_t has 16 bytes
_MOST_ARGUMENTS = 16
_CFunction = ctypes.CFUNCTYPE(ctypes.c_size_t, *[ctypes.c_size_t] * 5)


class Addresses:
    call: Long
    context: Long
    arguments: Long
    trap: Long


class Port(Bundle):
    """What a kernel needs to call into one instance, and to read and write its heap."""

    addresses: Addresses
    arguments: Table[Unsigned]
    trap: Table[Long]
    words: Table[Unsigned]  # the heap: the word at an address is words[address // 4]
    floats: Table[Single]  # the same heap


def _call_c(function: int, context: int, export: int, values: int, count: int, trap: int) -> int:
    return int(_CFunction(int(function))(*map(int, (context, export, values, count, trap))))


@intrinsic  # type: ignore[untyped-decorator]
def _call_address(_: Any, function: Any, arguments: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        word = ir.IntType(64)
        callee = builder.inttoptr(values[0], ir.FunctionType(word, [word] * 5).as_pointer())
        return builder.call(callee, [builder.extract_value(values[1], n) for n in range(5)])

    return types.int64(types.int64, types.UniTuple(types.int64, 5)), generate


@overload(_call_c)
def _call_c_from_kernel(function, context, export, values, count, trap):  # type: ignore[no-untyped-def]
    return lambda function, context, export, values, count, trap: _call_address(
        function, (context, export, values, count, trap)
    )


@kernel
def set_argument(port: Port, position: int, value: int) -> None:
    port.arguments[position * _WORDS_PER_ARGUMENT] = value


@kernel
def call(port: Port, export: int) -> int:
    """Call an export with the arguments that were set, and return its result's 32 bits."""
    to = port.addresses
    error = _call_c(to.call, to.context, export, to.arguments, _MOST_ARGUMENTS, to.trap)
    if error != 0 or port.trap[0] != 0:
        raise RuntimeError("Recast or Detour trapped")
    return int(port.arguments[0])


@cache
def _compiled() -> tuple[wasmtime.Engine, wasmtime.Module, dict[str, dict[str, str]]]:
    engine = wasmtime.Engine()
    names = json.loads((_FILES / "names.json").read_bytes())
    kept = CACHE / f"recast-{(_FILES / 'source.sha256').read_text()[:16]}.cwasm"
    try:
        module = wasmtime.Module.deserialize_file(engine, str(kept))
    except wasmtime.WasmtimeError:  # not compiled yet, or by another wasmtime or processor
        module = wasmtime.Module.from_file(engine, _FILES / "recast.wasm")
        make_folder(kept.parent)
        write_bytes(kept, bytes(module.serialize()))
    # Left to the interpreter's teardown, they would outlive the library that frees them.
    atexit.register(engine.close)
    atexit.register(module.close)
    return engine, module, names


class Instance:
    """An instance with its own heap. Its C++ methods are its attributes: `Class_method_N`."""

    def __init__(self) -> None:
        engine, module, names = _compiled()
        self._names = names["exports"]
        self._store = wasmtime.Store(engine)
        weakref.finalize(self, self._store.close)
        self._memory_slot: list[Any] = []
        imports = [
            wasmtime.Func(self._store, wanted.type, self._host(names["imports"][wanted.name]), True)  # type: ignore[arg-type, index]
            for wanted in module.imports
        ]
        # Instance.exports would wrap all 1,200 of them, which takes longer than baking a level.
        self._linker = wasmtime.Linker(engine)
        weakref.finalize(self, self._linker.close)
        instance = wasmtime.Instance(self._store, module, imports)
        self._linker.define_instance(self._store, "recast", instance)
        self._exports: dict[str, Any] = {}  # kept, as kernels hold their addresses
        self._memory_slot.append(self._find("memory"))
        self._callers: dict[str, Callable[..., int]] = {}
        arguments, trap = np.zeros(_MOST_ARGUMENTS * _WORDS_PER_ARGUMENT, "u4"), np.zeros(1, "i8")
        addresses = new_row(
            Addresses,
            call=ctypes.cast(_ffi.dll.wasmtime_func_call_unchecked, ctypes.c_void_p).value,
            context=ctypes.cast(self._store._context(), ctypes.c_void_p).value,
            arguments=arguments.ctypes.data,
            trap=trap.ctypes.data,
        )
        heap = {"words": self.heap().view("u4"), "floats": self.heap().view("f4")}
        self._port = Port(addresses=addresses, arguments=arguments, trap=trap, **heap)
        self.start()

    def _host(self, name: str) -> Callable[..., int]:
        """The one service that the module needs is a larger heap."""
        memory_slot = self._memory_slot  # not self: wasmtime would keep the instance alive

        def serve(caller: wasmtime.Caller, *arguments: int) -> int:
            if name != "_emscripten_resize_heap":
                raise RuntimeError(f"Recast or Detour gave up, by calling {name}")
            missing = (arguments[0] & 0xFFFFFFFF) - memory_slot[0].data_len(caller)
            memory_slot[0].grow(caller, -(-missing // _PAGE_BYTES))
            return 1

        return serve

    def __getattr__(self, name: str) -> Callable[..., int]:
        if name.startswith("_"):
            raise AttributeError(name)
        if name not in self._callers:
            self._callers[name] = self._caller(name)
        return self._callers[name]

    def _find(self, name: str) -> Any:
        if name not in self._exports:
            self._exports[name] = self._linker.get(self._store, "recast", self._names[name])
        return self._exports[name]

    def _caller(self, name: str) -> Callable[..., int]:
        parameters = self._find(name).type(self._store).params
        port, export = self._port, self.export(name)
        words = as_array(port.arguments)[::_WORDS_PER_ARGUMENT]
        slots = [words.view("f4") if str(kind) == "f32" else words for kind in parameters]

        def call_export(*arguments: float) -> int:
            for position, (slot, value) in enumerate(zip(slots, arguments, strict=True)):
                slot[position] = value
            return call(port, export)

        return call_export

    def export(self, name: str) -> int:
        """The handle by which a kernel calls an export."""
        return ctypes.addressof(self._find(name)._func)

    def heap(self) -> NDArray[np.uint8]:
        """The heap's bytes. The view does not cover what the heap later grows by."""
        memory = self._memory_slot[0]
        return np.frombuffer(memory.get_buffer_ptr(self._store), np.uint8)

    def put(self, values: Any, dtype: Any) -> int:
        """Copy values into newly allocated heap memory, and return its address."""
        data = np.ascontiguousarray(values, dtype).reshape(-1).view(np.uint8)
        address = self.malloc(max(len(data), 1))
        self.heap()[address : address + len(data)] = data
        return address

    def port(self) -> Port:
        """For kernels, once everything that lasts has been allocated. Keep this instance alive."""
        self.free(self.malloc(_HEADROOM_BYTES))
        self._port.words = self.heap().view("u4")
        self._port.floats = self.heap().view("f4")
        return self._port
