"""The Evaluation that a Bagging keeps of its out-of-bag rows."""

import math
from dataclasses import fields
from typing import Any

import numpy as np

from wekatwin.data.examples import Header
from wekatwin.scores.metrics import Metrics, RegressionMetrics, kappa_of
from wekatwin.storage.weka.objects import JavaObject
from wekatwin.storage.weka.reading import Reading


@np.errstate(all="ignore")
def summary_of(java: JavaObject, header: Header, reading: Reading) -> Metrics | RegressionMetrics:
    """Return the figures that the summary prints. Any other is NaN."""

    def field(name: str) -> np.float64:
        return np.float64(java.number(f"m_{name}"))

    total, unclassified = field("WithClass"), field("Unclassified")
    classified = total - unclassified
    absolute, squared = field("SumAbsErr") / classified, np.sqrt(field("SumSqrErr") / classified)
    figures: dict[str, Any] = {
        "total": total,
        "unclassified": unclassified,
        "ignored": field("MissingClass"),
        "mean_absolute_error": absolute,
        "root_mean_squared_error": squared,
        "relative_absolute_error": 100 * absolute / (field("SumPriorAbsErr") / total),
        "root_relative_squared_error": 100 * squared / np.sqrt(field("SumPriorSqrErr") / total),
    }
    if header.is_regression:
        actual, predicted = field("SumClass"), field("SumPredicted")
        spread = field("SumSqrClass") - actual * actual / classified
        spread *= field("SumSqrPredicted") - predicted * predicted / classified
        covariance = field("SumClassPredicted") - actual * predicted / classified
        return RegressionMetrics(0.0 if spread <= 0 else covariance / np.sqrt(spread), **figures)
    confusion = reading.table(java.array("m_ConfusionMatrix"), header.n_classes, header.n_classes)
    figures |= {"correct": field("Correct"), "incorrect": field("Incorrect")}
    figures["kappa"] = float(kappa_of(confusion))
    unknown: dict[str, Any] = {each.name: math.nan for each in fields(Metrics)}
    return Metrics(**unknown | figures)
