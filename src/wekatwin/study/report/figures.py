"""The report's figures. Each scheme keeps its colour and marker in all of them."""

import math
import textwrap
import warnings
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import matplotlib
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from wekatwin.arrays import Floats
from wekatwin.files import replacing
from wekatwin.study.design import SINGLE, Design, SchemeInfo
from wekatwin.study.metrics import METRICS
from wekatwin.study.report.rank_diagram import rank_diagram
from wekatwin.study.report.ratios import COMPARISONS, ENOUGH_REPEATS, Curve
from wekatwin.study.scores import Scores

RATIO_FIGURES = {name: "ratio-" + name.lower().replace("/", "-") for name in COMPARISONS}
#: The name goes on with the noise level.
RANK_FIGURE = "critical-difference-noise"

_NAMES = (*RATIO_FIGURES.values(), "summary", *METRICS, "diversity")
# Without dates, the same results give the same files.
_FORMATS: dict[str, Any] = {"svg": {"Date": None}, "pdf": {"CreationDate": None}, "png": {}}
# Okabe and Ito's colours, which colour-blind readers can tell apart; then five unlike those.
_COLOURS = ["#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#333333"]
_COLOURS += ["#6A3D9A", "#8C510A", "#A0B100", "#999999", "#B0003A"]
_MARKERS = "os^DvPX"
#: Among the paper's schemes a colour stands for a member, and these for the kind of ensemble.
_PAPER_LINES = {SINGLE: (":", "^"), "RandomSubSpace": ("--", "s"), "RotationForest": ("-", "o")}
_STYLE: dict[Any, Any] = {
    "font.size": 9,
    "font.sans-serif": ["DejaVu Sans", "Verdana", "Arial"],
    "axes.titlesize": 10,
    "axes.titlelocation": "left",
    "axes.titley": 1.0,
    "figure.autolayout": False,
    "figure.constrained_layout.use": False,
    "savefig.bbox": None,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": "#777777",
    "axes.axisbelow": True,
    "axes.grid": True,
    "axes.grid.axis": "y",
    "axes.formatter.useoffset": False,
    "grid.color": "#e6e6e6",
    "legend.frameon": False,
    "legend.handlelength": 3,
    "lines.linewidth": 1.3,
    "text.parse_math": False,  # a name may hold dollar signs
    "text.usetex": False,
    "svg.fonttype": "none",  # the browser has fonts for scripts that Matplotlib's lacks
    "svg.hashsalt": "wekatwin",
    "pdf.fonttype": 42,
}
#: Inches around each panel. Matplotlib's own layout would take longer than all the drawing.
_LEFT, _RIGHT, _ABOVE, _BELOW = 0.62, 0.1, 0.32, 0.26


def write_figures(
    scores: Scores, curves: Sequence[Curve], tables: Mapping[str, pd.DataFrame], folder: Path
) -> dict[str, Path]:
    """Save each figure that has something to show in every format, and return the SVG files."""
    written = {}
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from")
        for name, figure in _figures(scores, curves, tables):
            for suffix, metadata in _FORMATS.items():
                with replacing(folder / f"{name}.{suffix}") as temporary:
                    figure.savefig(temporary, dpi=150, metadata=metadata)
            written[name] = folder / f"{name}.svg"
    names = {*_NAMES, *(path.stem for path in folder.glob(f"{RANK_FIGURE}*"))}
    for name in names - set(written):  # left by an earlier grid or metric
        for suffix in _FORMATS:
            (folder / f"{name}.{suffix}").unlink(missing_ok=True)
    return written


def _figures(
    scores: Scores, curves: Sequence[Curve], tables: Mapping[str, pd.DataFrame]
) -> Iterator[tuple[str, Figure]]:
    design, ranking = scores.design, tables["ranking"]
    if design.repeats < ENOUGH_REPEATS:
        curves = [curve.without_intervals() for curve in curves]
    # The two figures against single learners share a scale, since the paper compares their swings.
    against_single = [curve for curve in curves if curve.comparison.endswith("/single")]
    for comparison, name in RATIO_FIGURES.items():
        if chosen := [curve for curve in curves if curve.comparison == comparison]:
            scale = _ratio_scale(against_single if comparison.endswith("/single") else chosen)
            yield name, _ratios(design, comparison, chosen, scale)
    if scores.complete.sum() > 1:
        yield "summary", _summary(scores, ranking)
    if scores.scored.any():
        yield scores.metric.name, _by_dataset(scores)
    if scores.complete.any():
        yield "diversity", _diversity(scores)
    colours = {scheme.label: _style(design, scheme)["color"] for scheme in design.schemes}
    for noise, pairs in tables["post_hoc"].groupby("noise"):
        ranks = ranking[ranking.noise == noise]
        title = f"Mean rank by {scores.metric.words} at {noise}% noise"
        title += f" (Friedman p = {ranks.friedman_p.iloc[0]:.2g})"
        yield f"{RANK_FIGURE}{noise}", rank_diagram(title, ranks, pairs, colours)


