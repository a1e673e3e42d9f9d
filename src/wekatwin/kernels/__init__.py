"""The compiled loops: arrays in, arrays out.

Each subfolder holds one family of learners, but for two that all share: `compiler` makes machine
code, and `arithmetic` is WEKA's arithmetic. The files here are WEKA's random choices, and the sums
of boosting.

Writing a kernel
----------------
- Mark a function that Python calls `@kernel`, and pass its arguments by position. Mark one that
  only kernels call `@helper`; if it makes an array, `@allocating_helper`; and if it returns part of
  one, `@inlined_helper`. The decorators are in `compiler.jit`. Do not import Numba.
- A kernel takes arrays, numbers, None and tuples of those, and has no default arguments.
- A kernel may take a named tuple, but must not return one, even inside a tuple: with Ctrl-C
  pending, Numba crashes as it builds it. Return `record[:]`, and rebuild the record in a plain
  function, as `j48.prune.prune` does.
- Ctrl-C needs nothing more if the work is in step with the largest array argument (arrays inside
  tuples do not count): `interrupts` runs large calls on another thread. If the work can be far
  more, say how much with `@kernel_with_work`. An interrupted call runs on to its end, so one that
  can take minutes is made in slices, as in `neighbours.ibk.predict`, and none may write to an
  array that outlives the fit.
- The order of floating-point operations is behaviour. Write sums as loops, and use no `prange`,
  BLAS or `fastmath`. Where gains are compared exactly, use `numeric.xlogx` or `logarithm.ln`.
- Do not recurse, which Numba cannot cache safely. Do not call a kernel while its module is being
  imported: the compiler's thread would wait for that import.
- Each new type or layout of an argument compiles the function again. Normalise arrays in Python,
  and pass a whole-number literal as `as_int64(0)`.
- `doctor --compile` finds a new kernel by running each scheme with its options' `examples`.
- `x != x` tests for a missing value. An unsigned index skips the test for a negative one.
- Indices are not checked, so run the tests with `NUMBA_DISABLE_JIT=1` too.
"""
