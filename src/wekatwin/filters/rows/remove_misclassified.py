"""RemoveMisclassified: leave out the rows that a classifier gets wrong, as likely noise."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

import numpy as np

from wekatwin.arrays import Flags, Ints
from wekatwin.data.examples import Examples, check_class
from wekatwin.errors import DataError
from wekatwin.filters.base import RowFilter
from wekatwin.kernels.sampling import stratify
from wekatwin.schemes.classifier import Classifier
from wekatwin.schemes.nested import Nested
from wekatwin.schemes.options import Number, Switch, Whole, option
from wekatwin.schemes.scheme import Context


@dataclass(frozen=True)
class RemoveMisclassified(RowFilter):
    weka_class = "weka.filters.unsupervised.instance.RemoveMisclassified"

    classifier: Classifier = option(Nested("-W", "ZeroR", examples=("REPTree", "IBk -K 3")))
    #: Another column to take for the class. WEKA counts it from 0.
    target: int = option(Whole("-C", -1))
    #: Below 2, the classifier is tested on its own training rows.
    n_folds: int = option(Whole("-F", 0, examples=(3,)))
    #: How far off the prediction of a numeric class may be.
    threshold: float = option(Number("-T", 0.1, examples=(1.0,)))
    #: 0 goes on until a round removes nothing.
    most_rounds: int = option(Whole("-I", 0, examples=(1, 2)))
    invert: bool = option(Switch("-V"))

    def filtered(self, data: Examples, context: Context) -> Examples:
        judged = self._with_its_class(data)
        self.classifier.check(judged.header, context.release)
        kept, removed = np.arange(len(data.y)), [np.empty(0, np.int64)]
        for _ in range(self.most_rounds) if self.most_rounds > 0 else count():
            if len(kept) < max(self.n_folds, 1):
                break
            parts = list(self._parts(judged, kept))
            tested = np.concatenate([test for _, test in parts])
            right = np.concatenate([self._is_right(judged, *part, context) for part in parts])
            kept = tested[right]
            removed.append(tested[~right])
            if right.all():
                break
        return data.take(np.concatenate(removed) if self.invert else kept)

    def _with_its_class(self, data: Examples) -> Examples:
        if self.target >= data.header.width:
            raise DataError(
                f"RemoveMisclassified -C {self.target}: the data has {data.header.width} columns, "
                "and this option counts them from 0."
            )
        if self.target >= 0:
            data = data.class_as_column().column_as_class(self.target)
            check_class(data.to_dataset())
        elif not data.header.has_class:
            raise self.no_class_error()
        return data

    def _parts(self, data: Examples, rows: Ints) -> Iterator[tuple[Ints, Ints]]:
        """Yield training rows and test rows. Unlike in a cross-validation, nothing is shuffled."""
        if self.n_folds < 2:
            yield rows, rows
            return
        if not data.header.is_regression:
            rows = stratify(rows.astype(np.uint32), data.y, self.n_folds).astype(np.int64)
        folds = np.array_split(rows, self.n_folds)
        for number, test in enumerate(folds):
            yield np.concatenate(folds[:number] + folds[number + 1 :]), test

    def _is_right(self, data: Examples, train: Ints, test: Ints, context: Context) -> Flags:
        if not data.has_class[train].any():
            raise DataError("RemoveMisclassified is left with no training row that has a class.")
        model, rows = self.classifier.build(data.take(train), context), data.take(test)
        if not data.header.is_regression:
            return rows.has_class & (model.labels(rows.unlabelled(), in_sequence=True) == rows.y)
        answers = model.predict(rows.unlabelled(), in_sequence=True)[:, 0]
        return (answers >= rows.y - self.threshold) & (answers <= rows.y + self.threshold)
