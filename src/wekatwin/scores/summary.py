"""The summary, the table of classes and the confusion matrix."""

import math
from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Decimal
from string import ascii_lowercase

import numpy as np

from wekatwin.arrays import Floats
from wekatwin.data.sampling.java_text import aligned, double_text
from wekatwin.kernels.arithmetic.numeric import TOLERANCE
from wekatwin.scores.metrics import Metrics, RegressionMetrics

#: Each column's heading, padded to its width, and its field of `Metrics`.
_COLUMNS = {
    "TP Rate  ": "tp_rate",
    "FP Rate  ": "fp_rate",
    "Precision  ": "precision",
    "Recall   ": "recall",
    "F-Measure  ": "f_measure",
    "MCC      ": "mcc",
    "ROC Area  ": "roc_area",
    "PRC Area  ": "prc_area",
}


def summary_text(
    metrics: Metrics | RegressionMetrics,
    classes: Sequence[str],
    title: str = "Summary",
    *,
    relative: bool = True,
    by_class: bool = True,
    extras: Sequence[str] = (),
) -> str:
    """`relative` and `by_class` say whether to show the relative errors and the table.

    `extras` are lines from `extras.py`, which come before the errors.
    """
    parts = {title: overall_lines(metrics, relative, extras)}
    if isinstance(metrics, Metrics):
        if by_class:
            parts["Detailed Accuracy By Class"] = _by_class(metrics, classes)
        parts["Confusion Matrix"] = _confusion(metrics.confusion, classes)
    return "\n\n".join(
        f"=== {name} ===\n\n" + "".join(f"{line}\n" for line in lines)
        for name, lines in parts.items()
    )


def overall_lines(
    metrics: Metrics | RegressionMetrics, relative: bool, extras: Sequence[str] = ()
) -> list[str]:
    lines = _scores(metrics, relative, extras) if metrics.total > 0 else []
    if metrics.unclassified > TOLERANCE:
        lines.append(_share("UnClassified Instances", metrics.unclassified, metrics.total))
    lines.append(figure_line("Total Number of Instances", metrics.total))
    if metrics.ignored > 0:
        lines.append(figure_line("Ignored Class Unknown Instances".ljust(43), metrics.ignored))
    return lines


def _scores(
    metrics: Metrics | RegressionMetrics, relative: bool, extras: Sequence[str]
) -> list[str]:
    if isinstance(metrics, Metrics):
        lines = [
            _share("Correctly Classified Instances", metrics.correct, metrics.total),
            _share("Incorrectly Classified Instances", metrics.incorrect, metrics.total),
            figure_line("Kappa statistic", metrics.kappa),
        ]
    else:
        lines = [figure_line("Correlation coefficient", metrics.correlation)]
    lines += extras
    lines.append(figure_line("Mean absolute error", metrics.mean_absolute_error))
    lines.append(figure_line("Root mean squared error", metrics.root_mean_squared_error))
    if relative:
        lines.append(figure_line("Relative absolute error", metrics.relative_absolute_error, " %"))
        lines.append(
            figure_line("Root relative squared error", metrics.root_relative_squared_error, " %")
        )
    return lines


def figure_line(name: str, value: float, after: str = "") -> str:
    return f"{name:35}{aligned(value, 12, 4)}{after}"


def _share(name: str, weight: float, total: float) -> str:
    return figure_line(name, weight, f"     {aligned(100 * weight / total, 12, 4)} %")


def _by_class(metrics: Metrics, classes: Sequence[str]) -> list[str]:
    def row(name: str, values: Sequence[float]) -> str:
        pairs = zip(values, _COLUMNS, strict=True)
        return f"{name:17}" + "".join(_three_decimals(v).ljust(len(head)) for v, head in pairs)

    table = np.array([getattr(metrics, name) for name in _COLUMNS.values()]).T.tolist()
    averages = [getattr(metrics, f"weighted_{name}") for name in _COLUMNS.values()]
    return [
        " " * 17 + "".join(_COLUMNS) + "Class",
        *(row("", values) + label for values, label in zip(table, classes, strict=True)),
        row("Weighted Avg.", averages),
    ]


def _three_decimals(value: float) -> str:
    """Java's `%.3f`, which rounds the shortest digits and not the exact value; "?" for NaN.

    >>> _three_decimals(0.0625), _three_decimals(0.1235), f"{0.1235:.3f}"
    ('0.063', '0.124', '0.123')
    """
    if not math.isfinite(value):
        return "?" if math.isnan(value) else double_text(value)
    return str(Decimal(repr(value)).quantize(Decimal("0.001"), ROUND_HALF_UP))


def _confusion(confusion: Floats, classes: Sequence[str]) -> list[str]:
    # WEKA shows decimals only if some count lies above the nearest whole number.
    decimals = 2 if (confusion - confusion.round() >= 0.01).any() else 0
    point = 3 if decimals else 0
    # Not log10: by this quotient WEKA finds 1000 to have three digits.
    digits = int(math.log(confusion.max()) / math.log(10) + point) if confusion.any() else 0
    width = 1 + max(digits, int(math.log(len(classes)) / math.log(26)))
    heading = "".join(f" {_letters(n, width - point)}{' ' * point}" for n in range(len(classes)))
    lines = [f"{heading}   <-- classified as"]
    for number, (counts, label) in enumerate(zip(confusion.tolist(), classes, strict=True)):
        cells = "".join(f" {aligned(count, width, decimals)}" for count in counts)
        lines.append(f"{cells} | {_letters(number, width)} = {label}")
    return lines


def _letters(number: int, width: int) -> str:
    """a to z, then aa, ab and so on, padded or cut on the left to `width`."""
    if number < 0 or width <= 0:
        return " " * width
    return _letters(number // 26 - 1, width - 1) + ascii_lowercase[number % 26]
