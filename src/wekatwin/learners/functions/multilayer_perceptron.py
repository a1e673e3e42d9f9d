"""MultilayerPerceptron: layers of sigmoid units, trained by back-propagation."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from wekatwin.arrays import Floats, expect
from wekatwin.data.examples import Examples, Header
from wekatwin.data.sampling.folds import shuffled
from wekatwin.data.sampling.java_text import double_text
from wekatwin.errors import DataError
from wekatwin.filters.columns.nominal_to_binary import NominalToBinary
from wekatwin.filters.transforms import Transform
from wekatwin.kernels import java_random
from wekatwin.kernels.arithmetic.numeric import TOLERANCE
from wekatwin.kernels.functions.network import Lessons, answers
from wekatwin.learners.base import Learner
from wekatwin.learners.functions.backpropagation import Outcome, first_layers, network_of, train
from wekatwin.learners.functions.preparation import prepared
from wekatwin.learners.model import Model
from wekatwin.learners.rules.zero_r import ZeroRModel
from wekatwin.schemes.options import LARGEST_INT, Number, Option, Spelling, Switch, Whole, option
from wekatwin.schemes.scheme import Context
from wekatwin.schemes.words import in_quotes

MOST_UNITS = 100_000


@dataclass(frozen=True, eq=False)
class MultilayerPerceptronModel(Model):
    transform: Transform
    #: An input is (x − middle) / radius, or 0 if it is missing.
    middles: Floats
    radii: Floats
    #: Each is (a bias, then a weight for each input) × units. The last gives the outputs.
    layers: tuple[Floats, ...]
    #: For a numeric class, its radius and its middle. Otherwise the answer if every output is 0.
    class_terms: Floats
    epochs: int

    def predict(self, data: Examples, in_sequence: bool) -> Floats:
        inputs = _inputs(self.transform.apply(data).columns, self.middles, self.radii)
        if data.header.is_regression:
            return answers(network_of(self.layers, tuple(self.class_terms)), inputs)
        outputs = answers(network_of(self.layers, ()), inputs)
        totals = outputs.cumsum(axis=1)[:, -1:]
        with np.errstate(invalid="ignore"):
            return np.where(totals <= 0, self.class_terms, outputs / totals)

    def check(self, header: Header) -> None:
        width = len(self.transform.checked_header(header).predictors)
        expect(self.middles, np.float64, width)
        expect(self.radii, np.float64, width)
        expect(self.class_terms, np.float64, 2 if header.is_regression else header.n_classes)
        for layer in self.layers:
            expect(layer, np.float64, width + 1, -1)
            width = layer.shape[1]
        if not self.layers or width != header.n_outputs:
            raise ValueError("a network's outputs do not fit the class")

    def text(self, header: Header) -> str:
        """WEKA numbers the outputs first, and then the hidden units."""
        senders = [f"Attrib {each.name}" for each in self.transform.header(header).predictors]
        units: dict[int, str] = {}
        for layer in self.layers:
            is_last = layer is self.layers[-1]
            first = 0 if is_last else header.n_outputs + len(units)
            kind = "Linear" if is_last and header.is_regression else "Sigmoid"
            for number, weights in enumerate(layer.T.tolist(), first):
                pairs = zip(["Threshold", *senders], map(double_text, weights), strict=True)
                lines = "".join(f"    {sender}    {weight}\n" for sender, weight in pairs)
                units[number] = f"{kind} Node {number}\n    Inputs    Weights\n{lines}"
            senders = [f"Node {first + unit}" for unit in range(layer.shape[1])]
        labels = enumerate(header.class_attribute.labels or [""])
        ends = [f"Class {label}\n    Input\n    Node {number}\n" for number, label in labels]
        return "".join([*(units[number] for number in sorted(units)), *ends])


def _inputs(columns: Floats, middles: Floats, radii: Floats) -> Floats:
    """Return rows × inputs. Unlike a filter's scaling, this takes in the codes of labels."""
    with np.errstate(all="ignore"):
        inputs = np.subtract(columns.T, middles, order="C")
        inputs /= np.where(radii == 0, 1.0, radii)
    inputs[np.isnan(inputs)] = 0
    return inputs


def _middles_and_radii(columns: Floats, scales: bool) -> tuple[Floats, Floats]:
    """A column without a known value has no middle, and so is always missing."""
    if not scales:
        return np.zeros(len(columns)), np.ones(len(columns))
    low, high = np.fmin.reduce(columns, axis=1), np.fmax.reduce(columns, axis=1)
    with np.errstate(over="ignore"):
        return (high + low) / 2, (high - low) / 2


