"""Small runs whose only purpose is what they compile."""

import re
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from itertools import product
from typing import Any

import numpy as np

from wekatwin import lapack
from wekatwin.arrays import MANY_CELLS
from wekatwin.data.arff.read import read_arff
from wekatwin.data.catalog import dataset_path, load_dataset
from wekatwin.data.dataset import Dataset
from wekatwin.data.examples import Examples
from wekatwin.errors import DataError, SchemeError, WekatwinError
from wekatwin.evaluation.engine import Job
from wekatwin.evaluation.noise import Noise
from wekatwin.evaluation.protocols import CrossValidation
from wekatwin.evaluation.python_engine import PythonEngine
from wekatwin.kernels.j48 import mutable_tree, prune
from wekatwin.kernels.trees.tree import predict
from wekatwin.learners.base import Learner
from wekatwin.learners.command_line import parse
from wekatwin.learners.registry import LEARNERS
from wekatwin.learners.rules.zero_r import ZeroR
from wekatwin.learners.trees.j48 import J48, settings_of
from wekatwin.release import MAIN_RELEASES, RELEASES


@cache
def _tables() -> list[Dataset]:
    """With missing values and without, each with a nominal class and then with a numeric one."""
    patchy = load_dataset("labor")
    complete = replace(patchy, values=np.nan_to_num(patchy.values))
    numeric = read_arff(dataset_path("labor"), target=patchy.schema.names[0]).schema
    return [patchy, complete, replace(patchy, schema=numeric), replace(complete, schema=numeric)]


def _run(learner: Learner, data: Dataset, release: str = "3.9") -> None:
    plan = CrossValidation(folds=2, noise=Noise(10 if data.schema.class_attribute.labels else 0))
    with suppress(SchemeError, DataError), warnings.catch_warnings(action="ignore"):
        # Not every learner takes every class, nor every release every option.
        PythonEngine(RELEASES[release]).run(Job(data, learner, plan, trace=True, members=True))


def _as_usual(kind: type[Learner]) -> None:
    for data in _tables()[:2]:
        _run(_changed(kind(), estimator=ZeroR(), n_estimators=2), data)  # members have their own


def _in_every_way(kind: type[Learner]) -> None:
    for learner, data, release in product(_variants(kind), _tables(), MAIN_RELEASES):
        _run(learner, data, release)


def _variants(kind: type[Learner]) -> Iterator[Learner]:
    """The default, and then each option changed by itself."""
    usual = _changed(kind(), n_estimators=2, n_neighbors=2)  # -X needs a choice of k
    yield usual
    for name, declared in kind.options().items():
        for value in declared.examples[:1]:
            with suppress(SchemeError):  # it needs another option
                yield replace(usual, **{name: value})


def _changed(learner: Learner, **values: Any) -> Learner:
    """Set those of the options that the learner has."""
    return replace(learner, **{name: values[name] for name in values.keys() & learner.options()})


def _prune_a_leaf() -> None:
    """J48's second half alone, while another process compiles the first."""
    columns, y, weights = np.zeros((1, 1)), np.zeros(1, np.uint32), np.ones(1)
    leaf = np.zeros(1, mutable_tree.NODE), np.ones((1, 1)), y, weights, np.ones(2, np.int64)
    tree, _ = prune.prune(leaf, columns, y, settings_of(J48(), 1, RELEASES["3.9"])[0])
    predict(tree, columns, True)


def _solve() -> None:
    lapack.eigenpairs(np.array([0, 1]), np.ones(1))


def _take_from_a_large_sparse_table() -> None:
    schema = _tables()[0].schema
    n_rows = MANY_CELLS // len(schema.predictors) + 1
    values = np.zeros((n_rows, len(schema.attributes)))
    data = Dataset(values, np.ones(n_rows), np.ones(n_rows, np.bool_), schema)
    for allow_view, stored in product([True, False], [data, replace(data, sparse=~data.sparse)]):
        Examples.of(stored, allow_view).take(np.arange(2))


_J48_FIRST: list[type[Learner]] = [J48, *reversed(LEARNERS)]
#: In the order of the work: a crew starts on long items that the command itself would come to late.
#: Each name starts with the learner that needs it.
_USUAL: dict[str, Callable[[], None]] = {
    "J48 pruning": _prune_a_leaf,
    "RotationForest LAPACK": _solve,
    **{kind.__name__: partial(_as_usual, kind) for kind in _J48_FIRST},
}
REHEARSALS: dict[str, Callable[[], None]] = {
    **_USUAL,
    **{f"{kind.__name__} in every way": partial(_in_every_way, kind) for kind in _J48_FIRST},
    "sparse tables": _take_from_a_large_sparse_table,
}


def needed_by(schemes: Iterable[str]) -> list[str]:
    """Name the rehearsals for these command lines. A wrong guess only costs time."""
    learners: list[Learner] = []
    for scheme in schemes:
        with suppress(WekatwinError):
            learners.append(parse(re.sub(r"^[^-=]*=", "", scheme)))  # a study's NAME=SCHEME
    for learner in learners:  # which grows meanwhile
        learners += learner.members
    names = {learner.name for learner in learners}
    return [name for name in _USUAL if name.split()[0] in names]
