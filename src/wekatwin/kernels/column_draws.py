"""The columns that each member of an ensemble is given."""

import numpy as np

from wekatwin.arrays import Ints
from wekatwin.kernels.arithmetic.numeric import positions
from wekatwin.kernels.compiler.jit import kernel
from wekatwin.kernels.java_random import below, int32, shuffle


@kernel
def draw_subspaces(
    state: Ints, n_members: int, n_columns: int, size: int, with_seeds: bool
) -> tuple[Ints, Ints]:
    """Return members × columns, and each member's seed, which is drawn before its columns."""
    subspaces, seeds = np.empty((n_members, size), np.int64), np.zeros(n_members, np.int64)
    order = positions(n_columns)  # not reset between members
    for member in range(n_members):
        if with_seeds:
            seeds[member] = int32(state)
        shuffle(state, order)
        for place in range(size):
            subspaces[member, place] = order[place]
    return subspaces, seeds


@kernel
def draw_groups(
    state: Ints, n_columns: int, low: int, high: int, counts_groups: bool
) -> tuple[Ints, Ints]:
    """Return one member's columns, group after group, and where each group starts.

    `low` and `high` bound a group's size or, if `counts_groups`, the number of groups. With more
    groups than columns, the last ones are empty.
    """
    order = positions(n_columns)
    shuffle(state, order)
    bounds, count = np.zeros(n_columns + high + 1, np.int64), 0
    if counts_groups:
        count = low + below(state, high - low + 1)
        for group in range(count):
            bounds[group + 1] = bounds[group] + n_columns // count + (group < n_columns % count)
    else:
        of_size, total = np.zeros(high + 1, np.int64), 0
        while total < n_columns:
            size = low + below(state, high - low + 1)
            of_size[size] += 1
            total += size
        for size in range(low, high + 1):  # the smallest groups come first
            for _ in range(of_size[size]):
                bounds[count + 1] = bounds[count] + size
                count += 1
    columns = np.empty(bounds[count], np.int64)
    for place in range(len(columns)):  # repeats fill up the last group
        columns[place] = order[place if place < n_columns else below(state, n_columns)]
    return columns, bounds[: count + 1]
