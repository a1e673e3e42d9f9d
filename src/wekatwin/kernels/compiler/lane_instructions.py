"""LLVM's instructions for `functions.lanes`, which says what they do."""

# mypy: allow-untyped-calls

import operator
from collections.abc import Callable
from functools import partial
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable

_WIDTH = 8
_VECTOR = ir.VectorType(ir.DoubleType(), _WIDTH)


class _Lanes(types.Type):
    pass


_LANES = _Lanes("lanes")


def declare(load: Callable[..., Any], store: Callable[..., Any]) -> None:
    """Lanes can be added to lanes, and multiplied by a number on their right."""
    register_model(_Lanes)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))
    type_callable(load)(lambda context: lambda table, row, first: _LANES)
    type_callable(store)(lambda context: lambda table, row, first, lanes: types.none)
    lower_builtin(load, types.Array, types.int64, types.int64)(_load)
    lower_builtin(store, types.Array, types.int64, types.int64, _Lanes)(_store)
    for operation, other, name in (
        (operator.add, _Lanes, "fadd"),
        (operator.mul, types.float64, "fmul"),
    ):
        type_callable(operation)(lambda context: lambda left, _: _LANES if left == _LANES else None)
        lower_builtin(operation, _Lanes, other)(partial(_operate, name))


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    table = context.make_array(signature.args[0])(context, builder, arguments[0])
    first = cgutils.get_item_pointer(context, builder, signature.args[0], table, arguments[1:3])
    return builder.bitcast(first, _VECTOR.as_pointer())


def _load(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return builder.load(_address(context, builder, signature, arguments), align=8)


def _store(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    builder.store(arguments[3], _address(context, builder, signature, arguments), align=8)
    return context.get_dummy_value()


def _operate(instruction: str, context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    lanes, other = arguments
    if other.type != _VECTOR:
        one = builder.insert_element(ir.Constant(_VECTOR, None), other, ir.IntType(32)(0))
        zeros = ir.Constant(ir.VectorType(ir.IntType(32), _WIDTH), None)
        other = builder.shuffle_vector(one, one, zeros)
    return getattr(builder, instruction)(lanes, other)
