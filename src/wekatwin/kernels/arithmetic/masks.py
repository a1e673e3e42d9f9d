"""Compare a block of numbers with one limit at once, and visit those that pass.

A mask has a bit for each of BLOCK numbers, with the first number's lowest. LLVM turns the
comparison into the processor's vector instructions. A plain loop would either branch on each
number, and be mispredicted, or store something for each.

The array must be contiguous, and hold the whole block. NaN passes. Each function's body says what
it does, and runs with NUMBA_DISABLE_JIT.
"""

# mypy: allow-untyped-calls

from collections.abc import Callable
from functools import partial, wraps
from typing import Any, TypeVar

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import lower_builtin, type_callable
from numpy.typing import NDArray

Function = TypeVar("Function", bound=Callable[..., int])
BLOCK = 64
_MASK = ir.IntType(BLOCK)


def _compiled_as(write: Callable[..., Any], *takes: Any) -> Callable[[Function], Function]:
    """In a kernel, a call of the function becomes the LLVM instructions that `write` writes."""

    def register(function: Function) -> Function:
        type_callable(function)(lambda context: wraps(function)(lambda *arguments: types.int64))
        lower_builtin(function, *takes)(write)
        return function

    return register


def _compare(test: str, context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    (array_type, _, limit_type), (array, start, limit) = signature.args, arguments
    limit = context.cast(builder, limit, limit_type, array_type.dtype)
    vector = ir.VectorType(limit.type, BLOCK)
    first = builder.gep(context.make_array(array_type)(context, builder, array).data, [start])
    block = builder.load(builder.bitcast(first, vector.as_pointer()), align=1)
    zeros = ir.Constant(ir.VectorType(ir.IntType(32), BLOCK), None)
    one = builder.insert_element(ir.Constant(vector, None), limit, ir.IntType(32)(0))
    limits = builder.shuffle_vector(one, one, zeros)
    is_float = isinstance(array_type.dtype, types.Float)
    compare: Callable[..., Any] = builder.fcmp_unordered if is_float else builder.icmp_signed
    return builder.bitcast(compare(test, block, limits), _MASK)


def _first_bit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return builder.cttz(arguments[0], ir.IntType(1)(True))


def _last_bit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return builder.xor(builder.ctlz(arguments[0], ir.IntType(1)(True)), _MASK(BLOCK - 1))


def _packed(flags: NDArray[np.bool_]) -> int:
    return int.from_bytes(np.packbits(flags.reshape(BLOCK), bitorder="little").tobytes(), "little")


@_compiled_as(partial(_compare, "<="), types.Array, types.int64, types.Number)
def at_most(numbers: NDArray[Any], start: int, limit: Any) -> int:
    return _packed(~(numbers[start : start + BLOCK] > limit))


@_compiled_as(partial(_compare, ">="), types.Array, types.int64, types.Number)
def at_least(numbers: NDArray[Any], start: int, limit: Any) -> int:
    return _packed(~(numbers[start : start + BLOCK] < limit))


@_compiled_as(_first_bit, types.int64)
def first_of(mask: int) -> int:
    """Return the place of the lowest bit. There must be one."""
    return (mask & -mask).bit_length() - 1


@_compiled_as(_last_bit, types.int64)
def last_of(mask: int) -> int:
    """Return the place of the highest bit. There must be one."""
    return mask.bit_length() - 1
