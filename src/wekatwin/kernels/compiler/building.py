"""Compile with Numba. This module is imported only when the cache lacks a kernel."""

# mypy: allow-untyped-calls

import gc
import pickle
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

import numba
from numba.core.compiler_lock import global_compiler_lock
from numba.core.intrinsics import INTR_MATH
from numba.extending import overload

from wekatwin.kernels.compiler.linking import Pipeline
from wekatwin.kernels.compiler.loading import StoredKernel

# NumPy's error model divides by zero as Java does.
_SHARED: Any = {"error_model": "numpy", "no_cfunc_wrapper": True, "pipeline_class": Pipeline}


def dispatcher(function: Callable[..., Any], **options: Any) -> Any:
    njit: Any = numba.njit  # its stubs lack the options that skip unused wrappers
    return njit(**_SHARED, **options)(function)


def declare_choice(chosen: Callable[..., Any], for_codes: Any, for_floats: Any) -> None:
    """Compile a call of `chosen` as one of two helpers, by the type of its first array."""

    @overload(chosen, strict=False, jit_options=_SHARED | {"_nrt": False})
    def _(y: Any, *others: Any) -> Any:
        return (for_floats if isinstance(y.dtype, numba.types.Float) else for_codes).py_func


def build(
    function: Callable[..., Any], arguments: tuple[Any, ...]
) -> tuple[Callable[..., Any], bytes | None]:
    """Return the function compiled for such arguments, and the same as `loading.load` takes it."""
    kernel, types = dispatcher(function, nogil=True), tuple(map(numba.typeof, arguments))
    with global_compiler_lock, ExitStack() as cleanup:
        if gc.isenabled():  # looking for garbage would take a fifteenth of the time
            gc.disable()
            cleanup.callback(gc.enable)
        kernel.compile(types)
        compiled = kernel.overloads[types]
        if compiled.library.has_dynamic_globals:  # addresses that hold in this process only
            return compiled.entry_point, None
        return compiled.entry_point, pickle.dumps(_to_store(compiled))


def _to_store(compiled: Any) -> StoredKernel:
    module = compiled.library._final_module
    outside = [
        each for each in (*module.functions, *module.global_variables) if each.is_declaration
    ]
    environments = [compiled.environment, *compiled._find_referenced_environments()]
    return StoredKernel(
        name=compiled.fndesc.qualname,
        object_code=compiled.library._get_compiled_object(),
        wrapper=compiled.fndesc.llvm_cpython_wrapper_name,
        needs=[each.name for each in outside if not each.name.startswith("llvm.")],
        mathematics=list(INTR_MATH),
        environments={each.env_name: list(each.consts) for each in environments},
    )
