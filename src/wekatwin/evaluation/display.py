"""A Result in a notebook: WEKA's main figures, and for a nominal class its two tables."""

from collections.abc import Sequence
from math import isnan

import numpy as np

from wekatwin.evaluation.metrics import Metrics, RegressionMetrics
from wekatwin.evaluation.result import Result
from wekatwin.pages import Table, counted, notebook_html

_MOST_CLASSES = 12


def result_html(result: Result) -> str:
    (repeats, rows), metrics = result.labels.shape, result.metrics
    folds = int(result.fold.max(initial=0)) + 1
    parts = [f"{counted(rows, 'row')} tested"]
    parts += [counted(n, noun) for n, noun in [(folds, "fold"), (repeats, "repeat")] if n > 1]
    subtitle = ", ".join([*parts, f"WEKA {result.weka_version}"])
    facts = {"Scheme": result.scheme} | figures(metrics)
    if metrics.unclassified:
        facts["Unclassified"] = _count(metrics.unclassified)
    if isinstance(metrics, RegressionMetrics):
        return notebook_html("Result", subtitle, facts)
    classes = result.classes[:_MOST_CLASSES]
    cut = f" (the first {len(classes)} of {len(result.classes):,})" * (classes != result.classes)
    tables = [_by_class(metrics, classes, cut), _confusion(metrics, classes, cut)]
    return notebook_html("Result", subtitle, facts, tables)


def figures(metrics: Metrics | RegressionMetrics) -> dict[str, str]:
    """The main figures as text, by name."""
    errors = {
        "Mean absolute error": _number(metrics.mean_absolute_error),
        "Root mean squared error": _number(metrics.root_mean_squared_error),
    }
    if not isinstance(metrics, RegressionMetrics):
        accuracy = _number(metrics.correct / (metrics.total or np.nan), "{:.2%}")
        return {"Accuracy": accuracy, "Kappa": _number(metrics.kappa), **errors}
    return {
        "Correlation": _number(metrics.correlation),
        **errors,
        "Relative absolute error": _number(metrics.relative_absolute_error, "{:.2f}%"),
        "Root relative squared error": _number(metrics.root_relative_squared_error, "{:.2f}%"),
    }


def _by_class(metrics: Metrics, classes: Sequence[str], cut: str) -> Table:
    columns = metrics.precision, metrics.recall, metrics.f_measure, metrics.roc_area
    rows = [
        [label, *(_number(value, "{:.3f}") for value in values)]
        for label, *values in zip(classes, *columns, strict=False)
    ]
    headings = ["Class", "Precision", "Recall", "F-measure", "ROC area"]
    return Table(f"By class{cut}", headings, rows, "<>>>>")


def _confusion(metrics: Metrics, classes: Sequence[str], cut: str) -> Table:
    totals = metrics.confusion.sum(axis=1, keepdims=True)
    shown = np.s_[: len(classes), : len(classes)]
    shares = (metrics.confusion / np.where(totals > 0, totals, 1))[shown]
    pairs = zip(classes, metrics.confusion[shown], strict=True)
    return Table(
        f"Confusion matrix{cut}",
        ["Actual ↓  Predicted →", *classes],
        [[label, *map(_count, counts)] for label, counts in pairs],
        "<" + ">" * len(classes),
        [[0, *row] for row in shares.tolist()],
    )


def _number(value: float, form: str = "{:,.4f}") -> str:
    return "?" if isnan(value) else form.format(value)


def _count(weight: float) -> str:
    return f"{weight:,.2f}".removesuffix(".00")
