"""What IBk's neighbours predict."""

import math
from typing import NamedTuple

import numpy as np

from wekatwin.arrays import Codes, Floats
from wekatwin.errors import DataError
from wekatwin.kernels.arithmetic.numeric import TOLERANCE
from wekatwin.kernels.compiler.jit import helper

EQUAL, INVERSE, SIMILARITY = range(3)
NEGATIVE_VOTE = (
    'IBk -F (weights="similarity") gives a neighbour the vote 1 - distance, and here a distance '
    "exceeds 1, as a Manhattan distance can. WEKA breaks down there: it counts the negative vote. "
    'Use -I (weights="inverse").'
)


class Voting(NamedTuple):
    k: int
    weighting: int
    #: 0 for a numeric class.
    n_classes: int
    #: Keep the ranges as each test row has widened them.
    cumulative: bool
    moves_both_ends: bool
    manhattan: bool
    #: For a numeric class, the answer if the votes weigh nothing. WEKA's is 0.
    without_votes: float = 0.0


@helper
def mean_length(distance: float, n_columns: int, manhattan: bool) -> float:
    """The length by which a vote is weighed. A Euclidean `distance` is still squared."""
    length = distance if manhattan else math.sqrt(distance)
    return math.sqrt(np.float64(length * length) / n_columns)


@helper
def vote(
    rows: Codes,
    near: Codes,
    distances: Floats,
    y: Floats,
    weights: Floats,
    n_columns: int,
    voting: Voting,
    votes: Floats,
) -> None:
    """`near` holds the neighbours' places in `rows` and in `distances`."""
    for label in range(len(votes)):
        votes[label] = 1.0 / len(y) if voting.n_classes else 0.0
    total = voting.n_classes / len(y)
    for place in near:
        row = rows[place]
        weight = weights[row]
        if voting.weighting != EQUAL:
            length = mean_length(distances[place], n_columns, voting.manhattan)
            weight *= 1.0 / (length + 0.001) if voting.weighting == INVERSE else 1.0 - length
            if weight < -TOLERANCE * weights[row]:
                raise DataError(NEGATIVE_VOTE)
        if voting.n_classes:
            votes[int(y[row])] += weight
        else:
            votes[0] += y[row] * weight
        total += weight
    if total > 0:
        for label in range(len(votes)):
            votes[label] /= total
    elif not voting.n_classes:
        votes[0] = voting.without_votes
