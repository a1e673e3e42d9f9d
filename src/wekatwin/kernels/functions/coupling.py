"""Probabilities for all classes, from those for each pair (Hastie and Tibshirani, 1998)."""

import numpy as np

from wekatwin.arrays import Floats
from wekatwin.kernels.arithmetic.numeric import add_up
from wekatwin.kernels.compiler.jit import helper, kernel


@kernel
def couple(chances: Floats, weights: Floats, n_classes: int) -> Floats:
    """Return rows × classes. `chances` is rows × pairs: the probability of each pair's first."""
    result = np.full((len(chances), n_classes), 1 / n_classes)
    observed, expected, implied = np.empty(n_classes), np.empty(n_classes), np.empty(len(weights))
    for row in range(len(chances)):
        shares, has_moved = result[row], True
        _tally(chances[row], weights, observed)
        while has_moved:
            _imply(shares, implied)
            _tally(implied, weights, expected)
            has_moved = False
            for label in range(n_classes):
                old = shares[label]
                if observed[label] == 0 or expected[label] == 0:
                    shares[label] = 0.0
                    has_moved |= old > 0
                else:
                    shares[label] *= observed[label] / expected[label]
                    has_moved |= abs(old - shares[label]) > 1e-3
            total = add_up(shares)
            for label in range(n_classes):
                shares[label] /= total
    return result


@helper
def _imply(shares: Floats, chances: Floats) -> None:
    pair = 0
    for first in range(len(shares)):
        for second in range(first + 1, len(shares)):
            chances[pair] = shares[first] / (shares[first] + shares[second])
            pair += 1


@helper
def _tally(chances: Floats, weights: Floats, wins: Floats) -> None:
    """Share each pair's weight out between its two classes."""
    for label in range(len(wins)):
        wins[label] = 0.0
    pair = 0
    for first in range(len(wins)):
        for second in range(first + 1, len(wins)):
            wins[first] += weights[pair] * chances[pair]
            wins[second] += weights[pair] * (1 - chances[pair])
            pair += 1
