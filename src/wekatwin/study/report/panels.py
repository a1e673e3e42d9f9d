"""What the figures share. Each scheme keeps its colour and marker in all of them."""

import math
import textwrap
from collections.abc import Sequence
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from wekatwin.arrays import Floats
from wekatwin.study.design import SINGLE, Design, SchemeInfo

# Okabe and Ito's colours, which colour-blind readers can tell apart; then five unlike those.
COLOURS = ["#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#333333"]
COLOURS += ["#6A3D9A", "#8C510A", "#A0B100", "#999999", "#B0003A"]
_MARKERS = "os^DvPX"
#: Among the paper's schemes a colour stands for a member, and these for the kind of ensemble.
_PAPER_LINES = {SINGLE: (":", "^"), "RandomSubSpace": ("--", "s"), "RotationForest": ("-", "o")}
STYLE: dict[Any, Any] = {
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
#: In a font of one point.
_LETTERS_AN_INCH = 125


def by_scheme(
    design: Design, panels: Sequence[tuple[str, Floats]], across: int, y_title: str = ""
) -> Figure:
    """Each panel has a title, and values for schemes × noise levels: one line a scheme."""
    across = min(across, len(panels))
    width = min(11.2 / across, 5.6)
    missing = np.isnan([values for _, values in panels])
    order = [
        (row, scheme) for row, scheme in enumerate(design.schemes) if not missing[:, row].all()
    ]
    if _by_member(design):  # the legend fills column by column, and so gets one kind a column
        order.sort(key=lambda each: [*_PAPER_LINES].index(each[1].family))
    labels = [scheme.label for _, scheme in order]
    figure, every_axes = lay_out(
        len(panels), across, width, max(2.3, 0.62 * width), labels, y_title=y_title
    )
    lines: dict[str, Line2D] = {}
    for (title, values), axes in zip(panels, every_axes, strict=True):
        for place, (row, scheme) in enumerate(order):
            if not np.isnan(values[row]).all():
                noise = np.add(design.noise, shift(design, place, len(order)))
                (lines[scheme.label],) = axes.plot(noise, values[row], **style_of(design, scheme))
        set_title(axes, title, width)
        axes.yaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
        set_noise_ticks(axes, design)
    add_legend(figure, lines)
    return figure


def lay_out(
    count: int,
    across: int,
    width: float,
    height: float,
    labels: Sequence[str],
    x_title: str = "Noise (%)",
    y_title: str = "",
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
        axes.set_xlabel(x_title)
    for axes in panels[::across]:
        axes.set_ylabel(y_title)
    return figure, panels


def set_title(axes: Axes, title: str, width: float) -> None:
    """A title too long for a panel of that width is set smaller, and then on two lines."""
    room = (width - _LEFT) * _LETTERS_AN_INCH
    size = np.clip(room / len(title or " "), 7.5, 10)
    lines = textwrap.wrap(title, round(room / size), max_lines=2, placeholder="…")
    axes.set_title("\n".join(lines), fontsize=size, pad=3 if len(lines) > 1 else None)


def shift(design: Design, place: int, count: int) -> float:
    """With one noise level, points stand side by side, or they would hide each other."""
    return 0.0 if len(design.noise) > 1 else (place + 0.5) / count - 0.5


def _by_member(design: Design) -> bool:
    return design.paper and all(scheme.in_paper for scheme in design.schemes)


def style_of(design: Design, scheme: SchemeInfo) -> dict[str, Any]:
    if _by_member(design):
        members = [*dict.fromkeys(each.member for each in design.schemes)]
        colour: Any = COLOURS[members.index(scheme.member)]
        line, marker = _PAPER_LINES[scheme.family]
    else:
        index, count = design.schemes.index(scheme), len(design.schemes)
        # Past the listed colours, Matplotlib's twenty; and past those, a spread over the spectrum.
        palette = matplotlib.colormaps["tab20" if count <= 20 else "turbo"].resampled(count)
        colour = COLOURS[index] if count <= len(COLOURS) else palette(index)
        line, marker = "-" if scheme.is_ensemble else ":", _MARKERS[index % len(_MARKERS)]
    size = 6 if len(design.noise) == 1 else 3 if _by_member(design) else 4
    return {"color": colour, "linestyle": line, "marker": marker, "markersize": size}


def set_noise_ticks(axes: Axes, design: Design) -> None:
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


def add_legend(figure: Figure, lines: dict[str, Line2D]) -> None:
    width = figure.get_figwidth()
    columns, _ = _legend_shape([*lines], width)
    labels = ["\n".join(_wrapped(label, width)) for label in lines]
    figure.legend([*lines.values()], labels, loc="upper center", ncols=columns, fontsize=8)
