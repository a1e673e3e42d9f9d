"""CFS's merit (Hall 1999) of a subset of columns, and of all that differ from it by one."""

import numpy as np
from numpy.typing import NDArray

from wekatwin.arrays import Floats, Ints
from wekatwin.kernels.compiler.jit import helper, kernel_with_work


@kernel_with_work(lambda members, correlations, *_: len(members) * correlations.size)
def merit_terms(
    members: Ints, correlations: NDArray[np.float32], with_class: Floats, spreads: Floats
) -> tuple[Floats, Floats]:
    """Return the merit's numerator, and the square of its denominator.

    Entry i of each is for the subset with column i added or removed, and the last for the subset as
    it is. `correlations` is ascending `members` × all columns. The sums have most terms in common,
    so they are made side by side, but each in WEKA's order.
    """
    n_columns = len(spreads)
    relevance, redundancy = np.zeros(n_columns + 1), np.zeros(n_columns + 1)
    n_earlier = 0  # members before the column in hand
    for column in range(n_columns):
        spread = spreads[column]
        if n_earlier == len(members) or members[n_earlier] != column:
            relevance[column] += spread * with_class[column]
            total = redundancy[column] + spread * spread
            for number in range(n_earlier):
                total += 2.0 * spread * spreads[members[number]] * correlations[number, column]
            redundancy[column] = total
            continue
        _add_to_others(relevance, column, spread * with_class[column])
        without, number = redundancy[column], 0
        _add_to_others(redundancy, column, spread * spread)
        for earlier in range(column):
            term = 2.0 * spread * spreads[earlier] * correlations[n_earlier, earlier]
            if members[number] == earlier:
                _add_to_others(redundancy, earlier, term)
                number += 1
            else:
                redundancy[earlier] += term
        redundancy[column] = without
        n_earlier += 1
    return relevance, redundancy


@helper
def _add_to_others(sums: Floats, spared: int, term: float) -> None:
    before = sums[spared]
    for at in range(len(sums)):
        sums[at] += term
    sums[spared] = before
