"""The decorators that compile our loops. The package's docstring says which to use."""

import atexit
import gc
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from typing import Any, TypeVar, cast

import numba
import numpy as np
from llvmlite.binding import ffi
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import CPUDispatcher

from wekatwin.compiling import announce
from wekatwin.kernels.compiler import interrupts
from wekatwin.kernels.compiler.cache import cache_for
from wekatwin.kernels.compiler.linking import PIPELINE

Function = TypeVar("Function", bound=Callable[..., Any])
#: A plain 64-bit integer. Given a bare literal, Numba would compile the callee once more for it.
as_int64 = cast(Callable[[Any], int], np.int64)


class _Kernel(CPUDispatcher):
    """A compiled function that Ctrl-C can interrupt, when Python calls it."""

    work = staticmethod(interrupts.largest_array)
    until_compiled: ExitStack

    def __call__(self, *arguments: Any) -> Any:
        return interrupts.call(super().__call__, *arguments, work=self.work(*arguments))

    def compile(self, signature: Any) -> Any:
        # Numba's lock comes before the cache's, in every thread, or two could wait for each other.
        with global_compiler_lock, self.until_compiled:
            self.until_compiled.callback(announce, None)
            if gc.isenabled():  # looking for garbage would take a fifteenth of the time
                gc.disable()
                self.until_compiled.callback(gc.enable)
            return super().compile(signature)

    def _compile_for_args(self, *arguments: Any) -> Any:
        # Not on the main thread, where Ctrl-C would be lost in one of LLVM's callbacks, or would
        # leave Numba half set up.
        try:
            return interrupts.call(super()._compile_for_args, *arguments)  # type: ignore[misc]
        except KeyboardInterrupt:
            atexit.register(ffi.lib._lock.__enter__)  # LLVM must be idle while it is unloaded
            raise


def kernel(function: Function, work: Callable[..., int] = interrupts.largest_array) -> Function:
    """Compile a function that Python calls, on first use, and keep the result on disk."""
    compiled: Any = _compile(function, nogil=True)
    if isinstance(compiled, CPUDispatcher):  # not so with NUMBA_DISABLE_JIT
        compiled.__class__ = _Kernel
        stack = ExitStack()
        vars(compiled).update(work=work, until_compiled=stack, _cache=cache_for(function, stack))
    return compiled


def kernel_with_work(work: Callable[..., int]) -> Callable[[Function], Function]:
    """`kernel`, where `work(*arguments)` says how many cells a call visits."""
    return partial(kernel, work=work)


def allocating_helper(function: Function) -> Function:
    """Compile a function that only kernels call."""
    return _compile(function, no_cpython_wrapper=True)


def helper(function: Function) -> Function:
    """Compile a function that only kernels call, and that allocates nothing.

    Without Numba's reference counting, passing it an array costs no atomic operations.
    """
    return _compile(function, _nrt=False, no_cpython_wrapper=True)


def approximate_helper(function: Function) -> Function:
    """Compile a helper whose result need not be exact, and so may fuse a product with a sum."""
    return _compile(function, _nrt=False, fastmath={"contract"}, no_cpython_wrapper=True)


def inlined_helper(function: Function) -> Function:
    """Compile a function into its callers. Unlike a helper, it can return part of an array."""
    return _compile(function, inline="always")


def _compile(function: Function, **options: object) -> Function:
    # NumPy's error model divides by zero as Java does.
    njit: Any = numba.njit  # its stubs lack the options that skip unused wrappers
    shared = {"error_model": "numpy", "no_cfunc_wrapper": True, "pipeline_class": PIPELINE}
    return njit(**shared, **options)(function)
