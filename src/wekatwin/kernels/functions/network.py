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
    #: By node: for this row, and for the one before.
    values: Floats
    last_values: Floats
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


@kernel_with_work(lambda network, inputs: len(inputs) * network.weights.size)
def answers(network: Network, inputs: Floats) -> Floats:
    """Return rows × outputs."""
    signals, first = _new_signals(network), network.firsts[-2] + 1
    outputs = np.empty((len(inputs), network.firsts[-1] - first))
    for row in range(len(inputs)):
        _forward(network, signals, inputs[row], network.weights, 0.0, row < 0)
        for unit in range(outputs.shape[1]):
            outputs[row, unit] = signals.values[first + unit]
    return outputs


@kernel
def learn(
    network: Network, changes: Floats, lessons: Lessons, start: int, stop: int, loss: float
) -> float:
    """Take the turns from `start` to `stop`, one for each row of each epoch.

    `changes` is a table like the weights, with the last change to each. `loss` is the epoch's so
    far, and is returned. Learning ends early if that is not finite.
    """
    signals, n_rows = _new_signals(network), len(lessons.inputs)
    epoch, row = start // n_rows + 1, start % n_rows
    for turn in range(start, stop):
        _forward(network, signals, lessons.inputs[row], changes, lessons.momentum, turn > start)
        rate = lessons.rate * lessons.weights[row]
        if lessons.decays:
            rate /= epoch
        error = _backward(network, signals, lessons.targets[row], rate)
        loss = error * lessons.weights[row] + (loss if row else 0.0)
        if not loss < np.inf:
            break
        row += 1
        if row == n_rows:
            epoch, row = epoch + 1, 0
    # Any row will do, to make the changes that still wait.
    _forward(network, signals, lessons.inputs[0], changes, lessons.momentum, stop > start)
    return loss


@allocating_helper
def _new_signals(network: Network) -> _Signals:
    n_nodes, shape = network.firsts[-1], (len(network.firsts) - 2, network.weights.shape[1])
    values = np.zeros(n_nodes)
    for first in network.firsts[:-1]:
        values[first] = 1.0
    return _Signals(values, np.zeros(n_nodes), np.zeros(shape), np.zeros(shape), np.zeros(shape))


@helper
def _forward(
    network: Network,
    signals: _Signals,
    inputs: Floats,
    changes: Floats,
    momentum: float,
    changes_wait: bool,
) -> None:
    weights, firsts, values = network.weights, network.firsts, signals.values
    for node in range(len(values)):
        signals.last_values[node] = values[node]
    for place in range(len(inputs)):
        values[place + 1] = inputs[place]
    for layer in range(len(signals.sums)):
        bias, end = firsts[layer], firsts[layer + 1]
        sent, sent_last = values[bias:end], signals.last_values[bias:end]
        outputs = values[end + 1 : firsts[layer + 2]]
        for first in range(0, len(outputs), WIDTH):
            steps = load(signals.steps, layer, first)
            sums = steps * 0.0
            for place in range(len(sent)):
                weight = load(weights, bias + place, first)
                if changes_wait:
                    change = (
                        steps * sent_last[place] + load(changes, bias + place, first) * momentum
                    )
                    weight = weight + change
                    store(changes, bias + place, first, change)
                    store(weights, bias + place, first, weight)
                sums = sums + weight * sent[place]
            store(signals.sums, layer, first, sums)
        if network.is_regression and layer == len(signals.sums) - 1:
            outputs[0] = signals.sums[layer, 0] * network.radius + network.middle
        else:
            for unit in range(len(outputs)):
                outputs[unit] = _sigmoid(signals.sums[layer, unit])


@helper
def _sigmoid(total: float) -> float:
    value = 1 / (1 + exp(-total))  # which is 1 above 45, as WEKA says outright
    return 0.0 if total < -45 else value


@helper
def _backward(network: Network, signals: _Signals, targets: Floats, rate: float) -> float:
    """Find each unit's step, and return the mean of the outputs' squared errors."""
    firsts, deltas, last = network.firsts, signals.deltas, len(signals.sums) - 1
    outputs, squares = signals.values[firsts[-2] + 1 :], 0.0
    for unit in range(len(targets)):
        error = targets[unit] - outputs[unit]
        if network.is_regression:
            error = error / network.radius if network.radius != 0 else 0.0
            deltas[last, unit] = error
        else:
            deltas[last, unit] = error * (outputs[unit] * (1 - outputs[unit]))
        signals.steps[last, unit] = rate * deltas[last, unit]
        squares += error * error

    for layer in range(last - 1, -1, -1):
        first, end = firsts[layer + 1] + 1, firsts[layer + 2]
        outputs, onward = signals.values[first:end], network.weights[first:end]
        for unit in range(len(outputs)):
            error = 0.0
            for receiver in range(firsts[layer + 3] - end - 1):
                error += deltas[layer + 1, receiver] * onward[unit, receiver]
            deltas[layer, unit] = error * (outputs[unit] * (1 - outputs[unit]))
            signals.steps[layer, unit] = rate * deltas[layer, unit]
    return squares / len(targets)
