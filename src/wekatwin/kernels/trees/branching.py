"""What the growers share: working space, a split's shares, and sending rows down its branches."""

from typing import NamedTuple

import numpy as np

from wekatwin.arrays import Codes, Floats
from wekatwin.kernels.arithmetic.numeric import add_up, is_nominal
from wekatwin.kernels.compiler.jit import allocating_helper, helper
from wekatwin.kernels.trees.tree import LABEL

LEFT, RIGHT = range(2)
#: A cut that has overflowed sends all rows one way. By this depth, nothing will put an end to that.
DEEPEST_OVERFLOW = 1000
#: One branch of a split: the test, the cut, the branch's number, and its share.
Way = tuple[int, float, int, float]


class Work(NamedTuple):
    """What scoring a column needs, besides the node's rows."""

    #: By row: its weight in the node at hand.
    weight_of: Floats
    #: A tally for each side of a moving cut, and two spare ones.
    moving: Floats
    #: By position in the node's sorted rows: a rough score for the cut that follows it.
    scores: Floats
    #: The node's rows whose value is missing.
    missing_rows: Codes
    #: `numeric.xlogx_table`.
    logs: Floats


@allocating_helper
def new_work(weights: Floats, tally_size: int, logs: Floats) -> Work:
    moving, scores = np.empty((4, tally_size), np.float64), np.empty(len(weights), np.float64)
    return Work(weights.copy(), moving, scores, np.empty(len(weights), np.uint32), logs)


@helper
def n_branches(n_labels: int) -> int:
    return n_labels if is_nominal(n_labels) else 2


@helper
def clear(table: Floats) -> None:
    for branch in range(table.shape[0]):
        for place in range(table.shape[1]):
            table[branch, place] = 0.0


@helper
def copy_tallies(source: Floats, target: Floats) -> None:
    """Fill `target` from the first rows of `source`."""
    for branch in range(target.shape[0]):
        for place in range(target.shape[1]):
            target[branch, place] = source[branch, place]


@helper
def cut_between(below: float, above: float) -> float:
    cut = (above + below) / 2
    return above if cut <= below else cut


@helper
def make_shares(weights: Floats, negligible: float) -> None:
    """Turn the branches' known weights into shares: equal ones, if their sum is negligible."""
    known = add_up(weights)
    for branch in range(len(weights)):
        weights[branch] = weights[branch] / known if known > negligible else 1.0 / len(weights)


@helper
def enter(rows: Codes, weights: Floats, weight_of: Floats) -> None:
    """Make a node's weights those that are looked up by row."""
    for position in range(len(rows)):
        weight_of[rows[position]] = weights[position]


@helper
def send(
    rows: Codes, weight_of: Floats, values: Floats, way: Way, kept: Codes, kept_weights: Floats
) -> int:
    """List the rows that take one branch, with their weights there. Return how many they are."""
    test, cut, branch, share = way
    # The known values that take it lie from `low` to just under `high`. Nothing here branches.
    if test == LABEL:
        low, high = float(branch), branch + 1.0
    else:
        low, high = (-np.inf, cut) if branch == LEFT else (cut, np.inf)
    count = 0
    for row in rows:
        value, place = values[row], np.uint64(count)
        is_missing = value != value
        kept[place], kept_weights[place] = row, (share if is_missing else 1.0) * weight_of[row]
        count += (low <= value) & (value < high) | is_missing & (share > 0)
    return count


@allocating_helper
def sent(rows: Codes, weight_of: Floats, values: Floats, way: Way) -> tuple[Codes, Floats]:
    """`send`, into new arrays."""
    kept, kept_weights = np.empty(len(rows), np.uint32), np.empty(len(rows), np.float64)
    count = send(rows, weight_of, values, way, kept, kept_weights)
    return kept[:count].copy(), kept_weights[:count].copy()  # a view would keep all of the room


@allocating_helper
def weights_of(rows: Codes, weight_of: Floats) -> Floats:
    weights = np.empty(len(rows), np.float64)
    for position in range(len(rows)):
        weights[position] = weight_of[rows[position]]
    return weights
