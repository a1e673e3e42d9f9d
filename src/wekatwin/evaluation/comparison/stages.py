"""Where two cross-validations first part: the stages, compared in the order in which they run."""

from collections.abc import Iterator, Sequence
from itertools import chain, zip_longest
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wekatwin.data.schema import Schema
from wekatwin.evaluation.engine import FoldRun, Result, Seen
from wekatwin.learners.trace import Components, Trace

#: Java's exp and log may differ from the C library's in the last bit. We measure 5e-14 at most.
PROBA_TOLERANCE = 1e-9
#: Both sides compute a correlation in the same order, so this is a formality: we measure 0.
CORRELATION_TOLERANCE = 1e-12
#: Two sound solvers agree on eigenvalues, and each solves its problem, within about 1e-13.
EIGEN_TOLERANCE = 1e-10


class Difference(NamedTuple):
    """The first thing on which we and WEKA disagree."""

    #: "data", "noise", "folds", "subspace", "groups", "rotation", "member" or "prediction".
    stage: str
    #: Such as "repeat 0, fold 3, member 2, row 17". Everything is counted from 0.
    place: str
    ours: str
    weka: str

    def __str__(self) -> str:
        return f"{self.stage}, at {self.place}\n  ours: {self.ours}\n  WEKA: {self.weka}"


class _Models(NamedTuple):
    """The same model on both sides. It may be a member of another."""

    place: str
    ours: Trace
    weka: Trace


def outcome_difference(ours: Result, weka: Result, schema: Schema) -> Difference | None:
    """Compare what went into the learners and what came out. None is the verdict "identical"."""
    return next(chain(_inputs(ours, weka, schema), _predictions(ours, weka)), None)


def first_difference(
    ours: Result, weka: Result, schema: Schema, *, same_solver: bool
) -> Difference | None:
    """Compare every stage that both sides traced.

    Unless `same_solver`, eigenvectors may differ, but ours must solve the problem that WEKA had.
    """
    stages = chain(
        _inputs(ours, weka, schema),
        _structure(ours, weka, same_solver),
        _members(ours, weka),
        _predictions(ours, weka),
    )
    return next(stages, None)


def _unequal(ours: Any, weka: Any, tolerance: float = 0.0) -> Iterator[tuple[int, ...]]:
    """Yield the index of each cell that differs. NaN equals NaN."""
    close = np.isclose(ours, weka, rtol=0, atol=tolerance, equal_nan=True)
    return (tuple(index.tolist()) for index in np.argwhere(~close))


def _text(value: Any) -> str:
    return "none" if value is None else str(np.asarray(value).tolist())


def _label(result: Result, code: int) -> str:
    return repr(result.classes[code]) if code >= 0 else "no class"


def _run_pairs(ours: Result, weka: Result) -> Iterator[tuple[str, FoldRun, FoldRun]]:
    for a, b in zip(ours.runs, weka.runs, strict=True):
        yield f"repeat {a.repeat}, fold {a.fold}", a, b


def _inputs(ours: Result, weka: Result, schema: Schema) -> Iterator[Difference]:
    assert ours.seen and weka.seen, "both jobs must be traced"
    yield from _data(ours.seen, weka.seen, schema.names)
    for repeat, row in _unequal(ours.labels, weka.labels):
        labels = (_label(side, side.labels[repeat, row]) for side in (ours, weka))
        yield Difference("noise", f"repeat {repeat}, row {row}", *labels)
    # Training noise follows the folds, so here they come first.
    for repeat, row in _unequal(ours.fold, weka.fold):
        folds = (f"tested in fold {side.fold[repeat, row]}" for side in (ours, weka))
        yield Difference("folds", f"repeat {repeat}, row {row}", *folds)
    for place, a, b in _run_pairs(ours, weka):
        for part, x, y in [
            ("training", a.train_rows, b.train_rows),
            ("test", a.test_rows, b.test_rows),
        ]:
            if len(x) != len(y):
                yield Difference(
                    "folds", f"{place}, {part} set", f"{len(x)} rows", f"{len(y)} rows"
                )
            for (at,) in _unequal(x, y):
                where = f"{place}, position {at} of the {part} set"
                yield Difference("folds", where, f"row {x[at]}", f"row {y[at]}")
    for place, a, b in _run_pairs(ours, weka):
        for (at,) in _unequal(a.train_labels, b.train_labels):
            labels = (_label(ours, run.train_labels[at]) for run in (a, b))
            yield Difference("noise", f"{place}, training row {a.train_rows[at]}", *labels)


def _data(ours: Seen, weka: Seen, names: Sequence[str]) -> Iterator[Difference]:
    shapes = [
        f"{len(s.values)} rows, {len(s.labels)} columns, class {s.target}" for s in (ours, weka)
    ]
    if shapes[0] != shapes[1]:
        yield Difference("data", "the table's shape", *shapes)
    for name, a, b in zip(names, ours.labels, weka.labels, strict=True):
        if a != b:
            yield Difference("data", f"the labels of column {name!r}", str(list(a)), str(list(b)))
    for row, column in _unequal(ours.values, weka.values):
        cells = (_text(side.values[row, column]) for side in (ours, weka))
        yield Difference("data", f"row {row}, column {names[column]!r}", *cells)
    for (row,) in _unequal(ours.weights, weka.weights):
        weights = (_text(side.weights[row]) for side in (ours, weka))
        yield Difference("data", f"the weight of row {row}", *weights)


