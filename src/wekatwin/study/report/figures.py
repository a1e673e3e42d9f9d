"""The report's figures."""

import warnings
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import matplotlib
import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from wekatwin.files import replacing
from wekatwin.study.design import Design
from wekatwin.study.metrics import METRICS
from wekatwin.study.report import panels
from wekatwin.study.report.noise_figures import NAMES, noise_figures
from wekatwin.study.report.rank_diagram import rank_diagram
from wekatwin.study.report.ratios import COMPARISONS, ENOUGH_REPEATS, Curve
from wekatwin.study.scores import Scores

RATIO_FIGURES = {name: "ratio-" + name.lower().replace("/", "-") for name in COMPARISONS}
#: The name goes on with the noise level.
RANK_FIGURE = "critical-difference-noise"

_NAMES = (*RATIO_FIGURES.values(), "summary", *METRICS, "diversity", *NAMES)
# Without dates, the same results give the same files.
_FORMATS: dict[str, Any] = {"svg": {"Date": None}, "pdf": {"CreationDate": None}, "png": {}}


def write_figures(
    scores: Scores, curves: Sequence[Curve], tables: Mapping[str, pd.DataFrame], folder: Path
) -> dict[str, Path]:
    """Save each figure that has something to show in every format, and return the SVG files."""
    written = {}
    with matplotlib.rc_context(panels.STYLE), warnings.catch_warnings():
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
    yield from noise_figures(scores, tables)
    colours = {scheme.label: panels.style_of(design, scheme)["color"] for scheme in design.schemes}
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
    figure, (axes,) = panels.lay_out(1, 1, *size, names)
    axes.axhline(1, color="#555555", linewidth=0.8)
    lines: dict[str, Line2D] = {}
    # Many bands would hide each other, so they give way to whiskers that stand side by side.
    bands = len(design.noise) > 1 and len(curves) <= 3
    for index, curve in enumerate(curves):
        noise = np.add([*curve.points], panels.shift(design, index, len(curves)))
        ratio, low, high = np.transpose([*curve.points.values()])
        style = panels.style_of(design, curve.a)
        if not against_first:
            style["linestyle"] = "-"
        if any(other.a == curve.a for other in curves[:index]):
            style["color"] = panels.COLOURS[-1 - index % len(panels.COLOURS)]
        if bands and len(noise) > 1:
            axes.fill_between(noise, low, high, color=style["color"], alpha=0.18, linewidth=0)
        else:
            aside = (index - (len(curves) - 1) / 2) * np.ptp(design.noise) / 250
            axes.vlines(noise + aside, low, high, color=style["color"], linewidth=0.9, alpha=0.7)
        (lines[names[index]],) = axes.plot(noise, ratio, **style)
    title = f"Against {design.schemes[0].label}" if against_first else design.spelled(comparison)
    better = "the scheme" if against_first else title.split("/")[0]
    axes.set(title=title, ylabel=f"Error ratio (below 1: {better} is better)", ylim=scale)
    panels.set_noise_ticks(axes, design)
    panels.add_legend(figure, lines)
    return figure


def _summary(scores: Scores, ranking: pd.DataFrame) -> Figure:
    design, metric = scores.design, scores.metric
    means = scores.by_repeat[scores.complete].mean(axis=(0, 3))
    curves = [(f"Mean {metric.words}{metric.in_unit}", means)]
    if len(design.schemes) > 1:
        ranks = ranking.pivot(index="scheme", columns="noise", values="mean_rank")
        ranks = ranks.reindex([scheme.label for scheme in design.schemes], columns=design.noise)
        curves.append(("Mean rank (1 is the best)", ranks.to_numpy()))
    figure = panels.by_scheme(design, curves, 2)
    for axes in figure.axes[1:]:
        axes.invert_yaxis()
    return figure


def _by_dataset(scores: Scores) -> Figure:
    curves = [
        (data.name, values.mean(axis=-1))
        for data, values in zip(scores.design.datasets, scores.by_repeat, strict=True)
        if not np.isnan(values).all()
    ]
    return panels.by_scheme(scores.design, curves, 4, scores.metric.heading)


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
    shown = [(title, values) for title, values in curves.items() if not np.isnan(values).all()]
    return panels.by_scheme(scores.design, shown, 3)
