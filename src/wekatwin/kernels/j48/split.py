"""What each column offers a J48 node, and which offer wins.

These scores feed only comparisons with a tolerance of 1e-6, so unlike the weights that a tree
stores, they need not be added up in WEKA's order.
"""

import math
from typing import NamedTuple

import numpy as np

from wekatwin.arrays import Codes, Floats, Ints
from wekatwin.kernels.arithmetic.numeric import (
    LN2,
    TOLERANCE,
    exceeds,
    is_nominal,
    is_zero,
    reaches,
)
from wekatwin.kernels.compiler.jit import helper
from wekatwin.kernels.j48.mutable_tree import Records, Settings

#: Values closer than this cannot be parted.
LEAST_GAP = 1e-5

OFFER = np.dtype(
    [
        ("valid", np.int64),
        ("gain", np.float64),
        ("ratio", np.float64),
        ("cut", np.float64),  # numeric: the threshold; two-way nominal: the label
        ("known", np.float64),  # the weight of the rows that have a value
        ("left", np.float64),  # two-way splits: the weights of the branches
        ("right", np.float64),
    ]
)


class Cut(NamedTuple):
    n_left: int  # 0 if there is no cut
    left_weight: float
    gain: float
    n_candidates: int


@helper
def _xlogx(x: float, table: Floats) -> float:
    """`numeric.xlogx` with the C library's logarithm: quicker, and good enough for a tolerance."""
    whole = int(x)
    if whole == x and 0 <= whole < len(table):
        return table[whole]
    return x * math.log(x) if x >= TOLERANCE else 0.0


@helper
def impurity(class_weights: Floats, total: float, table: Floats) -> float:
    """Entropy in nats, times the weight."""
    result = _xlogx(total, table)
    for weight in class_weights:
        result -= _xlogx(weight, table)
    return result


@helper
def _impurity_after(
    left: Floats, class_weights: Floats, left_total: float, known: float, table: Floats
) -> float:
    result = _xlogx(left_total, table) + _xlogx(known - left_total, table)
    for label in range(len(left)):
        result -= _xlogx(left[label], table) + _xlogx(class_weights[label] - left[label], table)
    return result


@helper
def gain_of(drop: float, known: float, total: float) -> float:
    """Turn a drop in impurity among the known rows into WEKA's information gain."""
    bits = known / total * drop / LN2
    return 0.0 if is_zero(bits) else bits / known


@helper
def gain_ratio(
    gain: float, branch_terms: float, known: float, total: float, table: Floats
) -> float:
    spread = (_xlogx(total, table) - branch_terms - _xlogx(total - known, table)) / LN2
    return 0.0 if is_zero(spread) else gain / (spread / total)


@helper
def offer_labels(
    offer: Records,
    counts: Floats,
    branches: Floats,
    class_weights: Floats,
    total: float,
    settings: Settings,
    table: Floats,
) -> None:
    """Score a nominal column from its labels × classes `counts` and their margins."""
    known = float(offer["known"])
    offer["valid"], offer["gain"], offer["ratio"] = False, 0.0, 0.0
    heavy = 0
    for weight in branches:
        heavy += reaches(weight, settings.min_weight)
    if heavy < (1 if settings.binary else 2):
        return
    before = impurity(class_weights, known, table)

    if not settings.binary:
        after = terms = 0.0
        for branch in range(len(branches)):
            own = _xlogx(branches[branch], table)
            terms += own
            for weight in counts[branch]:
                own -= _xlogx(weight, table)
            after += own
        gain = gain_of(before - after, known, total)
        offer["valid"], offer["gain"] = True, gain
        offer["ratio"] = gain_ratio(gain, terms, known, total, table)
        return

    for branch in range(len(branches)):
        left, right = branches[branch], known - branches[branch]
        if reaches(min(left, right), settings.min_weight):
            offer["valid"] = True
            after = _impurity_after(counts[branch], class_weights, left, known, table)
            gain = gain_of(before - after, known, total)
            terms = _xlogx(left, table) + _xlogx(right, table)
            ratio = gain_ratio(gain, terms, known, total, table)
            if branch == 0 or exceeds(ratio, float(offer["ratio"])):
                offer["gain"], offer["ratio"], offer["cut"] = gain, ratio, branch


