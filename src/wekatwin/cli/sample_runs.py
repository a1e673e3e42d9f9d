"""Small runs whose only purpose is what they compile."""

import re
import warnings
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from itertools import product
from typing import Any

import numpy as np

from wekatwin.arrays import MANY_CELLS
from wekatwin.data.arff.read import read_arff
from wekatwin.data.catalog import dataset_path
from wekatwin.data.dataset import Dataset
from wekatwin.data.examples import Examples
from wekatwin.errors import DataError, SchemeError
from wekatwin.evaluation.engine import Job
from wekatwin.evaluation.noise import Noise
from wekatwin.evaluation.protocols import CrossValidation
from wekatwin.evaluation.python_engine import PythonEngine
from wekatwin.kernels.compiler.jit import compiling_afterwards
from wekatwin.learners.base import Learner
from wekatwin.learners.command_line import parse
from wekatwin.release import MAIN_RELEASES, RELEASES
from wekatwin.schemes.nested import Nested
from wekatwin.schemes.registry import Kind, every
from wekatwin.schemes.scheme import Context


def compile_scheme(command: str) -> None:
    """Compile what a command line needs, last things first. A wrong guess only costs time."""
    learner = _shortened(parse(re.sub(r"^[^-=]*=", "", command)))  # a study's NAME=SCHEME
    for data in _tables()[:2]:
        with compiling_afterwards():
            _run(learner, data)


def every_run() -> list[Callable[[], None]]:
    """Return runs that, between them, call every kernel with every kind of argument."""
    runs = [partial(_in_every_way, kind) for kind in reversed(every(Learner))]
    return [*runs, _on_counts, _ask_a_tree, _take_from_a_large_sparse_table]


@cache
def _tables() -> list[Dataset]:
    """Two classes and gaps; three classes and no gaps; then a numeric class, with and without."""
    file = dataset_path("labor")
    two, three, numeric = (
        read_arff(file, target=name) for name in ("class", "pension", "duration")
    )
    return [two, _without_gaps(three), numeric, _without_gaps(numeric)]


def _without_gaps(data: Dataset) -> Dataset:
    return replace(data, values=np.nan_to_num(data.values))


def _run(learner: Learner, data: Dataset, release: str = "3.9") -> None:
    plan = CrossValidation(folds=2, noise=Noise(10 if data.schema.class_attribute.labels else 0))
    with suppress(SchemeError, DataError), warnings.catch_warnings(action="ignore"):
        # Not every learner takes every class, nor every release every option.
        PythonEngine(RELEASES[release]).run(Job(data, learner, plan, trace=True, members=True))


def _in_every_way(kind: type[Learner]) -> None:
    learners = [*_variants(kind), *_with_every_part(_shortened(kind()))]
    for learner, data, release in product(learners, _tables(), MAIN_RELEASES):
        _run(learner, data, release)


def _on_counts() -> None:
    """NaiveBayesMultinomial takes none of the usual tables."""
    _run(parse("NaiveBayesMultinomial"), read_arff(dataset_path("diabetes")))


def _ask_a_tree() -> None:
    data = Examples.of(_tables()[0])
    model = parse("J48").build(data, Context(RELEASES["3.9"]))
    model.importances(data.header)
    model.labels(data, in_sequence=True)


def _variants(kind: type[Kind]) -> Iterator[Kind]:
    """The default, and then each option changed by itself."""
    usual = _shortened(kind())
    yield usual
    for name, declared in kind.options().items():
        for value in declared.examples[:1]:
            with suppress(SchemeError):  # it needs another option
                yield replace(usual, **{name: value})


def _with_every_part(learner: Learner) -> Iterator[Learner]:
    """Hold each variant of each filter, kernel and so on. Members have runs of their own."""
    if "estimator" in learner.options():
        member: dict[str, Any] = {"estimator": parse("ZeroR")}  # which takes every class
        learner = replace(learner, **member)
    classes = {
        name: every(declared.kind)
        for name, declared in learner.options().items()
        if isinstance(declared, Nested) and not issubclass(Learner, declared.kind)
    }
    for varied in classes:
        # Every class of the other parts, since an evaluator needs a search that suits it.
        choices: dict[str, list[Any]] = {
            name: [kind() for kind in kinds] for name, kinds in classes.items()
        }
        choices[varied] = [part for kind in classes[varied] for part in _variants(kind)]
        for parts in product(*choices.values()):
            with suppress(SchemeError):
                yield replace(learner, **dict(zip(choices, parts, strict=True)))


def _shortened(scheme: Kind) -> Kind:
    # Not 1, since IBk -X needs a choice of k.
    values: dict[str, Any] = {"n_estimators": 2, "n_neighbors": 2, "max_iter": 2}
    return replace(scheme, **{name: values[name] for name in values.keys() & scheme.options()})


def _take_from_a_large_sparse_table() -> None:
    schema = _tables()[0].schema
    n_rows = MANY_CELLS // len(schema.predictors) + 1
    values = np.zeros((n_rows, len(schema.attributes)))
    data = Dataset(values, np.ones(n_rows), np.ones(n_rows, np.bool_), schema)
    for allow_view, stored in product([True, False], [data, replace(data, sparse=~data.sparse)]):
        Examples.of(stored, allow_view).take(np.arange(2))
