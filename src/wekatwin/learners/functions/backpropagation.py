"""Train a network's layers. A layer is (a bias, then a weight for each input) × units."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from wekatwin.arrays import Floats, Ints, sum_in_order
from wekatwin.kernels.functions.lanes import lane_table
from wekatwin.kernels.functions.network import Lessons, Network, answers, learn, small_weights
from wekatwin.progress import progress

#: Between two chances for Ctrl-C, so many weights are changed.
_SLICE_WORK = 2**26


class Outcome(NamedTuple):
    layers: tuple[Floats, ...]
    epochs: int


def first_layers(sizes: Sequence[int], state: Ints) -> list[Floats]:
    """Draw the weights in the order in which WEKA builds its network, from the outputs inwards.

    `sizes` has the number of inputs, and then each layer's number of units.
    """
    layers = [np.empty((inputs + 1, units)) for inputs, units in pairwise(sizes)]
    first, last = layers[0], layers[-1]
    if len(layers) == 1:
        parts = [first]
    else:
        parts = [last[0], first[0], *(layer.T for layer in layers[1:-1]), first[1:], last[1:]]
    for part in parts:
        part[:] = small_weights(state, part.size).reshape(part.shape)
    return layers


def network_of(layers: Sequence[Floats], class_scale: tuple[float, ...]) -> Network:
    """`class_scale` is a numeric class's radius and middle, and is empty for a nominal one."""
    firsts = np.cumsum([0, *map(len, layers), layers[-1].shape[1] + 1], dtype=np.int64)
    weights = lane_table(int(firsts[-2]), max(layer.shape[1] for layer in layers))
    network = Network(weights, firsts, bool(class_scale), *(class_scale or (1.0, 0.0)))
    for place, layer in zip(_layers_in(network), layers, strict=True):
        place[:] = layer
    return network


def _layers_in(network: Network) -> list[Floats]:
    firsts = network.firsts
    return [
        network.weights[first:end, : after - end - 1]
        for first, end, after in zip(firsts, firsts[1:], firsts[2:], strict=False)
    ]


def train(
    network: Network, lessons: Lessons, epochs: int, held_out: Lessons | None, patience: int
) -> Outcome | None:
    """Return the trained layers, or None if the errors overflow.

    With rows that are held out, these are the layers that did best on them.
    """
    changes, n_rows = lane_table(*network.weights.shape), len(lessons.inputs)
    turns = _SLICE_WORK // (network.weights.size + 256) + 1
    with progress("MultilayerPerceptron", "epoch", epochs) as reach:

        def run(first_epoch: int, end_epoch: int) -> bool:
            loss, end = 0.0, end_epoch * n_rows
            for start in range(first_epoch * n_rows, end, turns):
                stop = min(start + turns, end)
                loss = learn(network, changes, lessons, start, stop, loss)
                if not np.isfinite(loss):
                    return False
                reach(stop // n_rows)
            return True

        if held_out is None:
            return Outcome(_copied(network), epochs) if run(0, epochs) else None

        best = tuple(map(np.zeros_like, _copied(network)))
        least_loss, last_loss, setbacks = np.inf, np.inf, 0
        for epoch in range(max(epochs - 1, 1)):  # WEKA leaves out the last
            if not run(epoch, epoch + 1):
                return None
            loss = _loss(network, held_out)
            if not loss < last_loss:
                setbacks += 1
            elif loss < least_loss:
                best, least_loss, setbacks = _copied(network), loss, 0
            if setbacks > patience:
                break
            last_loss = loss
    return Outcome(best, epoch + 1)


def _copied(network: Network) -> tuple[Floats, ...]:
    return tuple(layer.copy() for layer in _layers_in(network))


def _loss(network: Network, lessons: Lessons) -> float:
    if network.radius == 0:
        return 0.0
    with np.errstate(all="ignore"):
        errors = (lessons.targets - answers(network, lessons.inputs)) / network.radius
        squares = (errors * errors).cumsum(axis=1)[:, -1]
        return sum_in_order(squares / errors.shape[1] * lessons.weights)
