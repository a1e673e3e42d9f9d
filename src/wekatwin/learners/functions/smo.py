"""SMO: a support vector machine for each pair of classes, whose answers are then combined."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

import numpy as np

from wekatwin.arrays import Codes, Floats, sum_in_order
from wekatwin.data.examples import Examples, Header
from wekatwin.data.sampling.folds import folds_of
from wekatwin.data.schema import Attribute, Schema
from wekatwin.errors import DataError, SchemeError
from wekatwin.filters.base import Filter
from wekatwin.filters.columns.nominal_to_binary import NominalToBinary
from wekatwin.filters.columns.normalize import Normalize
from wekatwin.filters.columns.replace_missing_values import ReplaceMissingValues
from wekatwin.filters.columns.standardize import Standardize
from wekatwin.filters.transforms import Transform
from wekatwin.kernels import java_random
from wekatwin.kernels.functions.cache import NO_CACHE
from wekatwin.kernels.functions.coupling import couple
from wekatwin.kernels.functions.gram import Formula
from wekatwin.learners.base import Learner
from wekatwin.learners.functions.kernel import Kernel, RBFKernel
from wekatwin.learners.functions.logistic import Logistic
from wekatwin.learners.functions.machine import Machine, Settings, train_machine
from wekatwin.learners.functions.preparation import prepared
from wekatwin.learners.functions.smo_text import MachinePrinter
from wekatwin.learners.model import Model
from wekatwin.learners.rules.zero_r import ZeroRModel
from wekatwin.progress import progress
from wekatwin.release import Release
from wekatwin.schemes.nested import Nested
from wekatwin.schemes.options import Number, OnlyDefault, Switch, Tag, Whole, option
from wekatwin.schemes.parser import parse_scheme
from wekatwin.schemes.scheme import Context

_SCALINGS: dict[str, list[Filter]] = {
    "normalize": [Normalize()],
    "standardize": [Standardize()],
    "none": [],
}
_KERNELS = ("RBFKernel -G 0.5", "PolyKernel -E 2", "PolyKernel -L -C 0", "RBFKernel -C 7")
_CALIBRATOR = "weka.classifiers.functions.Logistic -R 1.0E-8 -M -1 -num-decimal-places 4"


class Pair(NamedTuple):
    """Two classes, of which the training rows had at least one."""

    first: int
    second: int
    machine: Machine
    #: The weight of their rows.
    weight: float
    #: With -M: what turns the machine's output into the two classes' probabilities.
    calibrator: Model | None = None


@dataclass(frozen=True, eq=False)
class SMOModel(Model):
    transform: Transform
    pairs: tuple[Pair, ...]
    #: None if the machines are linear.
    formula: Formula | None

    def outputs(self, data: Examples) -> Floats:
        """Return pairs × rows."""
        columns = self.transform.apply(data).columns
        return np.array([pair.machine.outputs(columns, self.formula) for pair in self.pairs])

    def predict(self, data: Examples, in_sequence: bool) -> Floats:
        outputs, n_classes = self.outputs(data), data.header.n_classes
        if self.pairs[0].calibrator is None:
            return self.votes(outputs, n_classes) / len(self.pairs)
        places = {pair: place for place, pair in enumerate(combinations(range(n_classes), 2))}
        chances, weights = np.zeros((len(data.y), len(places))), np.zeros(len(places))
        for pair, own in zip(self.pairs, outputs, strict=True):
            assert pair.calibrator is not None
            header = output_header(data.header, pair.first, pair.second)
            both = pair.calibrator.predict(_output_rows(header, own), in_sequence)
            if n_classes == 2:
                return both
            place = places[pair.first, pair.second]
            chances[:, place], weights[place] = both[:, 0], pair.weight
        return couple(chances, weights, n_classes)

    def votes(self, outputs: Floats, n_classes: int) -> Floats:
        """Return rows × classes."""
        votes = np.zeros((outputs.shape[1], n_classes))
        for pair, is_second in zip(self.pairs, outputs > 0, strict=True):
            votes[:, pair.first] += ~is_second
            votes[:, pair.second] += is_second
        return votes

    def check(self, header: Header) -> None:
        width = len(self.transform.checked_header(header).predictors)
        classes = [(pair.first, pair.second) for pair in self.pairs]
        if not classes or classes != sorted(set(classes)):
            raise ValueError("an SMO's pairs of classes are out of order")
        for pair in self.pairs:
            if not 0 <= pair.first < pair.second < header.n_classes:
                raise ValueError("an index is out of range")
            pair.machine.check(width, self.formula is None)
            if (pair.calibrator is None) != (self.pairs[0].calibrator is None):
                raise ValueError("only some of an SMO's machines are calibrated")
            if pair.calibrator:
                pair.calibrator.check(output_header(header, pair.first, pair.second))


def output_header(header: Header, first: int, second: int) -> Header:
    """Return what a calibrator sees: a machine's output, and its two classes."""
    labels = header.class_attribute.labels
    classes = Attribute("class", "nominal", (labels[first], labels[second]))
    return Header.of(Schema((Attribute("pred"), classes), 1))


def _output_rows(header: Header, outputs: Floats) -> Examples:
    return Examples.to_predict(header, outputs[None], np.zeros(len(outputs), np.bool_))


def _is_plain_logistic(command: str) -> bool:
    return parse_scheme(Learner, command) == Logistic()


