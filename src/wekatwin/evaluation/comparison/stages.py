"""Where two cross-validations first part: the stages, compared in the order in which they run."""

import json
from collections.abc import Iterator, Sequence
from itertools import chain
from operator import methodcaller
from typing import Any, NamedTuple

import numpy as np

from wekatwin.arrays import Flags, Floats
from wekatwin.data.schema import TEXT_KINDS, Schema
from wekatwin.evaluation.result import FoldRun, Result, Seen
from wekatwin.learners.model import Trace

#: The last bit of Java's exp depends on the processor.
#: For a numeric class, which can be of any size, this is relative to WEKA's value.
PROBA_TOLERANCE = 1e-9


class Difference(NamedTuple):
    """The first thing on which we and WEKA disagree."""

    #: "data", "noise", "folds", "filter", a stage of a Trace, "member" or "prediction".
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


def first_difference(ours: Result, weka: Result, schema: Schema) -> Difference | None:
    """Compare every stage that both sides traced. None is the verdict "identical"."""
    stages = chain(
        _inputs(ours, weka, schema),
        _filters(ours, weka),
        _structure(ours, weka),
        _members(ours, weka),
        _predictions(ours, weka),
    )
    return next(stages, None)


def _unequal(ours: Any, weka: Any) -> Iterator[tuple[int, ...]]:
    """Yield the index of each cell that differs. NaN equals NaN."""
    return _places((ours != weka) & ((ours == ours) | (weka == weka)))


def _places(flags: Flags) -> Iterator[tuple[int, ...]]:
    return (tuple(index.tolist()) for index in np.argwhere(flags))


def _apart(ours: Floats, weka: Floats, is_regression: bool) -> Flags:
    relative, absolute = (PROBA_TOLERANCE, 0) if is_regression else (0, PROBA_TOLERANCE)
    return ~np.isclose(ours, weka, rtol=relative, atol=absolute, equal_nan=True)


def mismatched(ours: Result, weka: Result) -> Flags:
    """Repeats × rows: where the predicted class, or a numeric class's value, is another."""
    if ours.classes:
        return ours.predicted != weka.predicted
    return _apart(ours.predicted, weka.predicted, is_regression=True)


def _text(value: Any) -> str:
    return "none" if value is None else json.dumps(value, default=methodcaller("tolist"))


def _row(result: Result, row: int) -> str:
    return f"row {row if result.rows is None else result.rows[row]}"


def _label(result: Result, code: Any) -> str:
    if not result.classes:
        return _text(code)
    return repr(result.classes[code]) if code >= 0 else "no class"


def _run_pairs(ours: Result, weka: Result) -> Iterator[tuple[str, FoldRun, FoldRun]]:
    for a, b in zip(ours.runs, weka.runs, strict=True):
        yield f"repeat {a.repeat}, fold {a.fold}", a, b


def _inputs(ours: Result, weka: Result, schema: Schema) -> Iterator[Difference]:
    assert ours.seen and weka.seen, "both jobs must be traced"
    seen = [_without_texts(side, schema) for side in (ours.seen, weka.seen)]
    yield from _data(seen[0], seen[1], schema.names)
    if not np.array_equal(ours.rows, weka.rows):  # type: ignore[arg-type]
        yield Difference("folds", "the test rows", _text(ours.rows), _text(weka.rows))
    for repeat, row in _unequal(ours.labels, weka.labels):
        labels = (_label(side, side.labels[repeat, row]) for side in (ours, weka))
        yield Difference("noise", f"repeat {repeat}, {_row(ours, row)}", *labels)
    # Training noise follows the folds, so here they come first.
    for repeat, row in _unequal(ours.fold, weka.fold):
        folds = (f"tested in fold {side.fold[repeat, row]}" for side in (ours, weka))
        yield Difference("folds", f"repeat {repeat}, {_row(ours, row)}", *folds)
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


def _without_texts(seen: Seen, schema: Schema) -> Seen:
    """Of a string or relational column, keep only which cells are missing."""
    is_text = [each.kind in TEXT_KINDS for each in schema.attributes]
    if not any(is_text) or len(seen.labels) != len(is_text):
        return seen
    labels = tuple(() if text else own for own, text in zip(seen.labels, is_text, strict=True))
    return seen._replace(labels=labels, values=np.where(is_text, seen.values * 0, seen.values))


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


def _filters(ours: Result, weka: Result) -> Iterator[Difference]:
    for place, a, b in _run_pairs(ours, weka):
        for number, tables in enumerate(zip(a.model.filtered, b.model.filtered, strict=False)):
            for part, x, y in zip(("training", "test"), *tables, strict=True):
                where = f"{place}, after filter {number}"
                if x.columns != y.columns:
                    columns = str(x.columns), str(y.columns)
                    yield Difference("filter", f"{where}, the columns", *columns)
                names = [each.name for each in x.schema.attributes if each.kind not in TEXT_KINDS]
                for found in _data(Seen.of(x[names]), Seen.of(y[names]), names):
                    yield found._replace(
                        stage="filter", place=f"{where}, {part} set, {found.place}"
                    )


def _structure(ours: Result, weka: Result) -> Iterator[Difference]:
    """Go down nested ensembles a level at a time: what an outer one does moves the inner seeds."""
    level = [_Models(place, a.model, b.model) for place, a, b in _run_pairs(ours, weka)]
    while level := [pair for pair in level if pair.ours.members and pair.weka.members]:
        for pair in level:
            yield from _facts(pair)
        level = [
            _Models(f"{place}, member {number}", *members)
            for place, a, b in level
            for number, members in enumerate(zip(a.members, b.members, strict=False))
        ]


def _facts(pair: _Models) -> Iterator[Difference]:
    """Two ensembles of one kind and size are held to the facts that both show."""
    ours, weka = pair.ours, pair.weka
    alike = (ours.kind, len(ours.members)) == (weka.kind, len(weka.members))
    for stage, place in {**weka.facts, **ours.facts}:
        a, b = ours.facts.get((stage, place)), weka.facts.get((stage, place))
        if a is None or b is None:
            same = alike
        elif isinstance(a, np.ndarray):
            same = np.array_equal(a, b, equal_nan=True)
        else:
            same = a == b
        if not same:
            yield Difference(stage, f"{pair.place}, {place}", _text(a), _text(b))


def _members(ours: Result, weka: Result) -> Iterator[Difference]:
    a, b = ours.member_proba, weka.member_proba
    if a is None or b is None or a.shape != b.shape:
        return
    for repeat, member, row, _ in _places(_apart(a, b, not ours.classes)):
        place = (
            f"repeat {repeat}, fold {ours.fold[repeat, row]}, member {member}, {_row(ours, row)}"
        )
        yield Difference("member", place, *(_text(side[repeat, member, row]) for side in (a, b)))


def _predictions(ours: Result, weka: Result) -> Iterator[Difference]:
    """Another class is more telling than another probability, so it comes first."""
    apart = _apart(ours.proba, weka.proba, not ours.classes)
    cells = chain(_places(mismatched(ours, weka)), _places(apart))
    for repeat, row, *_ in cells:
        answers = (
            f"{_label(side, side.predicted[repeat, row])} {_text(side.proba[repeat, row])}"
            for side in (ours, weka)
        )
        place = f"repeat {repeat}, fold {ours.fold[repeat, row]}, {_row(ours, row)}"
        yield Difference("prediction", place, *answers)
