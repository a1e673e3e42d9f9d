"""Each column's weighted mean, variance and mode, with WEKA's order of operations."""

import numpy as np

from wekatwin.arrays import Flags, Floats, Ints
from wekatwin.kernels.arithmetic.numeric import TOLERANCE
from wekatwin.kernels.compiler.jit import kernel


@kernel
def means_and_variances(columns: Floats, weights: Floats, running: bool) -> tuple[Floats, Floats]:
    """`Instances.meanOrMode` and `variance`. A variance is 0 unless the weights exceed 1.

    With `running`, the variance comes from a running mean, and otherwise from the sum of squares.
    """
    means, variances = np.zeros(len(columns)), np.zeros(len(columns))
    for column in range(len(columns)):
        total = weight = squares = mean = spread = 0.0
        is_first = True
        for row in range(len(weights)):
            value = columns[column, row]
            if value != value:
                continue
            total += weights[row] * value
            squares += weights[row] * value * value
            weight += weights[row]
            if is_first or spread != spread:  # as it is if the first two rows weigh nothing
                mean, spread, is_first = value, 0.0, False
            else:
                step = weights[row] * (value - mean)
                mean += step / weight
                spread += step * (value - mean)
        if weight > 0:
            means[column] = total / weight
        if weight > 1:
            variances[column] = (spread if running else squares - total * total / weight) / (
                weight - 1
            )
    return means, variances


@kernel
def means_and_modes(columns: Floats, n_labels: Ints, weights: Floats, sparse: Flags) -> Floats:
    """What ReplaceMissingValues fills in. It starts from all the weight, and takes some away."""
    whole = 0.0
    for weight in weights:
        whole += weight
    fills = np.zeros(len(columns))
    for column in range(len(columns)):
        counts = np.zeros(max(n_labels[column], 1))
        counts[0], total = whole, 0.0
        for row in range(len(weights)):
            value, weight = columns[column, row], weights[row]
            if value != value:
                counts[0] -= weight
            elif n_labels[column] == 0:
                total += weight * value
            elif value != 0 or not sparse[row]:
                counts[int(value)] += weight
                counts[0] -= weight
        if n_labels[column]:
            for label in range(len(counts)):
                if counts[label] > counts[int(fills[column])]:
                    fills[column] = label
        elif counts[0] > TOLERANCE:
            fills[column] = total / counts[0]
    return fills
