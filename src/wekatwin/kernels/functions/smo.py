"""Sequential minimal optimisation (Platt, 1998), with the two thresholds of Keerthi et al. (2001).

A row has a sign y, a multiplier alpha between 0 and its bound, and an error. It is *up* if y·alpha
can grow, *low* if that can shrink, and *free* if it is both. The machine is trained once no up
row's error lies much below a low row's. Until then, each step moves the multipliers of two rows.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wekatwin.arrays import Codes, Floats
from wekatwin.kernels.arithmetic.numeric import LARGEST
from wekatwin.kernels.compiler.jit import as_int64, helper, kernel
from wekatwin.kernels.functions.gram import Gram, look_up
from wekatwin.kernels.functions.sparse_rows import add_row, dot_with_row

#: Where the search is. It is stuck if a step left no row to hold one of the thresholds.
OVER_ALL_ROWS, OVER_FREE_ROWS, TRAINED, STUCK = range(4)
_COUNTS = "stage next_row has_stepped steps up_row low_row n_free n_support"
_STATE = np.dtype([("up", "f8"), ("low", "f8"), *((name, "i8") for name in _COUNTS.split())])


class Search(NamedTuple):
    signs: Floats
    bounds: Floats
    tolerance: float
    epsilon: float
    #: Whether outputs come from `normal`, which is Σ y·alpha·row, and not from the kernel.
    is_linear: bool
    normal: Floats
    alphas: Floats
    #: Up to date for the free rows.
    errors: Floats
    #: Lists of rows, in the order in which they joined. WEKA goes through them from the end.
    free: Codes
    support: Codes
    #: Room for the two rows of a step.
    pair: Codes
    #: One record. `up` is the least error seen in an up row, and `low` the greatest in a low row.
    state: NDArray[Any]


def new_search(
    signs: Floats, bounds: Floats, tolerance: float, epsilon: float, is_linear: bool, width: int
) -> Search:
    """Both signs must occur."""
    n_rows, state = len(signs), np.zeros(1, _STATE)
    state["up"], state["up_row"] = -1, np.flatnonzero(signs > 0)[-1]
    state["low"], state["low_row"] = 1, np.flatnonzero(signs < 0)[-1]
    normal, alphas, errors = np.zeros(width), np.zeros(n_rows), -signs
    free, support, pair = (np.empty(length, np.uint32) for length in (n_rows, n_rows, 2))
    return Search(
        signs,
        bounds,
        tolerance,
        epsilon,
        is_linear,
        normal,
        alphas,
        errors,
        free,
        support,
        pair,
        state,
    )


@kernel
def advance(search: Search, gram: Gram, effort: int) -> bool:
    """Go on for about `effort` dot products. Return whether there is more to do."""
    state = search.state[0]
    effort += gram.dots.work[0]
    while state["stage"] < TRAINED and gram.dots.work[0] < effort:
        effort -= 1
        row = state["next_row"]
        state["next_row"] += 1
        if row == len(search.signs):
            if state["stage"] == OVER_ALL_ROWS:
                _begin(search, OVER_FREE_ROWS if state["has_stepped"] else TRAINED)
            else:
                _begin(search, OVER_FREE_ROWS if state["has_stepped"] else OVER_ALL_ROWS)
        elif state["stage"] == OVER_ALL_ROWS or _is_free(search, row):
            _examine(search, gram, row)
            is_close = state["up"] > state["low"] - 2 * search.tolerance
            if state["stage"] == OVER_FREE_ROWS and is_close:
                _begin(search, as_int64(OVER_ALL_ROWS))
    return bool(state["stage"] < TRAINED)


@helper
def _begin(search: Search, stage: int) -> None:
    state = search.state[0]
    state["stage"], state["next_row"], state["has_stepped"] = stage, 0, 0


@helper
def _is_free(search: Search, row: int) -> bool:
    return bool(0 < search.alphas[row] < search.bounds[row])


@helper
def _is_up(search: Search, row: int) -> bool:
    """For a row that is not free, and so is either up or low."""
    return bool((search.signs[row] > 0) == (search.alphas[row] == 0))


@helper
def _offer(search: Search, row: int) -> None:
    """Let a row that is not free take over its threshold."""
    state, error = search.state[0], search.errors[row]
    if _is_up(search, row):
        if error < state["up"]:
            state["up"], state["up_row"] = error, row
    elif error > state["low"]:
        state["low"], state["low_row"] = error, row


@helper
def _output(search: Search, gram: Gram, row: int) -> float:
    if search.is_linear:
        return dot_with_row(search.normal, gram.rows, row)
    support, total = search.support[: search.state[0]["n_support"]], 0.0
    look_up(gram, row, as_int64(-1), support)
    for place in range(len(support) - 1, -1, -1):
        other, value = support[np.uint64(place)], gram.values[0, np.uint64(place)]
        total += search.signs[other] * search.alphas[other] * value
    return total


@helper
def _examine(search: Search, gram: Gram, row: int) -> None:
    state, is_free = search.state[0], _is_free(search, row)
    if not is_free:
        search.errors[row] = _output(search, gram, row) - search.signs[row]
        _offer(search, row)
    below_low, above_up = state["low"] - search.errors[row], search.errors[row] - state["up"]
    is_up = below_low > above_up if is_free else _is_up(search, row)
    partner, gap = (state["low_row"], below_low) if is_up else (state["up_row"], above_up)
    if gap > 2 * search.tolerance and partner != row:
        _step(search, gram, partner, row)


@helper
def _step(search: Search, gram: Gram, i: int, j: int) -> None:
    signs, bounds, errors, state = search.signs, search.bounds, search.errors, search.state[0]
    old_i, old_j, sign = search.alphas[i], search.alphas[j], signs[i] * signs[j]
    if sign < 0:
        least, most = max(0.0, old_j - old_i), min(bounds[j], bounds[i] + old_j - old_i)
    else:
        least, most = max(0.0, old_i + old_j - bounds[i]), min(bounds[j], old_i + old_j)
    if least >= most:
        return

    search.pair[0], search.pair[1] = j, i
    look_up(gram, i, as_int64(-1), search.pair)
    k_ij, k_ii = gram.values[0, 0], gram.values[0, 1]
    look_up(gram, j, as_int64(-1), search.pair[:1])
    k_jj = gram.values[0, 0]
    curvature = 2 * k_ij - k_ii - k_jj
    if curvature < 0:
        new_j = min(max(old_j - signs[j] * (errors[i] - errors[j]) / curvature, least), most)
    else:
        new_j = _better_end(search, gram, i, j, (k_ii, k_ij, k_jj), (least, most))
    if abs(new_j - old_j) < search.epsilon * (new_j + old_j + search.epsilon):
        return

    new_i = min(max(old_i + sign * (old_j - new_j), 0.0), bounds[i])
    move_i, move_j = _move(search, gram, i, new_i), _move(search, gram, j, new_j)
    errors[i] += move_i * k_ii + move_j * k_ij
    errors[j] += move_i * k_ij + move_j * k_jj
    _update_free_rows(search, gram, i, move_i, j, move_j)
    for row in (i, j):
        if not _is_free(search, row):
            _offer(search, row)
    state["steps"] += 1
    state["has_stepped"] = 1
    if state["up_row"] < 0 or state["low_row"] < 0:
        state["stage"] = STUCK


@helper
def _better_end(
    search: Search,
    gram: Gram,
    i: int,
    j: int,
    values: tuple[float, float, float],
    ends: tuple[float, float],
) -> float:
    """Without curvature, j's alpha goes to the end that is clearly better, if one is."""
    k_ii, k_ij, k_jj = values
    y_i, y_j, old_i, old_j = search.signs[i], search.signs[j], search.alphas[i], search.alphas[j]
    rest_i = _output(search, gram, i) - y_i * old_i * k_ii - y_j * old_j * k_ij
    rest_j = _output(search, gram, j) - y_i * old_i * k_ij - y_j * old_j * k_jj
    at_least = at_most = 0.0
    for b in ends:
        a = old_i + y_i * y_j * old_j - y_i * y_j * b
        gain = a + b - 0.5 * k_ii * a * a - 0.5 * k_jj * b * b - y_i * y_j * k_ij * a * b
        at_least, at_most = at_most, gain - y_i * a * rest_i - y_j * b * rest_j
    if at_least > at_most + search.epsilon:
        return ends[0]
    return ends[1] if at_least < at_most - search.epsilon else old_j


