"""NaiveBayesMultinomial: each column is a word, and a value says how often a row has it."""

import numpy as np

from wekatwin.arrays import Floats, Ints
from wekatwin.kernels.arithmetic.exponential import exp
from wekatwin.kernels.arithmetic.logarithm import ln
from wekatwin.kernels.compiler.jit import kernel


@kernel
def count(
    columns: Floats, y: Ints, weights: Floats, by_class: Floats, by_word: Floats, lengths: Floats
) -> bool:
    """Add the rows that have a class to the classes' weights, their words, and their words' total.

    Return False if a value is missing, or is negative in such a row.
    """
    totals, are_whole = lengths.copy(), True
    for column in range(len(columns)):
        for row in range(len(y)):
            amount = columns[column, row] * weights[row]
            if amount != amount or (amount < 0 and y[row] >= 0):
                return False
            if amount != 0 and y[row] >= 0:
                by_word[np.uint64(y[row]), column] += amount
                totals[np.uint64(y[row])] += amount
                are_whole &= amount == np.floor(amount)
    # WEKA adds the total up row by row. That is slow here, and whole numbers need no order.
    any_order = are_whole and totals.max() < 2**53
    for row in range(len(y)):
        if y[row] >= 0:
            by_class[y[row]] += weights[row]
            total = totals[y[row]] if any_order else lengths[y[row]]
            for column in range(0 if any_order else len(columns)):
                total += columns[column, row] * weights[row]
            lengths[y[row]] = total
    return True


@kernel
def log_ratios(above: Floats, below: Floats) -> Floats:
    """Return ln `above` − ln `below`, where `below` has a number for each row of `above`."""
    logs = np.empty(above.shape)
    for row in range(len(above)):
        subtracted = ln(below[row])
        for column in range(above.shape[1]):
            logs[row, column] = ln(above[row, column]) - subtracted
    return logs


@kernel
def log_likelihoods(columns: Floats, word_logs: Floats, starts: Floats) -> Floats:
    """Return classes × rows: each class's start, plus each value times its word's logarithm."""
    sums = np.empty((len(starts), columns.shape[1]))
    for label in range(len(starts)):
        for row in range(columns.shape[1]):
            sums[label, row] = starts[label]
    for column in range(len(columns)):
        for label in range(len(starts)):
            factor = word_logs[label, column]
            for row in range(columns.shape[1]):
                sums[label, row] += columns[column, row] * factor
    return sums


@kernel
def posteriors(logs: Floats, prior: Floats) -> Floats:
    """From classes × rows of log-likelihoods to rows × classes of probabilities."""
    proba = np.empty((logs.shape[1], len(prior)))
    for row in range(len(proba)):
        largest, total = logs[0, row], 0.0
        for label in range(len(prior)):
            largest = max(largest, logs[label, row])
        for label in range(len(prior)):
            proba[row, label] = exp(logs[label, row] - largest) * prior[label]
            total += proba[row, label]
        for label in range(len(prior)):
            proba[row, label] /= total
    return proba
