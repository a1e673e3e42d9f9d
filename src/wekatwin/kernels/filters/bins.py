"""Unsupervised discretisation: the cuts of one column, without a look at the class."""

import numpy as np

from wekatwin.arrays import Floats
from wekatwin.kernels.arithmetic.logarithm import ln
from wekatwin.kernels.arithmetic.numeric import positions
from wekatwin.kernels.arithmetic.sorting import new_sorter, sort_rows
from wekatwin.kernels.compiler.jit import kernel


@kernel
def likeliest_bin_count(values: Floats, weights: Floats, low: float, high: float, most: int) -> int:
    """Return the number of equal widths whose leave-one-out likelihood is greatest."""
    best, least_cost = 1, np.inf
    for count in range(1, most + 1):
        width, totals = (high - low) / count, np.zeros(count)
        for row in range(len(values)):
            for place in range(count):
                if values[row] <= low + (place + 1) * width:
                    totals[place] += weights[row]
                    break
        cost = 0.0
        for total in totals:
            cost = cost - total * ln((total - 1) / width) if total >= 2 else np.nan
        if cost < least_cost:
            best, least_cost = count, cost
    return best


@kernel
def equal_weight_cuts(values: Floats, weights: Floats, n_bins: int, bin_weight: float) -> Floats:
    """Cut into `n_bins` of equal weight or, if `bin_weight` is above 0, into bins of that."""
    rows = positions(len(values))
    rows = rows[: sort_rows(values, rows, new_sorter(len(values)))]
    remaining = 0.0
    for row in rows:
        remaining += weights[row]
    most, goal = n_bins - 1, remaining / n_bins
    if bin_weight > 0:
        most, goal = int(remaining / bin_weight), bin_weight
    cuts, n_cuts = np.empty(len(rows)), 0
    # The last gap at which the bin was still too light, and the bin's weight there.
    weight, noted_cut, noted_weight = 0.0, np.nan, 0.0
    for place in range(len(rows) - 1):
        weight += weights[rows[place]]
        remaining -= weights[rows[place]]
        below, above = values[rows[place]], values[rows[place + 1]]
        if below == above or n_cuts == most:
            continue
        here = (below + above) / 2
        if weight < goal:
            noted_cut, noted_weight = here, weight
            continue
        if noted_cut == noted_cut and goal - noted_weight < weight - goal:
            cuts[n_cuts] = noted_cut
            weight -= noted_weight
            noted_cut, noted_weight = here, weight
        else:
            cuts[n_cuts] = here
            weight, noted_cut = 0.0, np.nan
        n_cuts += 1
        goal = (remaining + weight) / (most + 1 - n_cuts)
    if n_cuts < most and noted_cut == noted_cut:
        cuts[n_cuts] = noted_cut
        n_cuts += 1
    return cuts[:n_cuts]
