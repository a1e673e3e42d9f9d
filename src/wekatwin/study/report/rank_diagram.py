"""The critical-difference diagram of Demšar (2006): mean ranks, and bars over what is alike."""

import math
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from matplotlib.figure import Figure

#: Inches: the rank axis, a character of a label, a line of labels, and the step between bars.
_AXIS, _CHARACTER, _LINE, _BAR = 2.9, 0.08, 0.22, 0.085


def alike_runs(
    order: Sequence[str], differing: Collection[tuple[str, str]]
) -> list[tuple[int, int]]:
    """Return the first and last place of each longest run of neighbours in which no two differ.

    >>> alike_runs(["a", "b", "c", "d"], {("a", "c"), ("a", "d"), ("b", "d"), ("c", "d")})
    [(0, 1), (1, 2)]
    """
    runs: list[tuple[int, int]] = []
    for first in range(len(order)):
        last = first
        while last + 1 < len(order) and not any(
            (name, order[last + 1]) in differing for name in order[first : last + 1]
        ):
            last += 1
        if last > first and not (runs and runs[-1][1] == last):
            runs.append((first, last))
    return runs


def rank_diagram(title: str, ranking: Any, post_hoc: Any, colours: Mapping[str, Any]) -> Figure:
    """Draw one noise level's rows of the two tables. The best scheme is on the left."""
    ranking = ranking.sort_values("mean_rank", kind="stable")
    order, ranks, count = [*ranking.scheme], [*ranking.mean_rank], len(ranking)
    differing = post_hoc[post_hoc.outcome != "tie"]
    runs = alike_runs(order, {*zip(differing.scheme, differing.against, strict=True)})

    # The unit of both axes is the inch, and the rank axis runs from (0, 0) to the right.
    length, on_left = max(_AXIS, 0.3 * count), math.ceil(count / 2)
    side = 0.65 + _CHARACTER * max(map(len, order))
    first_line = 0.24 + _BAR * len(runs)
    above, below = 0.85, first_line + _LINE * on_left
    figure = Figure(figsize=(length + 2 * side, above + below))
    axes = figure.add_axes((0, 0, 1, 1), xlim=(-side, length + side), ylim=(below, -above))
    axes.set_axis_off()

    def x(rank: float) -> float:
        return (rank - 1) / (count - 1) * length

    axes.text(length / 2, 0.16 - above, title, ha="center", va="center", fontsize=10)
    axes.hlines(0, 0, length, color="#333333", linewidth=0.9)
    axes.vlines([x(r + 1) for r in range(count)], -0.06, 0, color="#333333", linewidth=0.9)
    for rank in range(1, count + 1):
        axes.text(x(rank), -0.09, str(rank), ha="center", va="bottom")

    nemenyi = ranking.critical_difference.iloc[0]
    if nemenyi <= count - 1:
        axes.plot([0, x(1 + nemenyi)], [-0.38, -0.38], "|-", color="#777777", markersize=6)
        label = f"Nemenyi's CD {nemenyi:.2f}"
        axes.text(-0.08, -0.38, label, ha="right", va="center", color="#555555", fontsize=7)

    for place, (name, rank) in enumerate(zip(order, ranks, strict=True)):
        if place < on_left:
            line, end, text, align = place, -0.1, f"{name} · {rank:.2f}", "right"
        else:
            line, end, text, align = count - 1 - place, length + 0.1, f"{rank:.2f} · {name}", "left"
        y = first_line + _LINE * line
        axes.plot([x(rank), x(rank), end], [0, y, y], color=colours[name])
        axes.text(end + math.copysign(0.06, end), y, text, ha=align, va="center")
    for index, (first, last) in enumerate(runs):
        ends = x(ranks[first]) - 0.04, x(ranks[last]) + 0.04
        axes.hlines(0.13 + _BAR * index, *ends, color="black", linewidth=3, zorder=3)
    return figure