@helper
def least_side(known: float, n_classes: int, min_weight: float) -> float:
    """The weight that each side of a numeric cut needs."""
    least = 0.1 * known / n_classes
    if reaches(min_weight, least):
        return min_weight
    return 25.0 if exceeds(least, 25.0) else least


@helper
def best_cut(
    values: Floats,
    labels: Codes,
    weights: Floats,
    class_weights: Floats,
    known: float,
    total: float,
    least: float,
    scratch: Floats,
    table: Floats,
) -> Cut:
    """Scan rows sorted by value. `scratch` is 2 × classes."""
    left, inverse = scratch[0], scratch[1]
    for label in range(len(left)):
        left[label] = 0.0
        inverse[label] = 1.0 / class_weights[label] if class_weights[label] > 0 else 0.0
    before = impurity(class_weights, known, table)
    n_left, best_weight, best_gain, n_candidates = 0, 0.0, 0.0, 0
    left_total = needed = 0.0
    for position in range(len(values) - 1):
        left[labels[position]] += weights[position]
        left_total += weights[position]
        right_total = known - left_total
        parted = values[position] + LEAST_GAP < values[position + 1]
        if not (parted and reaches(min(left_total, right_total), least)):
            continue
        n_candidates += 1

        # The drop in impurity is at most Pearson's chi-squared, which needs no logarithm.
        squares = 0.0
        for label in range(len(left)):
            excess = left[label] * known - class_weights[label] * left_total
            squares += excess * excess * inverse[label]
        if squares < needed * left_total * right_total:
            continue

        drop = before - _impurity_after(left, class_weights, left_total, known, table)
        if drop >= needed:
            gain = gain_of(drop, known, total)
            if exceeds(gain, best_gain):
                n_left, best_weight, best_gain, needed = position + 1, left_total, gain, drop
    return Cut(n_left, best_weight, best_gain, n_candidates)


@helper
def offer_cut(
    offer: Records, values: Floats, found: Cut, total: float, settings: Settings, table: Floats
) -> None:
    """Score a numeric column from what a scan of its sorted `values` has `found`."""
    n_left, left, gain, n_candidates = found
    offer["valid"] = False
    if n_left == 0:
        return
    if settings.penalise_cuts:
        gain -= math.log(n_candidates) / LN2 / total
    if gain < TOLERANCE:
        return
    known = float(offer["known"])
    below, above = values[n_left - 1], values[n_left]
    middle = (below + above) / 2
    offer["valid"], offer["gain"], offer["cut"] = True, gain, below if middle == above else middle
    offer["left"], offer["right"] = left, known - left
    terms = _xlogx(left, table) + _xlogx(known - left, table)
    offer["ratio"] = gain_ratio(gain, terms, known, total, table)


@helper
def _is_averaged(size: int, n_rows: int) -> bool:
    return (not is_nominal(size)) | exceeds(0.3 * n_rows, float(size))


@helper
def winning_column(offers: Records, n_labels: Ints, n_rows: int) -> int:
    """Return the column with the best ratio among those of about average gain or more, or -1.

    Columns with many labels for the tree's `n_rows` are left out of the average, unless all are so.
    """
    all_many = True
    for size in n_labels:
        if _is_averaged(size, n_rows):
            all_many = False
            break
    gains, count = 0.0, 0
    for column in range(len(offers)):
        counts = offers[column]["valid"] != 0
        counts &= all_many | _is_averaged(n_labels[column], n_rows)  # no branch to mispredict
        gains += offers[column]["gain"] if counts else 0.0
        count += counts
    if count == 0:
        return -1
    winner, best, floor = -1, 0.0, gains / count - 1e-3
    for column in range(len(offers)):
        offer = offers[column]
        if (offer["valid"] != 0) & (offer["gain"] >= floor) & exceeds(offer["ratio"], best):
            winner, best = column, offer["ratio"]
    return winner
