"""The metrics by which a study can compare schemes."""

from typing import NamedTuple

from wekatwin.errors import DataError


class Metric(NamedTuple):
    #: As in `--metric`, and in the tables' names and columns.
    name: str
    #: Within a sentence.
    words: str
    unit: str = ""
    #: Decimals to print.
    digits: int = 3
    #: 1 if higher is better, and -1 if lower is.
    sign: int = 1

    @property
    def heading(self) -> str:
        return self.words[0].upper() + self.words[1:] + self.in_unit

    @property
    def in_unit(self) -> str:
        return f" ({self.unit})" if self.unit else ""


ACCURACY = Metric("accuracy", "accuracy", "%", digits=2)
CPU_TIME = Metric("cpu_seconds", "CPU time", "s a fold", digits=4, sign=-1)
METRICS = {
    metric.name: metric
    for metric in (
        ACCURACY,
        Metric("kappa", "kappa"),
        Metric("f_measure", "F-measure"),
        Metric("roc_area", "ROC area"),
        Metric("root_mean_squared_error", "RMSE", sign=-1),
        CPU_TIME,
        Metric("mcc", "MCC"),
        Metric("balanced_accuracy", "balanced accuracy"),
    )
}


def metric_named(name: str) -> Metric:
    if not isinstance(name, str) or name not in METRICS:
        raise DataError(f"The metric must be one of {', '.join(METRICS)}, not {name!r}.")
    return METRICS[name]