def _ratio_scale(curves: Sequence[Curve]) -> tuple[float, float]:
    """Show 1, every ratio, and as much of the intervals as does not flatten the lines."""
    points = np.array([(1, 1, 1), *(point for curve in curves for point in curve.points.values())])
    low, high = points[:, 0].min(), points[:, 0].max()
    room = max((high - low) / 2, 0.4)
    low, high = max(np.nanmin(points), low - room), min(np.nanmax(points), high + room)
    margin = (high - low) / 20 or 0.05
    return low - margin, high + margin


def _ratios(
    design: Design, comparison: str, curves: Sequence[Curve], scale: tuple[float, float]
) -> Figure:
    against_first = comparison == "other/first"
    names = [curve.a.label if against_first else curve.name for curve in curves]
    size = (4.2, 3.1) if design.in_papers_terms else (7.4, 3.8)
    figure, (axes,) = _panels(1, 1, *size, names)
    axes.axhline(1, color="#555555", linewidth=0.8)
    lines: dict[str, Line2D] = {}
    # Many bands would hide each other, so they give way to whiskers that stand side by side.
    bands = len(design.noise) > 1 and len(curves) <= 3
    for index, curve in enumerate(curves):
        noise = np.add([*curve.points], _shift(design, index, len(curves)))
        ratio, low, high = np.transpose([*curve.points.values()])
        style = _style(design, curve.a)
        if not against_first:
            style["linestyle"] = "-"
        if any(other.a == curve.a for other in curves[:index]):
            style["color"] = _COLOURS[-1 - index % len(_COLOURS)]
        if bands and len(noise) > 1:
            axes.fill_between(noise, low, high, color=style["color"], alpha=0.18, linewidth=0)
        else:
            aside = (index - (len(curves) - 1) / 2) * np.ptp(design.noise) / 250
            axes.vlines(noise + aside, low, high, color=style["color"], linewidth=0.9, alpha=0.7)
        (lines[names[index]],) = axes.plot(noise, ratio, **style)
    title = f"Against {design.schemes[0].label}" if against_first else design.spelled(comparison)
    better = "the scheme" if against_first else title.split("/")[0]
    axes.set(title=title, ylabel=f"Error ratio (below 1: {better} is better)", ylim=scale)
    _noise_ticks(axes, design)
    _legend(figure, lines)
    return figure


def _summary(scores: Scores, ranking: pd.DataFrame) -> Figure:
    design, metric = scores.design, scores.metric
    means = scores.by_repeat[scores.complete].mean(axis=(0, 3))
    panels = [(f"Mean {metric.words}{metric.in_unit}", means)]
    if len(design.schemes) > 1:
        ranks = ranking.pivot(index="scheme", columns="noise", values="mean_rank")
        ranks = ranks.reindex([scheme.label for scheme in design.schemes], columns=design.noise)
        panels.append(("Mean rank (1 is the best)", ranks.to_numpy()))
    figure = _by_scheme(design, panels, 2)
    for axes in figure.axes[1:]:
        axes.invert_yaxis()
    return figure


def _by_dataset(scores: Scores) -> Figure:
    panels = [
        (data.name, values.mean(axis=-1))
        for data, values in zip(scores.design.datasets, scores.by_repeat, strict=True)
        if not np.isnan(values).all()
    ]
    figure = _by_scheme(scores.design, panels, 4)
    for axes in figure.axes[::4]:
        axes.set_ylabel(scores.metric.heading)
    return figure


def _diversity(scores: Scores) -> Figure:
    terms = {name: each[scores.complete].mean(axis=0) for name, each in scores.diversity.items()}
    averaging = np.where((terms["members"] > 1) & ~np.isnan(terms["covariance"]), 1, np.nan)
    curves = {"Squared error": terms["squared_error"]}
    if scores.design.repeats > 1:
        curves |= {
            "Bias²": terms["bias2"],
            "Variance + covariance": terms["squared_error"] - terms["bias2"],
            "Variance term": terms["variance"] * averaging,
            "Covariance term": terms["covariance"] * averaging,
        }
    curves["Pairwise disagreement"] = terms["disagreement"]
    panels = [(title, values) for title, values in curves.items() if not np.isnan(values).all()]
    return _by_scheme(scores.design, panels, 3)


