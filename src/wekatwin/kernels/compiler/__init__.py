"""From Python to machine code. Only this package uses Numba and llvmlite.

Importing Numba takes longer than a small command runs, so it is imported only to compile.

    jit         the decorators, and the kernel that Python calls
    signatures  tells apart the kinds of arguments, each of which has its own code
    cache       keeps code on disk, and lets one thread and one process at a time make it
    loading     turns a stored kernel into a function, without Numba
    native      loads object code, and compiles LLVM's language
    building    compiles a kernel with Numba, and `linking` joins its helpers to it
    interrupts  lets Ctrl-C through
    clock       leaves compiling and loading out of CPU time

A module named `..._instructions` writes LLVM's vector instructions for functions of the kernels.
"""
