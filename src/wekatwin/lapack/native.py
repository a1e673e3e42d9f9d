"""From LLVM's language to machine code: compiled, kept in the cache, and loaded.

llvmlite lets one thread at a time into LLVM, and we share no module, context or engine with
Numba, so both may compile at once.
"""

import ctypes
import hashlib
import logging
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import llvmlite
import llvmlite.binding as llvm

from wekatwin.compiling import turn_to_compile
from wekatwin.files import cache_folder, replacing

_STATIC_WORDS = 512  # Dlaruv's table of multipliers


class Library:
    """Machine code in memory, with its static tables filled. Its functions last while it does."""

    def __init__(self, code: bytes) -> None:
        self._context = llvm.create_context()
        empty = llvm.parse_assembly("", self._context)
        self._engine = llvm.create_mcjit_compiler(empty, _machine())
        self._engine.add_object_file(llvm.ObjectFileRef.from_data(code))
        self._engine.finalize_object()
        self.statics = (ctypes.c_double * _STATIC_WORDS)()
        initialise = self.function("initialise", None, ctypes.c_void_p, ctypes.c_int32)
        initialise(self.statics, _STATIC_WORDS)

    def function(self, name: str, result: Any, *parameters: Any) -> Callable[..., Any]:
        """Return a function with these ctypes. A call releases the GIL."""
        return ctypes.CFUNCTYPE(result, *parameters)(self._engine.get_function_address(name))


def _machine() -> Any:
    """Describe the plainest processor of this family, so that a cache can be shared.

    The rest is as Numba has it. For such code llvmlite writes ELF on Windows, which it can load.
    """
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    relocation = "static" if target.name.startswith("x86") else "default"
    return target.create_target_machine(opt=2, reloc=relocation, codemodel="jitdefault", jit=True)


def compile_module(text: str) -> bytes:
    """Return the object code of a module."""
    machine = _machine()
    with llvm.create_context() as context, llvm.parse_assembly(text, context) as module:
        module.triple, module.data_layout = machine.triple, str(machine.target_data)
        module.verify()
        # Level 1 compiles hardly sooner, and its code is slower.
        builder = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(2))
        builder.getModulePassManager().run(module, builder)
        return machine.emit_object(module)


def cached_code(write_module: Callable[[], str]) -> bytes:
    """Return the object code of this package's module, from the cache if it is there and whole."""
    path = _cache_path()
    if code := _read(path):
        return code
    with turn_to_compile("LAPACK", path.with_suffix(".lock")):
        return _read(path) or _compile_into(path, write_module)


def _read(path: Path) -> bytes | None:
    with suppress(OSError):
        stored = path.read_bytes()
        seal, code = stored[:32], stored[32:]
        if seal == _seal(path, code):
            return code
    return None


def _compile_into(path: Path, write_module: Callable[[], str]) -> bytes:
    logging.getLogger("wekatwin").info("compiling WEKA's LAPACK, which takes some seconds (once)")
    code = compile_module(write_module())
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as temporary:
            temporary.write_bytes(_seal(path, code) + code)
    except OSError as error:
        logging.getLogger("wekatwin").info(
            "LAPACK will be compiled every run, as %s is not writable (%s)",
            path.parent,
            error.strerror,
        )
    return code


def _cache_path() -> Path:
    """Name the file by all that the code depends on. The jar's SHA-256 is in our source."""
    tools = llvmlite.__version__, llvm.llvm_version_info, llvm.get_process_triple()
    digest = hashlib.sha256(repr(tools).encode())
    folder = Path(__file__).parent
    for source in sorted([*folder.glob("*.py"), *folder.glob("*.ll")]):
        digest.update(source.read_bytes())
    return cache_folder() / "lapack" / f"{digest.hexdigest()[:16]}.bin"


def _seal(path: Path, code: bytes) -> bytes:
    """Return the checksum that starts the file. Loading damaged code would end the process."""
    return hashlib.sha256(path.name.encode() + code).digest()
