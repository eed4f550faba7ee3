"""Has LLVM optimise an entry point and all its kernels once, as one program.

Left to itself, Numba optimises each function and makes machine code of it, and does both again
inside every caller, and every caller's caller. This is the only file that reaches into its code
libraries.
"""

from types import SimpleNamespace
from typing import Any

from llvmlite.binding import Linkage
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler


class _Part(JITCodeLibrary):  # type: ignore[misc]
    """A kernel's code, which is only ever linked into an entry point's."""

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        self._ensure_finalized()
        return 0

    @property
    def codegen(self) -> Any:
        """There is no machine code to give a Python environment to."""
        return SimpleNamespace(set_env=lambda name, environment: None)


class _Whole(JITCodeLibrary):  # type: ignore[misc]
    def _optimize_final_module(self) -> None:
        """LLVM may change or drop a function only if it knows all the callers."""
        for function in self._final_module.functions:
            if function.linkage == Linkage.linkonce_odr:
                function.linkage = Linkage.internal
        super()._optimize_final_module()


class KernelCompiler(Compiler):  # type: ignore[misc]
    library_class: type = _Part

    def define_pipelines(self) -> Any:
        state = self.state
        state.library = self.library_class(state.targetctx.codegen(), state.func_id.func_qualname)
        state.library.enable_object_caching()
        return super().define_pipelines()


class EntryPointCompiler(KernelCompiler):
    library_class = _Whole
