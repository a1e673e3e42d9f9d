"""Machine code, with llvmlite alone: compile it, load it, and say which machines it fits.

llvmlite lets one thread at a time into LLVM, and we share no module, context or engine with Numba.
"""

import atexit
from contextlib import suppress
from typing import Any

import llvmlite
import llvmlite.binding as llvm


class Library:
    """Object code in memory. Its addresses are valid while it lasts."""

    def __init__(self, code: bytes) -> None:
        self._context = llvm.create_context()
        empty = llvm.parse_assembly("", self._context)
        self._engine = llvm.create_mcjit_compiler(empty, _machine())
        self._engine.add_object_file(llvm.ObjectFileRef.from_data(code))

    def function(self, name: str) -> int:
        """Return a function's address. The first such call links the code."""
        return self._engine.get_function_address(name)

    def variable(self, name: str) -> int:
        return self._engine.get_global_value_address(name)


def _machine() -> Any:
    """Describe the plainest processor of this family.

    The rest is as Numba has it. For such code llvmlite writes ELF on Windows, which it can load.
    """
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    relocation = "static" if target.name.startswith("x86") else "default"
    return target.create_target_machine(opt=2, reloc=relocation, codemodel="jitdefault", jit=True)


def compile_module(text: str) -> bytes:
    """Return the object code of a module in LLVM's language."""
    machine = _machine()
    with llvm.create_context() as context, llvm.parse_assembly(text, context) as module:
        module.triple, module.data_layout = machine.triple, str(machine.target_data)
        module.verify()
        # Level 1 compiles hardly sooner, and its code is slower.
        builder = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(2))
        builder.getModulePassManager().run(module, builder)
        return machine.emit_object(module)


def describe_target() -> list[str]:
    """Return the LLVM, the system and the processor. Code for another may crash this one."""
    target = [llvmlite.__version__, llvm.get_process_triple(), llvm.get_host_cpu_name()]
    with suppress(RuntimeError):  # LLVM cannot tell on every system, and then uses the name alone
        target.append(llvm.get_host_cpu_features().flatten())
    return target


def stop_llvm_at_exit() -> None:
    """Keep a thread that is still compiling out of LLVM while Python unloads it."""
    atexit.register(llvm.ffi.lib._lock.__enter__)
