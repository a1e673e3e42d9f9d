"""The eigenvectors of WEKA 3.8 and 3.9, bit for bit, without Java.

WEKA takes them from `dsyevr` in F2J, a Java build of LAPACK 3.1.1, and no other solver gives the
same bits. python-weka-wrapper3 installs that very library as a jar. This package compiles its
bytecode to machine code on first use, with llvmlite. It holds no LAPACK code, and is no general
Java machine. In the order of the work:

    jar         finds the library and checks it
    class_file  reads a class
    bytecode    splits a method into instructions
    translate   turns methods into LLVM's language, to which `support.ll` adds what they call
    solver      has that compiled and kept, as a kernel is, and calls it

LAPACK is by the Universities of Tennessee, of California at Berkeley and of Colorado at Denver,
and NAG. F2J is by the University of Tennessee's Innovative Computing Laboratory. Both have a BSD
licence.
"""

from wekatwin.lapack.solver import eigenpairs

__all__ = ["eigenpairs"]