def _by_scheme(design: Design, panels: Sequence[tuple[str, Floats]], across: int) -> Figure:
    """Each panel has a title, and values for schemes × noise levels: one line a scheme."""
    across = min(across, len(panels))
    width = min(11.2 / across, 5.6)
    order = [*enumerate(design.schemes)]
    if _by_member(design):  # the legend fills column by column, and so gets one kind a column
        order.sort(key=lambda each: [*_PAPER_LINES].index(each[1].family))
    labels = [scheme.label for _, scheme in order]
    figure, every_axes = _panels(len(panels), across, width, max(2.3, 0.62 * width), labels)
    lines: dict[str, Line2D] = {}
    half = int(width * 5)
    for (title, values), axes in zip(panels, every_axes, strict=True):
        for place, (row, scheme) in enumerate(order):
            if not np.isnan(values[row]).all():
                noise = np.add(design.noise, _shift(design, place, len(order)))
                (lines[scheme.label],) = axes.plot(noise, values[row], **_style(design, scheme))
        axes.set_title(title if len(title) <= 2 * half else f"{title[:half]}…{title[-half:]}")
        axes.yaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
        _noise_ticks(axes, design)
    _legend(figure, lines)
    return figure


def _panels(
    count: int, across: int, width: float, height: float, labels: Sequence[str]
) -> tuple[Figure, list[Axes]]:
    """Lay out panels of that size in inches, with room on top for a legend of `labels`."""
    down = math.ceil(count / across)
    _, legend_lines = _legend_shape(labels, across * width)
    whole = np.array([across * width, down * height + 0.3 + 0.18 * legend_lines])
    figure, panels = Figure(figsize=(whole[0], whole[1])), []
    for row, column in [*np.ndindex(down, across)][:count]:
        corner = column * width + _LEFT, (down - 1 - row) * height + _BELOW + 0.2
        size = width - _LEFT - _RIGHT, height - _ABOVE - _BELOW
        panels.append(figure.add_axes((*corner / whole, *size / whole)))
        panels[-1].xaxis.set_label_coords(0.5, -0.27 / size[1])
        panels[-1].yaxis.set_label_coords(-0.45 / size[0], 0.5)
    for axes in panels[-across:]:
        axes.set_xlabel("Noise (%)")
    return figure, panels


def _shift(design: Design, place: int, count: int) -> float:
    """With one noise level, points stand side by side, or they would hide each other."""
    return 0.0 if len(design.noise) > 1 else (place + 0.5) / count - 0.5


def _by_member(design: Design) -> bool:
    return design.paper and all(scheme.in_paper for scheme in design.schemes)


def _style(design: Design, scheme: SchemeInfo) -> dict[str, Any]:
    if _by_member(design):
        members = [*dict.fromkeys(each.member for each in design.schemes)]
        colour: Any = _COLOURS[members.index(scheme.member)]
        line, marker = _PAPER_LINES[scheme.family]
    else:
        index, count = design.schemes.index(scheme), len(design.schemes)
        # Past the listed colours, an even spread over the spectrum.
        spectrum = matplotlib.colormaps["turbo"].resampled(count)
        colour = _COLOURS[index] if count <= len(_COLOURS) else spectrum(index)
        line, marker = "-" if scheme.is_ensemble else ":", _MARKERS[index % len(_MARKERS)]
    size = 6 if len(design.noise) == 1 else 3 if _by_member(design) else 4
    return {"color": colour, "linestyle": line, "marker": marker, "markersize": size}


def _noise_ticks(axes: Axes, design: Design) -> None:
    if len(design.noise) == 1:
        axes.set_xlim(design.noise[0] - 0.6, design.noise[0] + 0.6)
    if len(design.noise) <= 6:
        axes.set_xticks(design.noise)
    else:
        axes.xaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10], integer=True))


def _legend_shape(labels: Sequence[str], width: float) -> tuple[int, int]:
    """Return the columns, and the most lines of text in one."""
    fit = max(1, int(width / (0.55 + 0.062 * max(map(len, labels)))))
    down = math.ceil(len(labels) / fit)
    if down == 2 and len(labels) % 3 == 0:
        down = 3  # with three members, one kind of scheme a column
    return math.ceil(len(labels) / down), down * len(_wrapped(max(labels, key=len), width))


def _wrapped(label: str, width: float) -> list[str]:
    return textwrap.wrap(label, int(width * 12))


def _legend(figure: Figure, lines: dict[str, Line2D]) -> None:
    width = figure.get_figwidth()
    columns, _ = _legend_shape([*lines], width)
    labels = ["\n".join(_wrapped(label, width)) for label in lines]
    figure.legend([*lines.values()], labels, loc="upper center", ncols=columns, fontsize=8)
