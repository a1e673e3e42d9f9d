"""A cross-validation's figures as text, under the names that WEKA gives them."""

import math
from collections.abc import Sequence
from string import ascii_lowercase

from wekatwin.evaluation.metrics import Metrics, RegressionMetrics
from wekatwin.text_table import table


def summary_text(metrics: Metrics | RegressionMetrics, classes: Sequence[str]) -> str:
    if isinstance(metrics, RegressionMetrics):
        rows = [
            ["Correlation coefficient", _trimmed(metrics.correlation)],
            ["Mean absolute error", _trimmed(metrics.mean_absolute_error)],
            ["Root mean squared error", _trimmed(metrics.root_mean_squared_error)],
            ["Relative absolute error", f"{_trimmed(metrics.relative_absolute_error)} %"],
            ["Root relative squared error", f"{_trimmed(metrics.root_relative_squared_error)} %"],
            ["Total Number of Instances", _trimmed(metrics.total)],
        ]
        return f"=== Summary ===\n\n{table(rows, '<>')}"
    parts = {
        "Summary": _overall(metrics),
        "Detailed Accuracy By Class": _by_class(metrics, classes),
        "Confusion Matrix": _confusion(metrics, classes),
    }
    return "\n\n".join(f"=== {title} ===\n\n{text}" for title, text in parts.items())


def _overall(metrics: Metrics) -> str:
    def share(name: str, weight: float) -> list[str]:
        percent = 100 * weight / metrics.total if metrics.total else math.nan
        return [name, _trimmed(weight), f"{_trimmed(percent)} %"]

    rows = [
        share("Correctly Classified Instances", metrics.correct),
        share("Incorrectly Classified Instances", metrics.incorrect),
        ["Kappa statistic", _trimmed(metrics.kappa), ""],
        ["Mean absolute error", _trimmed(metrics.mean_absolute_error), ""],
        ["Root mean squared error", _trimmed(metrics.root_mean_squared_error), ""],
        *([share("UnClassified Instances", metrics.unclassified)] if metrics.unclassified else []),
        ["Total Number of Instances", _trimmed(metrics.total), ""],
    ]
    return table(rows, "<>>")


def _by_class(metrics: Metrics, classes: Sequence[str]) -> str:
    columns = metrics.precision, metrics.recall, metrics.f_measure, metrics.roc_area
    rows = [
        [*(_rounded(value, 3) for value in values), label]
        for label, *values in zip(classes, *columns, strict=True)
    ]
    return table([["Precision", "Recall", "F-Measure", "ROC Area", "Class"], *rows], ">>>><")


def _confusion(metrics: Metrics, classes: Sequence[str]) -> str:
    letters = [_letters(number) for number in range(len(classes))]
    rows = [
        [*(_trimmed(count, 2) for count in counts), f"| {letter} = {label}"]
        for counts, letter, label in zip(metrics.confusion, letters, classes, strict=True)
    ]
    return table([[*letters, "<-- classified as"], *rows], ">" * len(classes) + "<")


def _letters(number: int) -> str:
    """a to z, then aa, ab and so on."""
    return (_letters(number // 26 - 1) if number >= 26 else "") + ascii_lowercase[number % 26]


def _rounded(value: float, decimals: int) -> str:
    if math.isnan(value):
        return "?"
    # WEKA rounds a half up, and Python to the even digit. Only a half is this close to one.
    return f"{math.nextafter(value, value * 2):z.{decimals}f}"


def _trimmed(value: float, decimals: int = 4) -> str:
    return _rounded(value, decimals).rstrip("0").rstrip(".")
