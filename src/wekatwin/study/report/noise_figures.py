"""The figures for `noise_tables`. Each is drawn only if the study has its data."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import matplotlib
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from wekatwin.arrays import Floats
from wekatwin.study.design import Design
from wekatwin.study.report import panels
from wekatwin.study.report.noise_tables import weak_shares
from wekatwin.study.scores import Scores

NAMES = ("robustness", "kappa-error", "kappa-error-pairs", "relevance", "sweep")
#: Of one cloud. More would hide each other, and swell the page.
_MOST_POINTS = 600
_KAPPA, _ERROR = "Kappa between two members", "Mean error of the two"


def noise_figures(
    scores: Scores, tables: Mapping[str, pd.DataFrame]
) -> Iterator[tuple[str, Figure]]:
    design, has_levels = scores.design, len(scores.design.noise) > 1
    losses, centres = (scores.of_whole_sets(tables[name]) for name in ("robustness", "kappa_error"))
    if len(losses) and has_levels:
        titles = {"Relative loss of accuracy (RLA)": "rla", "Equalized loss (ELA)": "ela"}
        curves = [(title, _means(design, losses, name)) for title, name in titles.items()]
        yield "robustness", panels.by_scheme(design, curves, 2)
    if len(centres):
        paths = np.stack([_means(design, centres, name) for name in ("kappa", "error")], axis=-1)
        shown = {s: path for s, path in enumerate(paths) if not np.isnan(path).all()}
        yield "kappa-error", _centres(design, shown)
        yield "kappa-error-pairs", _clouds(scores, shown)
    if len(tables["relevance"]) and has_levels:
        by_dataset = weak_shares(tables["relevance"]).groupby("dataset", sort=False)
        curves = [(str(name), _means(design, part, "share")) for name, part in by_dataset]
        yield "relevance", panels.by_scheme(design, curves, 4, "In weak columns (%)")
    if len(tables["sweep"]):
        yield "sweep", _sweep(scores, tables["sweep"])


def _means(design: Design, table: pd.DataFrame, column: str) -> Floats:
    """Return schemes × noise levels: the mean over the table's data sets."""
    means = table.pivot_table(column, index="scheme", columns="noise")
    return means.reindex([each.label for each in design.schemes], columns=design.noise).to_numpy()


def _level_colours(levels: Sequence[int]) -> dict[int, Any]:
    colours = matplotlib.colormaps["viridis"](np.linspace(0.05, 0.8, len(levels)))
    return dict(zip(levels, colours, strict=True))


def _centres(design: Design, paths: Mapping[int, Floats]) -> Figure:
    """`paths` has levels × (kappa, error), by a scheme's place."""
    labels = [design.schemes[place].label for place in paths]
    figure, (axes,) = panels.lay_out(1, 1, 8.4, 4.6, labels, _KAPPA, _ERROR)
    lines = {}
    for label, (place, path) in zip(labels, paths.items(), strict=True):
        style = panels.style_of(design, design.schemes[place])
        (lines[label],) = axes.plot(*path.T, **style)
        axes.plot(*path[0], color=style["color"], marker=style["marker"], markersize=9)
    first, last = design.noise[0], design.noise[-1]
    course = f": from {first}% noise, the large mark, to {last}%" if last > first else ""
    axes.set_title(f"Each ensemble's centre{course}")
    panels.add_legend(figure, lines)
    return figure


def _clouds(scores: Scores, paths: Mapping[int, Floats]) -> Figure:
    """One panel an ensemble: its pairs at the lowest, middle and highest level, and its centre."""
    design = scores.design
    levels = sorted({0, len(design.noise) // 2, len(design.noise) - 1})
    colours = _level_colours(levels)
    keys = {
        f"Pairs at {design.noise[level]}% noise": Line2D([], [], color=colour, marker="o", ls="")
        for level, colour in colours.items()
    }
    across = min(math.ceil(math.sqrt(len(paths))), 4)
    width = 5.6 if across == 1 else min(11.2 / across, 4.4)
    labels = [*keys, "The centre"]
    figure, every_axes = panels.lay_out(
        len(paths), across, width, 0.72 * width, labels, _KAPPA, _ERROR
    )
    for axes in every_axes[1:]:
        axes.sharex(every_axes[0])
        axes.sharey(every_axes[0])
    for axes, (scheme, path) in zip(every_axes, paths.items(), strict=True):
        for level, colour in colours.items():
            _add_cloud(axes, scores, scheme, level, colour)
        (keys["The centre"],) = axes.plot(*path.T, color="black", marker="o", markersize=3)
        for level, colour in colours.items():
            axes.plot(*path[level], marker="o", markersize=7, color=colour, markeredgecolor="black")
        panels.set_title(axes, design.schemes[scheme].label, width)
    panels.add_legend(figure, keys)
    return figure


def _add_cloud(axes: Axes, scores: Scores, scheme: int, level: int, colour: Any) -> None:
    whole = np.flatnonzero(scores.complete).tolist()
    cells = (scores.inside.get((data, scheme, level)) for data in whole)
    pairs = np.vstack([np.empty((0, 2)), *(each.pairs.reshape(-1, 2) for each in cells if each)])
    drawn = np.random.default_rng(0).permutation(pairs)[:_MOST_POINTS]
    axes.scatter(
        drawn[:, 0], drawn[:, 1], s=7, color=colour, alpha=0.45, linewidths=0, rasterized=True
    )


def _sweep(scores: Scores, table: pd.DataFrame) -> Figure:
    """One panel for each scheme that was swept, and one line a noise level."""
    design, metric, count = scores.design, scores.metric, table.swept.nunique()
    colours, across = _level_colours(design.noise), min(count, 3)
    width, labels = min(11.2 / across, 5.6), [f"{level}% noise" for level in design.noise]
    titles = f"Value of {design.sweep}", f"Mean {metric.words}{metric.in_unit}"
    figure, every_axes = panels.lay_out(count, across, width, 0.7 * width, labels, *titles)
    for axes in every_axes[1:]:
        axes.sharey(every_axes[0])
    lines, values = {}, np.unique(table.value)
    for axes, (name, part) in zip(every_axes, table.groupby("swept", sort=False), strict=True):
        for level, label in zip(design.noise, labels, strict=True):
            points = part[part.noise == level].sort_values("value")
            style = {"color": colours[level], "marker": "o", "markersize": 4}
            (lines[label],) = axes.plot(points.value, points[metric.name], **style)
        if 0 < 10 * values[0] <= values[-1]:
            axes.set_xscale("log")
            axes.minorticks_off()
        ticks = values[:: 1 + len(values) // 10]
        axes.set_xticks(ticks, [f"{value:g}" for value in ticks])
        panels.set_title(axes, str(name), width)
    panels.add_legend(figure, lines)
    return figure
