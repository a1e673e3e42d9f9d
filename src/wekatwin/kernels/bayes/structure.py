"""Choosing a Bayesian network's parents. `network` says how variables and tables are laid out.

Scores that are equal on paper are compared exactly, so each is one running sum in WEKA's order,
which goes through the empty lines of a table too.
"""

from functools import lru_cache

import numpy as np

from wekatwin.arrays import Codes, Floats, Ints
from wekatwin.kernels.arithmetic.gamma import ln_gamma
from wekatwin.kernels.arithmetic.logarithm import ln
from wekatwin.kernels.bayes.network import BAYES, BDEU, penalty
from wekatwin.kernels.compiler.jit import helper, kernel, kernel_with_work

#: As a candidate: the table as it is.
NO_PARENT = -1


def gammas_of_halves(largest: int) -> Floats:
    """Return ln Γ(k/2) for each k from 1 to at least `largest`, at place k."""
    return _shared_table(1 << max(largest.bit_length(), 12))


@kernel
def _tabulate(size: int) -> Floats:
    table = np.zeros(size)
    for twice in range(1, size):
        table[twice] = ln_gamma(twice / 2)
    return table


_shared_table = lru_cache(maxsize=4)(_tabulate)


def _work(codes: Codes, sizes: Ints, family: Ints, n_cells: int, tried: Ints, *_: object) -> int:
    return len(tried) * (codes.shape[1] + n_cells)


@kernel_with_work(_work)
def scores_with_each(
    codes: Codes, sizes: Ints, family: Ints, n_cells: int, tried: Ints, score: int, halves: Floats
) -> Floats:
    """Return a variable's score with each of `tried` as one more parent.

    `family` has its parents so far and then itself, and their table has `n_cells`.
    """
    cells = np.zeros(codes.shape[1], np.int64)
    for variable in family:
        for row in range(len(cells)):
            cells[row] = cells[row] * sizes[variable] + codes[variable, row]
    scores, size = np.empty(len(tried)), sizes[family[-1]]
    for number, parent in enumerate(tried):
        # The new parent comes first here, which spares the rows a division. `_score` reorders.
        counts = np.zeros((1 if parent == NO_PARENT else sizes[parent], n_cells), np.uint32)
        for row in range(len(cells)):
            label = np.uint32(0) if parent == NO_PARENT else codes[parent, row]
            counts[label, np.uint64(cells[row])] += 1
        cost = penalty(score, counts.size // size, size, len(cells))
        scores[number] = _score(counts, size, score, halves) - cost
    return scores


@helper
def _score(counts: Codes, size: int, score: int, halves: Floats) -> float:
    height, running = counts.size // size, 0.0
    alpha = 1.0 / (size * height)
    of_alpha, of_line = (ln_gamma(alpha), ln_gamma(1.0 / height)) if score == BDEU else (0.0, 0.0)
    for first in range(0, counts.shape[1], size):
        for label in range(len(counts)):
            n_rows, smoothed = 0, 0.0
            for cell in range(first, first + size):
                n_rows += int(counts[label, cell])
            for cell in range(first, first + size):
                count = int(counts[label, cell])
                if score == BAYES:
                    running += halves[2 * count + 1]
                elif score == BDEU:
                    running += ln_gamma(alpha + count) if count else of_alpha
                    smoothed += alpha + count
                elif count:
                    running += count * ln(count / n_rows)
            if score == BAYES:
                running = running - halves[2 * n_rows + size] - size * halves[1] + halves[size]
            elif score == BDEU:
                running = running - ln_gamma(smoothed) - size * of_alpha + of_line
    return running


@kernel
def spanning_tree(gains: Floats, first: int) -> Ints:
    """Prim's method. Return pairs, each as its place in `gains.ravel()`, starting with `first`.

    Each further pair has the largest gain of those with one end in the tree; the first, if tied.
    """
    n, flat = len(gains), gains.ravel()
    pairs, is_linked = np.empty(n - 1, np.int64), np.zeros(n, np.bool_)
    best_link, chosen = np.full(n, -1, np.int64), first
    for number in range(n - 1):
        pairs[number] = chosen
        for end in (chosen // n, chosen % n):
            if not is_linked[end]:
                is_linked[end] = True
                for other in range(n):
                    link = _better(flat, end * n + other, other * n + end)
                    best_link[other] = _better(flat, link, best_link[other])
        chosen = -1
        for other in range(n):
            if not is_linked[other]:
                chosen = _better(flat, best_link[other], chosen)
    return pairs


@helper
def _better(gains: Floats, pair: int, other: int) -> int:
    """`other` is -1 if there is none yet."""
    if other < 0 or gains[pair] > gains[other]:
        return pair
    return min(pair, other) if gains[pair] == gains[other] else other
