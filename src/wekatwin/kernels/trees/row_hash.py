"""The hash of a printed row, without printing it. Each tree of a forest is seeded from one."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wekatwin.arrays import Codes, Floats, Ints
from wekatwin.kernels.arithmetic.numeric import is_nominal
from wekatwin.kernels.compiler.jit import as_int64, helper, kernel
from wekatwin.kernels.java_random import below

#: WEKA prints six decimals.
_ONE = 10**6
_COMMA, _MINUS, _POINT, _ZERO, _QUESTION_MARK = map(ord, ",-.0?")


class Labels(NamedTuple):
    #: By column, with the class in its place: the number of its labels.
    sizes: Ints
    #: All of them as they are printed, in UTF-16. Each lies between two of `bounds`.
    units: NDArray[np.uint16]
    bounds: Ints


@kernel
def of_drawn_row(
    state: Ints, rows: Codes, columns: Floats, classes: Floats, target: int, labels: Labels
) -> tuple[int, int, bool]:
    """Draw one of `rows`. Return it, and Java's hash of it as a dense row; and whether that hash
    holds, for which all its numbers must be short."""
    row, code, first_label = rows[below(state, len(rows))], as_int64(0), 0
    for column in range(len(labels.sizes)):
        value = classes[row] if column == target else columns[column - (column > target), row]
        if column > 0:
            code = _appended(code, as_int64(_COMMA))
        if value != value:
            code = _appended(code, as_int64(_QUESTION_MARK))
        elif is_nominal(labels.sizes[column]):
            label = first_label + int(value)
            for unit in labels.units[labels.bounds[label] : labels.bounds[label + 1]]:
                code = _appended(code, as_int64(unit))
        elif _is_short(value):
            code = _with_number(code, value)
        else:
            return row, 0, False
        first_label += labels.sizes[column]
    return row, code - (code >> 31 << 32), True


@helper
def _appended(code: int, unit: int) -> int:
    return (31 * code + unit) & 0xFFFFFFFF


@helper
def _is_short(value: float) -> bool:
    """Whether every release prints it in plain digits, with nothing to round."""
    if value == 0:
        return bool(np.float64(value).view(np.int64) == 0)  # and not -0
    return 1e-3 <= abs(value) < 1e6 and int(abs(value) * _ONE + 0.5) / _ONE == abs(value)


@helper
def _with_number(code: int, value: float) -> int:
    if value < 0:
        code = _appended(code, as_int64(_MINUS))
    rest, place = int(abs(value) * _ONE + 0.5), _ONE
    while 10 * place <= rest:
        place *= 10
    while rest or place >= _ONE:
        if place == _ONE // 10:
            code = _appended(code, as_int64(_POINT))
        code = _appended(code, _ZERO + rest // place)
        rest, place = rest % place, place // 10
    return code
