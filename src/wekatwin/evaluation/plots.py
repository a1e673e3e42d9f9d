"""Pictures of a Result. Each draws on the axes given, or on a new figure."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from matplotlib import pyplot
from matplotlib.axes import Axes

from wekatwin.arrays import Floats

#: With more classes, the numbers no longer fit into the cells.
_MOST_NUMBERED = 26


def plot_roc(curves: Mapping[str, pd.DataFrame], ax: Axes | None) -> Axes:
    """`curves` are those of `Result.roc_curve`, by their words in the legend."""
    ax = _unit_square(ax, "False positive rate", "True positive rate")
    if not ax.lines:
        ax.plot([0, 1], [0, 1], color="0.7", linestyle=":", linewidth=1)  # chance
    for words, curve in curves.items():
        ax.plot(curve["fpr"], curve["tpr"], label=_as_text(words))
    ax.legend(loc="lower right", fontsize="small")
    return ax


def plot_precision_recall(curves: Mapping[str, pd.DataFrame], ax: Axes | None) -> Axes:
    """In steps, since the area under those is WEKA's PRC area."""
    ax = _unit_square(ax, "Recall", "Precision")
    for words, curve in curves.items():
        precision = curve["precision"].ffill()  # no row reaches the last threshold
        ax.step(curve["tpr"], precision, where="post", label=_as_text(words))
    ax.legend(loc="lower left", fontsize="small")
    return ax


def plot_confusion(confusion: Floats, classes: Sequence[str], ax: Axes | None) -> Axes:
    if ax is None:
        side = float(np.clip(0.42 * len(classes) + 2, 4, 14))
        ax = pyplot.subplots(figsize=(side, side), layout="constrained")[1]
    ax.imshow(confusion, cmap="Blues", vmin=0)
    names = [_as_text(label) for label in classes]
    ax.set_xticks(range(len(names)), names)
    ax.set_yticks(range(len(names)), names)
    ax.set(xlabel="Predicted class", ylabel="Actual class")
    if len(names) * max(map(len, names)) > 30:
        pyplot.setp(ax.get_xticklabels(), rotation=45, ha="right", rotation_mode="anchor")
    if len(classes) <= _MOST_NUMBERED:
        size = "medium" if len(classes) <= 6 else "x-small"
        for (actual, predicted), weight in np.ndenumerate(confusion):
            colour = "white" if weight > 0.6 * confusion.max() else "black"
            words = f"{round(weight, 2):.10g}"
            ax.text(predicted, actual, words, ha="center", va="center", color=colour, size=size)
    return ax


def _unit_square(ax: Axes | None, xlabel: str, ylabel: str) -> Axes:
    if ax is None:
        ax = pyplot.subplots(figsize=(4.8, 4.8), layout="constrained")[1]
    ax.set(xlabel=xlabel, ylabel=ylabel, xlim=(-0.02, 1.02), ylim=(-0.02, 1.02), aspect="equal")
    return ax


def _as_text(words: str) -> str:
    """Matplotlib takes $ for a formula, and leaves a name that starts with _ out of a legend."""
    words = words.replace("$", r"\$")
    return f" {words}" if words.startswith("_") else words
