"""The decorators that turn plain typed Python into machine code.

Kernels run without reference counting, so they cannot allocate: they are given scratch tables.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.extending import register_jitable

from alien_city.kernels.cache import keep_on_disk
from alien_city.kernels.linking import EntryPointCompiler, KernelCompiler

Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_KERNEL_OPTIONS = _OPTIONS | {"pipeline_class": KernelCompiler}


def kernel(function: Function) -> Function:
    """Compile `function` into whichever kernel calls it. From Python it runs as plain Python."""
    return cast(Function, register_jitable(**_KERNEL_OPTIONS)(function))


def inlined_kernel(function: Function) -> Function:
    """A kernel that LLVM copies into its caller, whatever its size."""
    return cast(Function, register_jitable(forceinline=True, **_KERNEL_OPTIONS)(function))


def entry_point(function: Function) -> Function:
    """A kernel that Python calls. It releases the GIL, and its machine code is kept on disk."""
    dispatcher = numba.njit(nogil=True, pipeline_class=EntryPointCompiler, **_OPTIONS)(function)
    if not numba.config.DISABLE_JIT:
        keep_on_disk(dispatcher)
    return cast(Function, dispatcher)
