"""Optimise a kernel and all of its helpers once, together.

Left to itself, Numba optimises each helper and makes machine code of it, and then does both again
for the copy in each caller, and in that caller's caller. Only the kernel's copy ever runs. So here
a helper's library only holds its text in LLVM's language, and the kernel's library gathers those
texts. A helper can therefore be called from our kernels only.

This uses Numba's `pipeline_class`, and overrides only the public methods of its code library.
"""

# mypy: allow-untyped-calls

from typing import Any

import llvmlite.binding as llvm
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler

from wekatwin.kernels.compiler.loading import UNPICKLING


class _Collecting(JITCodeLibrary):
    """Sets aside the modules and the libraries that Numba adds."""

    def __init__(self, codegen: Any, name: str) -> None:
        super().__init__(codegen, name)
        self.texts: list[str] = []
        self.callees: list[Any] = []

    def add_ir_module(self, module: Any) -> None:
        self.texts.append(str(module))

    def add_linking_library(self, library: Any) -> None:
        self.callees.append(library)


class _HelperLibrary(_Collecting):
    def add_ir_module(self, module: Any) -> None:
        super().add_ir_module(module)
        # Numba stores a pointer in one of these variables, so they must exist.
        variables = self.create_ir_module(module.name)
        for value in module.global_values:
            if value.linkage == "common":
                variables.add_global(value)
        self.add_llvm_module(llvm.parse_assembly(str(variables)))


class _KernelLibrary(_Collecting):
    def finalize(self) -> None:
        whole = llvm.parse_assembly(self.texts[0])
        for text in self.texts[1:]:
            whole.link_in(llvm.parse_assembly(text))
        own = _defined_in(whole)
        unpickling = llvm.parse_assembly(UNPICKLING)
        unpickling.triple, unpickling.data_layout = whole.triple, whole.data_layout
        whole.link_in(unpickling)
        for library in _reached_from(self):
            if isinstance(library, _HelperLibrary):
                for text in library.texts:
                    whole.link_in(llvm.parse_assembly(text))
            else:
                JITCodeLibrary.add_linking_library(self, library)
        for name in _defined_in(whole) - own:
            whole.get_function(name).linkage = "internal"
        self.add_llvm_module(whole)
        super().finalize()


def _defined_in(module: Any) -> set[str]:
    return {
        function.name
        for function in module.functions
        if not function.is_declaration and function.linkage == llvm.Linkage.external
    }


def _reached_from(kernel: _KernelLibrary) -> list[Any]:
    """Return the libraries that a kernel calls, directly or through helpers, each once."""
    reached = list(dict.fromkeys(kernel.callees))
    for library in reached:  # which grows meanwhile
        if isinstance(library, _HelperLibrary):
            reached += [each for each in dict.fromkeys(library.callees) if each not in reached]
    return reached


class Pipeline(Compiler):
    def compile_extra(self, function: Any) -> Any:
        is_helper = self.state.flags.no_cpython_wrapper
        kind = _HelperLibrary if is_helper else _KernelLibrary
        self.state.library = kind(self.state.targetctx.codegen(), function.__qualname__)
        self.state.library.enable_object_caching()
        return super().compile_extra(function)
