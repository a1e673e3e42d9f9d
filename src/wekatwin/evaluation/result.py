"""What an engine hands back: every prediction, and the figures that follow from them."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wekatwin.arrays import Floats, Ints
from wekatwin.data.cost_matrix import as_cost_matrix
from wekatwin.data.dataset import Dataset
from wekatwin.errors import DataError
from wekatwin.learners.model import Trace
from wekatwin.release import release_named
from wekatwin.scores.curve import threshold_curve
from wekatwin.scores.extras import total_cost
from wekatwin.scores.metrics import Metrics, RegressionMetrics, measure_any, predicted_classes
from wekatwin.scores.summary import summary_text

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

_BY_CLASS = (
    "tp_rate",
    "fp_rate",
    "precision",
    "recall",
    "f_measure",
    "mcc",
    "roc_area",
    "prc_area",
)
_CURVE_COLUMNS = {
    "threshold": "Threshold",
    "fpr": "False Positive Rate",
    "tpr": "True Positive Rate",
    "precision": "Precision",
}


class Seen(NamedTuple):
    """A table as one engine holds it: the data that it read, or what a filter made."""

    #: Per column in file order: its nominal labels, or () if it has none.
    labels: tuple[tuple[str, ...], ...]
    target: int
    values: Floats
    weights: Floats

    @staticmethod
    def of(data: Dataset) -> Seen:
        labels = tuple(attribute.labels for attribute in data.schema.attributes)
        return Seen(labels, data.schema.class_position, data.values, data.weights)


class FoldRun(NamedTuple):
    """One fold of one repeat. Rows are positions in the file, in the order that they were used."""

    repeat: int
    fold: int
    train_rows: Ints
    #: The class that the learner was given for each of `train_rows`, as in `Result.labels`.
    train_labels: NDArray[Any]
    test_rows: Ints
    model: Trace = Trace()
    #: The model as WEKA prints it.
    text: str | None = None


@dataclass(frozen=True, eq=False, repr=False)
class Result:
    """The predictions of an evaluation. Rows are in file order, classes in declared order.

    Only rows that were tested are here. A split or a test set counts as one repeat of one fold.
    """

    #: Repeats × rows × classes. For a numeric class the last axis holds just the prediction.
    proba: Floats
    #: Repeats × rows: the fold, from 0, in which each row was tested.
    fold: Ints
    #: Repeats × rows: the class that each row was scored against; -1 if missing. For a numeric
    #: class, its value or NaN.
    labels: NDArray[Any]
    weights: Floats
    #: Empty for a numeric class.
    classes: tuple[str, ...]
    #: The command line that ran, with full class names.
    scheme: str
    #: The release's name, such as "3.9", from our engine; its number, such as "3.9.7", from WEKA.
    weka_version: str
    #: CPU time of folding, building and predicting. Ours leaves out compiling.
    cpu_seconds: float
    #: Repeats × members × rows × classes, for an ensemble whose job asked for it. A member that a
    #: fold lacks, as when boosting stops early, has NaN there.
    member_proba: Floats | None = None
    seen: Seen | None = None
    runs: tuple[FoldRun, ...] = ()
    #: Repeats × folds × classes: what ZeroR predicts from each fold's training rows. The relative
    #: errors are relative to it. None for a saved model, whose training rows are not known.
    prior: Floats | None = None
    #: Each row's position in its file.
    rows: Ints | None = None
    #: Repeats × folds × 2: the CPU time of building each fold's model, and of its predictions.
    fold_seconds: Floats | None = None
    #: For a result from real WEKA: a stage that WEKA did not do itself.
    note: str | None = None
    #: What really ran: "python" or "weka".
    engine: str = "python"
    #: With `return_estimator=True`: each fold's fitted model, repeat by repeat.
    estimators: tuple[Any, ...] = ()

    @property
    def predicted(self) -> NDArray[Any]:
        """Repeats × rows: the first most probable class, or -1 if no probability is above 0.

        For a numeric class, the predicted value, or NaN if there is none.
        """
        return predicted_classes(self.proba) if self.classes else self.proba[..., 0]

    @property
    def accuracy(self) -> float:
        """The weight of correct predictions over that of rows with a known class, pooled.

        NaN for a numeric class.
        """
        scored = self._scored()
        return float(scored[self.predicted == self.labels].sum() / (scored.sum() or np.nan))

    @property
    def fold_accuracy(self) -> Floats:
        """Repeats × folds: each fold's own accuracy; NaN if it has no row with a known class."""
        scored = self._scored()
        totals, correct = (
            np.array([np.bincount(*pair) for pair in zip(self.fold, weights, strict=True)])
            for weights in (scored, scored * (self.predicted == self.labels))
        )
        return correct / np.where(totals > 0, totals, np.nan)

    def _scored(self) -> Floats:
        """Repeats × rows: each row's weight in the accuracy."""
        return self.weights * (self.labels >= 0) * bool(self.classes)

    @property
    def metrics(self) -> Metrics | RegressionMetrics:
        """The figures of WEKA's Evaluation, pooled over the repeats: `metrics["kappa"]`."""
        proba, labels, weights = self._pooled()
        prior = np.full_like(proba, np.nan)
        if self.prior is not None:
            prior = np.take_along_axis(self.prior, self.fold[..., None], 1).reshape(proba.shape)
        return measure_any(proba, prior, labels, weights, release_named(self.weka_version))

    def to_frame(self) -> pd.DataFrame:
        """Return one row a prediction: `repeat`, `row`, `fold`, `actual` and `predicted`.

        `row` is the position in the data, from 0. Each class has a column `p_LABEL`.

        Examples
        --------
        >>> import wekatwin as wt
        >>> list(wt.cross_validate("J48", "labor").to_frame())
        ['repeat', 'row', 'fold', 'actual', 'predicted', 'p_bad', 'p_good']
        """
        import pandas as pd

        repeat, row = np.indices(self.fold.shape).reshape(2, -1)
        row = row if self.rows is None else self.rows[row]
        columns: dict[str, Any] = {"repeat": repeat, "row": row, "fold": self.fold.ravel()}
        for name, values in {"actual": self.labels, "predicted": self.predicted}.items():
            columns[name] = values.ravel()
            if self.classes:
                columns[name] = pd.Categorical.from_codes(columns[name], self.classes)
        for code, label in enumerate(self.classes):
            columns[f"p_{label}"] = self.proba[..., code].ravel()
        return pd.DataFrame(columns)

    def by_class(self) -> pd.DataFrame:
        """Return WEKA's "Detailed Accuracy By Class", with a row for each class."""
        import pandas as pd

        metrics = self._class_metrics("table of classes")
        columns = {name: metrics[name] for name in _BY_CLASS}
        return pd.DataFrame(columns, pd.Index(self.classes, name="class"))

    def _class_metrics(self, wanted: str) -> Metrics:
        if not isinstance(metrics := self.metrics, Metrics):
            raise DataError(f"There is no {wanted}: the class is numeric.")
        return metrics

    def total_cost(self, matrix: Any) -> float:
        """Return WEKA's total cost, pooled over the repeats.

        `matrix[i][j]` is the cost of predicting class j for a row of class i. It may also be
        WEKA's text, such as "[0 5; 1 0]", or the path of a cost file.
        """
        return total_cost(*self._pooled(), as_cost_matrix(matrix, len(self.classes)))

    def roc_curve(self, label: Any) -> pd.DataFrame:
        """Return WEKA's threshold curve for one class, pooled over the repeats.

        The columns are `threshold`, which rises, and the `fpr`, `tpr` and `precision` of predicting
        `label` from that probability up. The area under it is the class's `roc_area`.
        """
        import pandas as pd

        if str(label) not in self.classes:
            found = f"the classes are {self.classes}" if self.classes else "the class is numeric"
            raise DataError(f"There is no curve for {label!r}: {found}.")
        (proba, labels, weights), code = self._pooled(), self.classes.index(str(label))
        curve = threshold_curve(proba[:, code], labels == code, weights)
        return pd.DataFrame({ours: curve[wekas] for ours, wekas in _CURVE_COLUMNS.items()})

    def plot_roc(self, label: Any = None, *, ax: Axes | None = None) -> Axes:
        """Draw the ROC curve of the class `label`, or of each class, and return the axes.

        To set several results side by side, give them the same `ax`.
        """
        from wekatwin.evaluation.plots import plot_roc

        return plot_roc(self._curves(label, "roc_area"), ax)

    def plot_precision_recall(self, label: Any = None, *, ax: Axes | None = None) -> Axes:
        """Draw the precision-recall curve of the class `label`, or of each; return the axes."""
        from wekatwin.evaluation.plots import plot_precision_recall

        return plot_precision_recall(self._curves(label, "prc_area"), ax)

    def plot_confusion(self, *, ax: Axes | None = None) -> Axes:
        """Draw the confusion matrix, with a row for each actual class, and return the axes."""
        from wekatwin.evaluation.plots import plot_confusion

        return plot_confusion(self._class_metrics("confusion matrix").confusion, self.classes, ax)

    def _curves(self, label: Any, area: str) -> dict[str, pd.DataFrame]:
        """By their words in a legend. The curve of one class is named after the scheme."""
        areas = dict(zip(self.classes, self._class_metrics("curve")[area], strict=True))
        if label is None:
            tested = [each for code, each in enumerate(self.classes) if code in self.labels]
            return {f"{each} (area {areas[each]:.3f})": self.roc_curve(each) for each in tested}
        curve = self.roc_curve(label)
        names = re.findall(r"weka\.classifiers\.[\w.]*\.(\w+)", self.scheme)
        scheme = " / ".join(names[:2]) or self.scheme.partition("(")[0]
        return {f"{label}: {scheme} (area {areas[str(label)]:.3f})": curve}

    def _pooled(self) -> tuple[Floats, NDArray[Any], Floats]:
        """The probabilities, labels and weights, with one line a prediction."""
        proba = self.proba.reshape(-1, self.proba.shape[2])
        return proba, self.labels.ravel(), np.tile(self.weights, len(self.labels))

    def summary(self) -> str:
        """Return `metrics` as WEKA 3.9 prints them: summary, per-class table, confusion matrix."""
        text = summary_text(self.metrics, self.classes, relative=self.prior is not None).rstrip()
        return f"{text}\n\n{self.note}" if self.note else text

    def __repr__(self) -> str:
        repeats, rows = self.labels.shape
        figure = f"accuracy {self.accuracy:.4f}"
        if not self.classes:
            figure = f"root mean squared error {self.metrics.root_mean_squared_error:.4g}"
        return f"<Result of {self.scheme}: {repeats} × {rows} rows, {figure}>"

    def _repr_html_(self) -> str:
        import pandas as pd

        from wekatwin.pages import counted, notebook_html

        (repeats, rows), metrics, tables = self.labels.shape, self.metrics, {}
        if isinstance(metrics, Metrics):
            by_class = self.by_class()[["precision", "recall", "f_measure", "roc_area"]]
            confusion = pd.DataFrame(metrics.confusion, self.classes, self.classes)
            tables["By class"] = by_class.rename_axis(None).round(3)
            tables["Confusion matrix: a row for each actual class"] = confusion.round(
                2
            ).convert_dtypes()
        subtitle = (
            f"{counted(rows, 'row')} tested, {counted(repeats, 'repeat')}, WEKA {self.weka_version}"
        )
        return notebook_html("Result", subtitle, {"Scheme": self.scheme} | self._figures(), tables)

    def _figures(self) -> dict[str, str]:
        """The main figures as text, by name."""
        metrics = self.metrics
        if isinstance(metrics, Metrics):
            figures = {"Accuracy": f"{self.accuracy:.2%}", "Kappa": f"{metrics.kappa:.4f}"}
        else:
            figures = {"Correlation": f"{metrics.correlation:.4f}"}
        figures["Mean absolute error"] = f"{metrics.mean_absolute_error:.4g}"
        figures["Root mean squared error"] = f"{metrics.root_mean_squared_error:.4g}"
        if metrics.unclassified:
            figures["Unclassified"] = f"{metrics.unclassified:g}"
        return figures


def only_tested(result: Result) -> Result:
    """Leave out the rows whose fold is -1. Each repeat tests the same rows."""
    rows = np.flatnonzero(result.fold[0] >= 0)
    if len(rows) == len(result.weights):
        return replace(result, rows=rows)
    return replace(
        result,
        rows=rows,
        weights=result.weights[rows],
        member_proba=None if result.member_proba is None else result.member_proba[:, :, rows],
        **{name: getattr(result, name)[:, rows] for name in ("proba", "fold", "labels")},
    )
