"""The decorators that compile our loops. The docstring of `kernels` says which to use."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property, partial, update_wrapper
from typing import Any, ClassVar, TypeVar, cast

import numpy as np

from wekatwin.kernels.compiler import cache, interrupts, loading
from wekatwin.kernels.compiler.signatures import signature, source_digest, survey

Function = TypeVar("Function", bound=Callable[..., Any])
#: A plain 64-bit integer. Given a bare literal, Numba would compile the callee once more for it.
as_int64 = cast(Callable[[Any], int], np.int64)

_DISABLED = os.environ.get("NUMBA_DISABLE_JIT", "0") not in ("", "0")
#: What Numba has yet to be told, before it next compiles.
_declarations: list[Callable[[], None]] = []


class Helper:
    """A function that is compiled into the kernels that call it. Called by Python, it is Python.

    Numba looks for `py_func`, `targetoptions` and `_numba_type_` when it meets one.
    """

    def __init__(self, function: Callable[..., Any], **options: object) -> None:
        update_wrapper(self, function)
        self.py_func, self.targetoptions = function, options

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        return self.py_func(*arguments, **named)

    @cached_property
    def _numba_type_(self) -> Any:
        from wekatwin.kernels.compiler.building import dispatcher

        # The type holds the dispatcher only weakly.
        self._dispatcher = dispatcher(self.py_func, no_cpython_wrapper=True, **self.targetoptions)
        return self._dispatcher._numba_type_


class Kernel(Helper):
    """A function that Python calls as machine code, and that Ctrl-C can interrupt."""

    #: Within `compiling_afterwards`: the arguments of each call that lacks code.
    postponed: ClassVar[dict[tuple["Kernel", object], tuple[Any, ...]] | None] = None

    def __init__(self, function: Callable[..., Any], work: Callable[..., int] | None) -> None:
        super().__init__(function)
        self._work = work
        self.compiled: dict[object, Callable[..., Any]] = {}
        # The source is hashed now, as it may change while we run. A closure has more than source.
        self._source = (
            None if function.__closure__ else source_digest(function.__code__.co_filename)
        )

    def __call__(self, *arguments: Any) -> Any:
        key, largest_array = survey(arguments)
        run = self.compiled.get(key) or self.prepare(arguments)
        work = largest_array if self._work is None else self._work(*arguments)
        return run(*arguments) if work < interrupts.LARGE else interrupts.call(run, *arguments)

    def prepare(self, arguments: tuple[Any, ...]) -> Callable[..., Any]:
        """Load or compile the code for such arguments."""
        function, key, kinds = self.py_func, survey(arguments)[0], signature(arguments)
        if self.postponed is not None:
            self.postponed.setdefault((self, kinds), arguments)
            return function
        build = partial(_build, function, arguments)
        if self._source is None:
            self.compiled[key], _ = cache.exclusively(build)
        else:
            name = f"{function.__module__.removeprefix('wekatwin.kernels.')}.{function.__name__}"
            line, tools = function.__code__.co_firstlineno, loading.describe_tools()
            file = cache.file_for(name, self._source, line, kinds, tools)
            self.compiled[key] = cache.load_or_build(file, loading.load, build)
        return self.compiled[key]


def _build(
    function: Callable[..., Any], arguments: tuple[Any, ...]
) -> tuple[Callable[..., Any], bytes | None]:
    from wekatwin.kernels.compiler import building

    while _declarations:
        _declarations.pop()()
    return building.build(function, arguments)


@contextmanager
def compiling_afterwards() -> Iterator[None]:
    """Run as Python the kernels that the block calls, and then compile them, from last to first.

    A process that does so helps one that needs the same kernels, and starts with the first.
    """
    calls = Kernel.postponed = {}
    try:
        yield
    finally:
        Kernel.postponed = None
    for (called, _), arguments in reversed(calls.items()):
        called.prepare(arguments)


def kernel(function: Function, work: Callable[..., int] | None = None) -> Function:
    """Compile a function that Python calls, on first use, and keep the result on disk."""
    return function if _DISABLED else cast(Function, Kernel(function, work))


def kernel_with_work(work: Callable[..., int]) -> Callable[[Function], Function]:
    """`kernel`, where `work(*arguments)` says how many cells a call visits."""
    return partial(kernel, work=work)


def allocating_helper(function: Function) -> Function:
    """Compile a function that only kernels call."""
    return _helper(function)


def helper(function: Function) -> Function:
    """Compile a function that only kernels call, and that allocates nothing.

    Without Numba's reference counting, passing it an array costs no atomic operations.
    """
    return _helper(function, _nrt=False)


def approximate_helper(function: Function) -> Function:
    """Compile a helper whose result need not be exact, and so may fuse a product with a sum."""
    return _helper(function, _nrt=False, fastmath={"contract"})


def inlined_helper(function: Function) -> Function:
    """Compile a function into its callers. Unlike a helper, it can return part of an array."""
    return _helper(function, inline="always")


def _helper(function: Function, **options: object) -> Function:
    return function if _DISABLED else cast(Function, Helper(function, **options))


def before_compiling(declare: Callable[[], None]) -> None:
    """Call `declare` once Numba is needed. It may then import a module that extends Numba."""
    _declarations.append(declare)


def by_class(for_codes: Any, for_floats: Any) -> Callable[..., Any]:
    """Join two helpers whose first argument is the classes. Only the one that fits is compiled."""

    def chosen(y: Any, *others: Any) -> Any:
        return (for_floats if y.dtype.kind == "f" else for_codes)(y, *others)

    @before_compiling
    def _declare() -> None:
        from wekatwin.kernels.compiler.building import declare_choice

        declare_choice(chosen, for_codes, for_floats)

    return chosen
