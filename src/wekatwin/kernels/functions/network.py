"""Back-propagation with momentum, one row at a time (Rumelhart, Hinton and Williams, 1986).

One table holds all the weights. Its rows are the nodes that send: for each layer, first a node
whose value is always 1, for the biases, and then the layer's inputs. Its columns are the units
that receive, so that a layer's sums grow side by side.

Reading the table is most of the work. So the changes that a row calls for wait for the next row,
and are made in the same pass as that row's sums.
"""

from typing import NamedTuple

import numpy as np

from wekatwin.arrays import Floats, Ints
from wekatwin.kernels.arithmetic.exponential import exp
from wekatwin.kernels.compiler.jit import allocating_helper, helper, kernel, kernel_with_work
from wekatwin.kernels.functions.lanes import WIDTH, load, store
from wekatwin.kernels.java_random import uniform


class Network(NamedTuple):
    #: A `lane_table` of nodes × units.
    weights: Floats
    #: Layer n's nodes are from `firsts[n]` to `firsts[n + 1]`. The outputs count as a last layer.
    firsts: Ints
    #: With a numeric class, the output is its sum, times the radius, plus the middle.
    is_regression: bool
    radius: float
    middle: float


class Lessons(NamedTuple):
    #: Rows × inputs.
    inputs: Floats
    #: Rows × outputs.
    targets: Floats
    weights: Floats
    rate: float
    momentum: float
    decays: bool


class _Signals(NamedTuple):
    #: 2 × nodes. Rows take the two sides in turn, so the other has the values of the row before.
    values: Floats
    #: Layers × units. A step is the rate times a unit's δ.
    sums: Floats
    deltas: Floats
    steps: Floats


@kernel
def small_weights(state: Ints, n: int) -> Floats:
    weights = np.empty(n)
    for place in range(n):
        weights[place] = uniform(state) * 0.1 - 0.05
    return weights


@kernel_with_work(lambda network, inputs: len(inputs) * network.weights.size // 64)
def answers(network: Network, inputs: Floats) -> Floats:
    """Return rows × outputs."""
    signals, first = _new_signals(network), network.firsts[-2] + 1
    outputs = np.empty((len(inputs), network.firsts[-1] - first))
    for row in range(len(inputs)):
        _forward(network, signals, row & 1, inputs[row], network.weights, 0.0, False)
        for unit in range(outputs.shape[1]):
            outputs[row, unit] = signals.values[row & 1, first + unit]
    return outputs


@kernel_with_work(lambda *_: 0)  # it is called in slices
def learn(
    network: Network, changes: Floats, lessons: Lessons, start: int, stop: int, loss: float
) -> float:
    """Take the turns from `start` to `stop`, one for each row of each epoch.

    `changes` is a table like the weights, with the last change to each. `loss` is the epoch's so
    far, and is returned. Learning ends early if that is not finite.
    """
    signals, n_rows = _new_signals(network), len(lessons.inputs)
    epoch, row = start // n_rows + 1, start % n_rows
    for turn in range(start, stop + 1):  # one more, to make the changes that still wait
        inputs, changes_wait = lessons.inputs[row], turn > start
        _forward(network, signals, turn & 1, inputs, changes, lessons.momentum, changes_wait)
        if turn == stop or not loss < np.inf:
            break
        rate = lessons.rate * lessons.weights[row]
        if lessons.decays:
            rate /= epoch
        error = _backward(network, signals, turn & 1, lessons.targets[row], rate)
        loss = error * lessons.weights[row] + (loss if row else 0.0)
        row += 1
        if row == n_rows:
            epoch, row = epoch + 1, 0
    return loss


@allocating_helper
def _new_signals(network: Network) -> _Signals:
    values = np.zeros((2, network.firsts[-1]))
    for first in network.firsts[:-1]:
        values[0, first] = values[1, first] = 1.0
    shape = len(network.firsts) - 2, network.weights.shape[1]
    return _Signals(values, np.zeros(shape), np.zeros(shape), np.zeros(shape))


@helper
def _forward(
    network: Network,
    signals: _Signals,
    side: int,
    inputs: Floats,
    changes: Floats,
    momentum: float,
    changes_wait: bool,
) -> None:
    """Find each node's value, with weights that have had the changes that wait."""
    weights, firsts, n_layers = network.weights, network.firsts, len(signals.sums)
    values, last_values = signals.values[side], signals.values[1 - side]
    for place in range(len(inputs)):
        values[place + 1] = inputs[place]
    for layer in range(n_layers):
        bias, end = firsts[layer], firsts[layer + 1]
        n_units = firsts[layer + 2] - end - 1
        for first in range(0, n_units, WIDTH):
            steps = load(signals.steps, layer, first)
            sums = steps * 0.0
            for node in range(bias, end):
                weight = load(weights, node, first)
                if changes_wait:
                    change = steps * last_values[np.uint64(node)]
                    change = change + load(changes, node, first) * momentum
                    weight = weight + change
                    store(changes, node, first, change)
                    store(weights, node, first, weight)
                sums = sums + weight * values[np.uint64(node)]
            store(signals.sums, layer, first, sums)
        if network.is_regression and layer == n_layers - 1:
            values[end + 1] = signals.sums[layer, 0] * network.radius + network.middle
        else:
            for unit in range(n_units):
                values[np.uint64(end + 1 + unit)] = _sigmoid(signals.sums[layer, unit])


@helper
def _sigmoid(total: float) -> float:
    value = 1 / (1 + exp(-total))  # which is 1 above 45, as WEKA says outright
    return 0.0 if total < -45 else value


@helper
def _backward(
    network: Network, signals: _Signals, side: int, targets: Floats, rate: float
) -> float:
    """Find each unit's step, and return the mean of the outputs' squared errors."""
    firsts, values, deltas = network.firsts, signals.values[side], signals.deltas
    last, squares = np.uint64(len(deltas) - 1), 0.0
    for unit in range(len(targets)):
        output = values[np.uint64(firsts[-2] + 1 + unit)]
        error = targets[unit] - output
        if network.is_regression:
            delta = error = error / network.radius if network.radius != 0 else 0.0
        else:
            delta = error * (output * (1 - output))
        deltas[last, unit], signals.steps[last, unit] = delta, rate * delta
        squares += error * error

    for onward in range(len(deltas) - 1, 0, -1):
        layer, bias, end = np.uint64(onward - 1), firsts[onward], firsts[onward + 1]
        later, n_receivers = deltas[onward], firsts[onward + 2] - end - 1
        for unit in range(end - bias - 1):
            node, error = np.uint64(bias + 1 + unit), 0.0
            for receiver in range(n_receivers):
                error += later[receiver] * network.weights[node, receiver]
            delta = error * (values[node] * (1 - values[node]))
            deltas[layer, unit], signals.steps[layer, unit] = delta, rate * delta
    return squares / len(targets)
