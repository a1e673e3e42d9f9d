"""A hash of a user's classifier or function that is the same in every process.

It covers every value that the object holds, and its code. An installed library's code is known by
its name and the library's version. The user's own is known by its bytecode, and by all the
functions, classes and global values that it names.
"""

import dis
import hashlib
import io
import pickle
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from importlib import import_module
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

from scipy.stats import rv_continuous, rv_discrete


def fingerprint(thing: object) -> str:
    """Return 16 hexadecimal digits.

    >>> fingerprint(lambda x: x + 1) == fingerprint(lambda x: x + 2)
    False
    """
    return _Hasher({}).hash_of(thing)[:16]


class _Hasher(pickle.Pickler):
    """Pickle names code and does not hold it, so code is swapped for a hash of its content."""

    def __init__(self, known: dict[object, str]) -> None:
        self.buffer, self.known = io.BytesIO(), known
        super().__init__(self.buffer, protocol=4)

    def hash_of(self, thing: object) -> str:
        inner = _Hasher(self.known)
        inner.dump(thing)
        return hashlib.sha256(inner.buffer.getvalue()).hexdigest()

    def persistent_id(self, thing: Any) -> object:
        if isinstance(thing, type | FunctionType):
            return self._of_code(thing)
        if isinstance(thing, set | frozenset):  # their order differs between processes
            return sorted(map(self.hash_of, thing))
        if isinstance(thing, ModuleType):
            return _library(thing.__name__) or "a module of the user's"
        if isinstance(thing, CodeType):
            return self.hash_of([thing.co_code, thing.co_consts, thing.co_names])
        if isinstance(thing, property):
            return self.hash_of([thing.fget, thing.fset])
        if isinstance(thing, cached_property):
            return self.hash_of(thing.func)
        if isinstance(thing, rv_continuous | rv_discrete):  # it holds NumPy's global generator
            return self.hash_of([type(thing), thing.__getstate__() | {"_random_state": None}])
        if hasattr(type(thing), "__get__") and hasattr(thing, "__wrapped__"):  # as by lru_cache
            return self.hash_of(thing.__wrapped__)
        return None

    def _of_code(self, thing: Any) -> str:
        if thing not in self.known:
            self.known[thing] = thing.__qualname__  # for code that refers to itself
            library = _library(thing.__module__)
            if library and _is_library_code(thing):
                self.known[thing] = f"{library} {thing.__qualname__}"
            else:
                parts = _class_parts(thing) if isinstance(thing, type) else _function_parts(thing)
                self.known[thing] = self.hash_of([*map(self._of_part, parts)])
        return self.known[thing]

    def _of_part(self, part: tuple[str, object]) -> str:
        try:
            return self.hash_of(part)
        except (TypeError, pickle.PicklingError, RuntimeError):  # such as a lock or an open file
            return part[0]


def _library(module: str | None) -> str | None:
    """Return the module's name and version, or None if it is the user's own."""
    name = (module or "").partition(".")[0]
    if name == "wekatwin" or name in sys.stdlib_module_names:
        return module
    package = sys.modules.get(name)
    folders = Path(getattr(package, "__file__", None) or "").parts
    version = getattr(package, "__version__", None)
    is_installed = "site-packages" in folders or "dist-packages" in folders
    return f"{module} {version}" if is_installed and version else None


def _is_library_code(thing: Any) -> bool:
    """False for a function that a library made as it ran, which may hold the user's values."""
    return isinstance(thing, type) or "<" not in thing.__code__.co_qualname


def _class_parts(kind: type) -> Iterator[tuple[str, object]]:
    yield kind.__qualname__, kind.__bases__
    for name, value in sorted(vars(kind).items()):
        if not name.startswith("__") or isinstance(value, FunctionType):
            yield name, value


def _function_parts(function: FunctionType) -> Iterator[tuple[str, object]]:
    code = function.__code__
    yield "code", code
    yield "defaults", (function.__defaults__, function.__kwdefaults__)
    used = [step for each in _with_inner(code) for step in dis.get_instructions(each)]
    names = sorted({step.argval for step in used if step.opcode in dis.hasname})
    found = {name: function.__globals__[name] for name in names if name in function.__globals__}
    for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # not yet assigned
            found[name] = cell.cell_contents
    for step in used:
        if step.opname == "IMPORT_NAME":
            with suppress(ImportError, ValueError):
                found[step.argval] = import_module(step.argval)
    yield from _through_modules(found, names, set())


def _with_inner(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _with_inner(constant)


def _through_modules(
    found: dict[str, object], names: list[str], opened: set[ModuleType]
) -> Iterator[tuple[str, object]]:
    """Yield `found`, and from each module of the user's in it, whatever has one of `names`."""
    for name, value in found.items():
        yield name, value
        if isinstance(value, ModuleType) and value not in opened and not _library(value.__name__):
            opened.add(value)
            inside = {each: vars(value)[each] for each in names if each in vars(value)}
            yield from _through_modules(inside, names, opened)