@dataclass(frozen=True)
class SMO(Learner):
    weka_class = "weka.classifiers.functions.SMO"
    models = (SMOModel,)
    refused_kinds = ("date",)

    C: float = option(Number("-C", 1.0, lambda cost: cost > 0, "above 0", examples=(0.1, 5.0)))
    tol: float = option(Number("-L", 0.001, lambda gap: gap > 0, "above 0", examples=(0.1,)))
    epsilon: float = option(Number("-P", 1e-12, lambda gap: gap > 0, "above 0", examples=(1e-3,)))
    scaling: str = option(Tag("-N", "normalize", tuple(_SCALINGS)))
    probability: bool = option(Switch("-M"))
    calibration_folds: int = option(Whole("-V", -1, examples=(3, 2)))
    random_state: int = option(Whole("-W", 1, examples=(2, -7)))
    kernel: Kernel = option(Nested("-K", "PolyKernel", Kernel, examples=_KERNELS))
    calibrator: str = option(
        OnlyDefault("-calibrator", _CALIBRATOR, since="3.8.0", means_default=_is_plain_logistic)
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.probability and self.calibration_folds == 1:
            raise SchemeError("SMO: calibration_folds (-V) must be 2 or more, or -1 for none.")

    def takes_seed(self, release: Release) -> bool:
        """An ensemble cannot set -W, so its members all shuffle alike."""
        return False

    def build(self, data: Examples, context: Context) -> Model:
        if data.header.n_classes == 1:
            return ZeroRModel.of(data)
        if not (is_used := data.has_class & (data.weights > 0)).all():
            data = data.take(np.flatnonzero(is_used))
        to_binary = [NominalToBinary()] if data.header.is_nominal.any() else []
        filters = [ReplaceMissingValues(), *to_binary, *_SCALINGS[self.scaling]]
        transform, data = prepared(data, filters, context)
        trainer, state = _Trainer(self, data, context), java_random.generator(self.random_state)
        classes = range(data.header.n_classes)
        by_class = [np.flatnonzero(data.y == label).astype(np.uint32) for label in classes]
        pairs = []
        with progress("SMO", "pair", len(classes) * (len(classes) - 1) // 2) as reach:
            for done, (first, second) in enumerate(combinations(classes, 2)):
                reach(done)
                rows = np.concatenate([by_class[first], by_class[second]])
                java_random.shuffle(state, rows)
                if len(rows):
                    pairs.append(trainer.pair(rows, first, second))
        return SMOModel(transform, tuple(pairs), trainer.formula)

    def own_text(self, model: SMOModel, header: Header, release: Release) -> str | None:
        labels, columns = header.class_attribute.labels, model.transform.header(header)
        pairs = {(pair.first, pair.second): pair for pair in model.pairs}
        printer = MachinePrinter(columns, model.formula is None, self.scaling, release)
        parts = [f"SMO\n\nKernel used:\n  {self.kernel.text(release)}"]
        for first, second in combinations(range(len(labels)), 2):
            pair = pairs.get((first, second))
            parts.append(f"Classifier for classes: {labels[first]}, {labels[second]}")
            parts.append(printer.machine(pair.machine if pair else None))
            if self.probability:
                seen, fitted = output_header(header, first, second), pair and pair.calibrator
                text = Logistic().text(fitted, seen, release) if fitted else None
                parts.append(printer.calibrator(text))
        return "\n\n".join(parts) + "\n\n"


class _Trainer:
    def __init__(self, options: SMO, data: Examples, context: Context) -> None:
        self.options, self.data, self.context = options, data, context
        kernel = options.kernel
        formula, is_linear = kernel.formula(context.release), kernel.is_linear(context.release)
        # The cache changes no value of a polynomial. Following it is most of the work on large
        # data, and gives only the counts in the text.
        size = kernel.cache_size if context.shown or isinstance(kernel, RBFKernel) else NO_CACHE
        self.settings = Settings(formula, size, is_linear, options.tol, options.epsilon)
        self.formula = None if is_linear else formula

    def pair(self, rows: Codes, first: int, second: int) -> Pair:
        machine, weight = self._machine(rows, second), sum_in_order(self.data.weights[rows])
        if not self.options.probability:
            return Pair(first, second, machine, weight)
        if self.options.calibration_folds > 0:
            rows, outputs = self._held_out_outputs(rows, second)
        else:
            outputs = self._outputs(machine, rows)
            if self.formula and not self.context.release.is_at_least("3.8.0"):  # 3.6 counts these
                machine = machine._replace(misses=machine.misses + rows.size * machine.places.size)
        if weight <= 1 and len(rows) > 1:
            raise DataError(
                "SMO -M takes a weight for a number of rows, so the weights of any two classes "
                f"must add up to more than 1, and not to {weight:g}. Scale them up."
            )
        lessons = _output_rows(output_header(self.data.header, first, second), outputs)._replace(
            y=(self.data.y[rows] == second).astype(np.int64), weights=self.data.weights[rows]
        )
        return Pair(first, second, machine, weight, Logistic().build(lessons, self.context))

    def _machine(self, rows: Codes, second: int) -> Machine:
        signs = np.where(self.data.y[rows] == second, 1.0, -1.0)
        bounds = self.options.C * self.data.weights[rows]
        return train_machine(self.data.columns, rows, signs, bounds, self.settings)

    def _outputs(self, machine: Machine, rows: Codes) -> Floats:
        return machine.outputs(self.data.columns[:, rows], self.formula)

    def _held_out_outputs(self, rows: Codes, second: int) -> tuple[Codes, Floats]:
        """Cross-validate. Return the rows in the order tested, and the output for each."""
        if len(rows) == 1:
            raise DataError(
                "SMO cannot cross-validate its probabilities, since two of the classes have only "
                "one row between them. Leave out -V (in Python, calibration_folds)."
            )
        n_folds = min(self.options.calibration_folds, len(rows))
        tested, outputs = [], []
        for train, test in folds_of(self.data.y[rows], n_folds, self.options.random_state):
            tested.append(rows[test])
            outputs.append(self._outputs(self._machine(rows[train], second), rows[test]))
        return np.concatenate(tested), np.concatenate(outputs)
