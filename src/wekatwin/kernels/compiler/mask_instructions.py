"""LLVM's instructions for the functions of `arithmetic.masks`, which says what they do."""

# mypy: allow-untyped-calls

from collections.abc import Callable
from functools import partial, wraps
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import lower_builtin, type_callable

_BITS = 64
_MASK = ir.IntType(_BITS)


def _compare(test: str, context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    (array_type, _, limit_type), (array, start, limit) = signature.args, arguments
    limit = context.cast(builder, limit, limit_type, array_type.dtype)
    vector = ir.VectorType(limit.type, _BITS)
    first = builder.gep(context.make_array(array_type)(context, builder, array).data, [start])
    block = builder.load(builder.bitcast(first, vector.as_pointer()), align=1)
    zeros = ir.Constant(ir.VectorType(ir.IntType(32), _BITS), None)
    one = builder.insert_element(ir.Constant(vector, None), limit, ir.IntType(32)(0))
    limits = builder.shuffle_vector(one, one, zeros)
    is_float = isinstance(array_type.dtype, types.Float)
    compare: Callable[..., Any] = builder.fcmp_unordered if is_float else builder.icmp_signed
    return builder.bitcast(compare(test, block, limits), _MASK)


def _first_bit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return builder.cttz(arguments[0], ir.IntType(1)(True))


def _last_bit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return builder.xor(builder.ctlz(arguments[0], ir.IntType(1)(True)), _MASK(_BITS - 1))


def declare(at_most: Any, at_least: Any, first_of: Any, last_of: Any) -> None:
    """Make each call of these functions in a kernel become instructions."""
    _compile_as(at_most, partial(_compare, "<="), types.Array, types.int64, types.Number)
    _compile_as(at_least, partial(_compare, ">="), types.Array, types.int64, types.Number)
    _compile_as(first_of, _first_bit, types.int64)
    _compile_as(last_of, _last_bit, types.int64)


def _compile_as(function: Callable[..., int], write: Callable[..., Any], *takes: Any) -> None:
    type_callable(function)(lambda context: wraps(function)(lambda *arguments: types.int64))
    lower_builtin(function, *takes)(write)
