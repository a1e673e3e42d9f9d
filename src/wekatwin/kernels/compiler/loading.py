"""Turn a stored kernel into a Python function, without importing Numba.

The object code holds Numba's wrapper, which takes Python's objects apart and builds the result. It
calls only Python, the C library, and three extension modules of Numba's, which load in a
millisecond when they are taken alone. If that fails, Numba is imported after all, and if it fails
again, the kernel is compiled.
"""

import atexit
import builtins
import ctypes
import os
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib import import_module
from importlib.machinery import PathFinder
from importlib.util import find_spec, module_from_spec
from pathlib import Path
from typing import Any, NamedTuple

import llvmlite.binding as llvm
import numpy as np

from wekatwin.kernels.compiler.native import Library

#: A wrapper unpickles the type of each array that it returns, and each error that it raises.
#: Numba's function for that imports Numba, so `linking` puts this one in its place.
UNPICKLING = """
@wekatwin_unpickle = external global i8
declare i8* @PyBytes_FromStringAndSize(i8*, i64)
declare i8* @PyObject_CallOneArg(i8*, i8*)
declare void @Py_DecRef(i8*)

define i8* @numba_unpickle(i8* %start, i32 %size, i8* %checksum) noinline {
  %length = sext i32 %size to i64
  %bytes = call i8* @PyBytes_FromStringAndSize(i8* %start, i64 %length)
  %failed = icmp eq i8* %bytes, null
  br i1 %failed, label %fail, label %unpickle
unpickle:
  %object = call i8* @PyObject_CallOneArg(i8* @wekatwin_unpickle, i8* %bytes)
  call void @Py_DecRef(i8* %bytes)
  ret i8* %object
fail:
  ret i8* null
}
"""
_unpickle = cache(pickle.loads)
llvm.add_symbol("wekatwin_unpickle", id(_unpickle))

#: The environment variables with which Numba writes other code.
_SETTINGS = ("BOUNDSCHECK", "CPU_FEATURES", "CPU_NAME", "ENABLE_AVX", "OPT")


class StoredKernel(NamedTuple):
    name: str
    object_code: bytes
    #: The symbol of the function that Python calls.
    wrapper: str
    #: The symbols that the code needs from outside. LLVM would end the process if one were missing.
    needs: list[str]
    #: Those functions of the C library, such as `exp`, whose address Numba supplies.
    mathematics: list[str]
    #: Each variable that must point to an Environment, with the Python constants to put in it.
    environments: dict[str, list[Any]]


@cache
def describe_tools() -> list[object]:
    """Return the versions and settings that a stored kernel depends on."""
    numba = (_numba_folder() / "_version.py").read_bytes()
    settings = [os.environ.get(f"NUMBA_{name}") for name in _SETTINGS]
    return [
        sys.implementation.cache_tag,
        getattr(sys, "abiflags", ""),
        np.__version__,
        numba,
        settings,
    ]


def load(code: bytes) -> Callable[..., Any] | None:
    """Return the function of a pickled StoredKernel, or None if it cannot be had this way."""
    stored: StoredKernel = pickle.loads(code)
    with suppress(ImportError):
        return _function(stored)
    import_module("numba")  # which may set up more, such as a folder of DLLs or Intel's SVML
    with suppress(ImportError):
        return _function(stored)
    return None


def _function(stored: StoredKernel) -> Callable[..., Any]:
    helpers, functions = _start_runtime()
    for name in stored.mathematics:
        llvm.add_symbol(name, helpers.c_helpers[name])
    library = Library(stored.object_code)
    if not all(map(llvm.address_of_symbol, stored.needs)):
        raise ImportError(f"{stored.name} needs a symbol that this process lacks.")
    address, environments = library.function(stored.wrapper), []
    for variable, constants in stored.environments.items():
        environment = functions.Environment({})
        environment.consts.extend(constants)
        ctypes.c_void_p.from_address(library.variable(variable)).value = id(environment)
        environments.append(environment)
    kept_alive = library, environments
    return functions.make_function(builtins, stored.name, "", address, environments[0], kept_alive)


@cache
def _start_runtime() -> tuple[Any, Any]:
    """Give LLVM the addresses that Numba would. Return Numba's `_helperlib` and `_dynfunc`."""
    helpers, functions = _extension("numba._helperlib"), _extension("numba._dynfunc")
    memory = _extension("numba.core.runtime._nrt_python")
    memory.memsys_use_cpython_allocator()
    atexit.register(memory.memsys_shutdown)
    for name, address in (helpers.c_helpers | functions.c_helpers).items():
        llvm.add_symbol(f"numba_{name}", address)
    for name, address in memory.c_helpers.items():
        llvm.add_symbol(name if name.startswith("_") else f"NRT_{name}", address)
    for name, value in vars(builtins).items():
        if isinstance(value, type) and issubclass(value, BaseException):
            llvm.add_symbol(f"PyExc_{name}", id(value))
    llvm.add_symbol("_Py_NoneStruct", id(None))
    return helpers, functions


def _extension(name: str) -> Any:
    """Load one of Numba's extension modules without the packages above it.

    Python sets it up only once, so a Numba that is imported later shares its state.
    """
    if "numba" in sys.modules:
        return import_module(name)
    folder = _numba_folder().joinpath(*name.split(".")[1:-1])
    spec = PathFinder.find_spec(name, [str(folder)])
    if spec is None or spec.loader is None:
        raise ImportError(name)
    module = module_from_spec(spec)
    spec.loader.exec_module(module)
    sys.modules.pop(name, None)  # or a later import would not make it an attribute of its package
    return module


@cache
def _numba_folder() -> Path:
    spec = find_spec("numba")
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError("No module named 'numba'", name="numba")
    return Path(spec.origin).parent