@helper
def _move(search: Search, gram: Gram, row: int, alpha: float) -> float:
    """Give a row its new multiplier, and return the change in y·alpha."""
    state, old, was_free = search.state[0], search.alphas[row], _is_free(search, row)
    search.alphas[row] = alpha
    move = search.signs[row] * (alpha - old)
    if was_free != _is_free(search, row):
        state["n_free"] = _join_or_leave(search.free, state["n_free"], row, not was_free)
    if search.is_linear:
        add_row(search.normal, move, gram.rows, row)
    elif (old > 0) != (alpha > 0):
        state["n_support"] = _join_or_leave(search.support, state["n_support"], row, alpha > 0)
    return float(move)


@helper
def _join_or_leave(rows: Codes, length: int, row: int, joins: bool) -> int:
    """Return the list's new length."""
    if joins:
        rows[length] = row
        return length + 1
    found = length - 1
    while rows[found] != row:
        found -= 1
    later = rows[found:length]
    for place in range(len(later) - 1):
        later[place] = later[place + 1]
    return length - 1


@helper
def _update_free_rows(
    search: Search, gram: Gram, i: int, move_i: float, j: int, move_j: float
) -> None:
    """Bring the other free rows' errors up to date, and let the free rows hold the thresholds."""
    state, errors = search.state[0], search.errors
    free, up, up_row, low, low_row = search.free[: state["n_free"]], LARGEST, -1, -LARGEST, -1
    look_up(gram, i, j, free)
    for place in range(len(free) - 1, -1, -1):
        at = np.uint64(place)
        row, error = as_int64(free[at]), errors[free[at]]
        if row != i and row != j:
            error += move_i * gram.values[0, at] + move_j * gram.values[1, at]
            errors[free[at]] = error
        if error < up:
            up, up_row = error, row
        if error > low:
            low, low_row = error, row
    state["up"], state["up_row"], state["low"], state["low_row"] = up, up_row, low, low_row