@dataclass(frozen=True)
class _Layers(Option):
    """The hidden layers' sizes, as a text with commas."""

    def checked(self, value: Any) -> str:
        if isinstance(value, str):
            value = value.split(",")
        sizes = [str(size).strip() for size in (value if isinstance(value, Iterable) else [value])]
        if sizes in ([], ["0"]):
            return "0"
        for size in sizes:
            if size not in list("aiot") and not (size.isdecimal() and 0 < int(size) <= MOST_UNITS):
                raise ValueError(
                    f"0, or a list of sizes, each a, i, o, t or from 1 to {MOST_UNITS}"
                )
        return ",".join(str(int(size)) if size.isdecimal() else size for size in sizes)

    def words(self, value: Any, spelling: Spelling) -> list[str]:
        if spelling.style == "full" and "," in value:
            value = in_quotes([value.replace(",", ", ")])
        return super().words(value, spelling)


@dataclass(frozen=True)
class MultilayerPerceptron(Learner):
    weka_class = "weka.classifiers.functions.MultilayerPerceptron"
    models = (MultilayerPerceptronModel,)
    regresses = True

    learning_rate: float = option(
        Number("-L", 0.3, lambda rate: 0 < rate <= 1, "above 0 and at most 1", examples=(0.05, 1.0))
    )
    momentum: float = option(
        Number("-M", 0.2, lambda share: 0 <= share <= 1, "from 0 to 1", examples=(0.0, 0.9))
    )
    max_iter: int = option(Whole("-N", 500, low=1, examples=(20, 1, 2)))
    validation_percent: int = option(Whole("-V", 0, low=0, high=99, examples=(30, 1)))
    random_state: int = option(Whole("-S", 0, low=0, examples=(2, LARGEST_INT)))
    n_iter_no_change: int = option(Whole("-E", 20, low=1, examples=(2,)))
    hidden_layer_sizes: str = option(_Layers("-H", "a", examples=("3,2", "0", "t,i,o", "9")))
    nominal_to_binary: bool = option(Switch("-B", True))
    normalize_class: bool = option(Switch("-C", True))
    normalize: bool = option(Switch("-I", True))
    restart: bool = option(Switch("-R", True))
    decay: bool = option(Switch("-D"))

    def reseeded(self, seed: int) -> Self:
        """WEKA passes over a negative seed, so half of an ensemble's members keep their own."""
        return self if seed < 0 else replace(self, random_state=seed)

    def build(self, data: Examples, context: Context) -> Model:
        data, header = data.labelled(), data.header
        if not header.predictors or (header.n_classes == 1 and not header.is_regression):
            return ZeroRModel.of(data)
        state = java_random.generator(self.random_state)
        filters = [NominalToBinary()] if self.nominal_to_binary else []
        transform, rows = prepared(data.take(shuffled(len(data.y), state)), filters, context)
        middles, radii = _middles_and_radii(rows.columns, self.normalize)
        if header.is_regression:
            (middle,), (radius,) = _middles_and_radii(rows.y[None], self.normalize_class)
            class_terms, targets = np.array([radius, middle]), rows.y.reshape(-1, 1).copy()
        else:
            class_terms, targets = ZeroRModel.of(data).prior, np.eye(header.n_classes)[rows.y]
        inputs = _inputs(rows.columns, middles, radii)
        start = first_layers(self._sizes(len(radii), header.n_outputs), state)
        scale = tuple(class_terms) if header.is_regression else ()
        layers, epochs = self._trained(start, scale, inputs, targets, rows.weights)
        return MultilayerPerceptronModel(transform, middles, radii, layers, class_terms, epochs)

    def _sizes(self, n_inputs: int, n_outputs: int) -> list[int]:
        both = n_inputs + n_outputs
        named = {"a": both // 2, "i": n_inputs, "o": n_outputs, "t": both}
        hidden = [size for size in self.hidden_layer_sizes.split(",") if size != "0"]
        return [n_inputs, *(named.get(size) or int(size) for size in hidden), n_outputs]

    def _trained(
        self,
        start: list[Floats],
        class_scale: tuple[float, ...],
        inputs: Floats,
        targets: Floats,
        weights: Floats,
    ) -> Outcome:
        """Whenever the errors overflow, start again with half the rate."""

        def lessons(rows: slice, rate: float) -> Lessons:
            return Lessons(
                inputs[rows], targets[rows], weights[rows], rate, self.momentum, self.decay
            )

        n_held, held_out, rate = 0, None, self.learning_rate
        if self.validation_percent:
            n_held = max(int(self.validation_percent / 100 * len(weights)), 1)
            held_out = lessons(slice(n_held), 0.0)
        taught = slice(min(n_held, len(weights) - 1), None)
        if not weights[taught].any():
            raise DataError("MultilayerPerceptron has no row of a weight above 0 to train on.")
        while True:
            network = network_of(start, class_scale)
            patience = self.n_iter_no_change
            if outcome := train(network, lessons(taught, rate), self.max_iter, held_out, patience):
                return outcome
            if not self.restart or rate <= TOLERANCE:
                raise DataError(
                    f"MultilayerPerceptron's errors overflow at the learning rate {rate:g}. Lower "
                    "it (-L; in Python, learning_rate), or scale the columns, class and weights."
                )
            rate /= 2