def _structure(ours: Result, weka: Result, same_solver: bool) -> Iterator[Difference]:
    """Go down nested ensembles a level at a time: what an outer one does moves the inner seeds."""
    level = [_Models(place, a.model, b.model) for place, a, b in _run_pairs(ours, weka)]
    rows = _rotated_rows(ours, weka)  # traced for the outermost level only
    while level := [pair for pair in level if pair.ours.members and pair.weka.members]:
        for pair in level:
            yield from _columns(pair)
        for pair in level:
            yield from _rotations(pair, same_solver)
        yield from rows
        level = [
            _Models(f"{place}, member {number}", *members)
            for place, a, b in level
            for number, members in enumerate(zip(a.members, b.members, strict=True))
        ]


def _columns(pair: _Models) -> Iterator[Difference]:
    stage, field = ("groups", "groups") if pair.weka.groups else ("subspace", "subspaces")
    sides = (getattr(side, field) or () for side in (pair.ours, pair.weka))
    for member, (a, b) in enumerate(zip_longest(*sides)):
        if a != b:
            texts = ("none" if columns is None else f"columns {columns}" for columns in (a, b))
            yield Difference(stage, f"{pair.place}, member {member}", *texts)


def _rotations(pair: _Models, same_solver: bool) -> Iterator[Difference]:
    if pair.ours.components is None:
        return
    if pair.weka.components is None:
        yield Difference("rotation", pair.place, "principal components", "another projection")
        return
    for member, groups in enumerate(zip(pair.ours.components, pair.weka.components, strict=True)):
        for group, (a, b) in enumerate(zip(*groups, strict=True)):
            if fault := _eigen_fault(a, b, same_solver):
                what, *values = fault
                place = f"{pair.place}, member {member}, group {group}, {what}"
                yield Difference("rotation", place, *map(_text, values))


def _eigen_fault(
    ours: Components, weka: Components, same_solver: bool
) -> tuple[str, NDArray[np.float64], NDArray[np.float64]] | None:
    matrix, values, vectors = ours
    if not _close(matrix, weka.correlation, CORRELATION_TOLERANCE):
        return "correlation matrix", matrix, weka.correlation
    if not _close(values, weka.eigenvalues, EIGEN_TOLERANCE):
        return "eigenvalues", values, weka.eigenvalues
    sound = _close(matrix @ vectors, vectors * values, EIGEN_TOLERANCE) and _close(
        vectors.T @ vectors, np.eye(len(values)), EIGEN_TOLERANCE
    )
    if not sound or (same_solver and not _close(vectors, weka.eigenvectors, 0.0)):
        return "eigenvectors", vectors.T, weka.eigenvectors.T
    if same_solver and not _close(values, weka.eigenvalues, 0.0):  # the last bit moves the cut
        return "eigenvalues", values, weka.eigenvalues
    return None


def _close(a: NDArray[np.float64], b: NDArray[np.float64], tolerance: float) -> bool:
    return a.shape == b.shape and bool((np.abs(a - b) <= tolerance).all())


def _rotated_rows(ours: Result, weka: Result) -> Iterator[Difference]:
    for place, a, b in _run_pairs(ours, weka):
        for member, (x, y) in enumerate(zip(a.rotated_row, b.rotated_row, strict=False)):
            if not _close(x, y, EIGEN_TOLERANCE):
                where = f"{place}, member {member}, row {a.test_rows[0]} after rotation"
                yield Difference("rotation", where, _text(x), _text(y))


def _members(ours: Result, weka: Result) -> Iterator[Difference]:
    a, b = ours.member_proba, weka.member_proba
    if a is None or b is None or a.shape != b.shape:
        return
    for repeat, member, row, _ in _unequal(a, b, PROBA_TOLERANCE):
        place = f"repeat {repeat}, fold {ours.fold[repeat, row]}, member {member}, row {row}"
        yield Difference("member", place, *(_text(side[repeat, member, row]) for side in (a, b)))


def _predictions(ours: Result, weka: Result) -> Iterator[Difference]:
    """Another class is more telling than another probability, so it comes first."""
    cells = chain(
        _unequal(ours.predicted, weka.predicted), _unequal(ours.proba, weka.proba, PROBA_TOLERANCE)
    )
    for repeat, row, *_ in cells:
        answers = (
            f"{_label(side, side.predicted[repeat, row])} {_text(side.proba[repeat, row])}"
            for side in (ours, weka)
        )
        place = f"repeat {repeat}, fold {ours.fold[repeat, row]}, row {row}"
        yield Difference("prediction", place, *answers)
