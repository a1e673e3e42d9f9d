"""A NaiveBayes model as WEKA 3.9 prints it: a table with a column for each class."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from wekatwin.arrays import Floats
from wekatwin.data.examples import Header
from wekatwin.data.sampling.java_text import double_text, java_length, number_text
from wekatwin.kernels.bayes.mixture import Kernels
from wekatwin.kernels.bayes.naive_bayes import DEVIATION, MEAN, Counts, Estimates, heights
from wekatwin.release import RELEASES


class _Section(NamedTuple):
    """One predictor's part of the table. WEKA measures only some cells, so others can jut out."""

    lines: list[tuple[str, list[str]]]
    heading_width: int
    cell_width: int


def bayes_text(
    estimates: Estimates, counts: Counts, kernels: Kernels | None, header: Header
) -> str:
    sections, first, n_classes = [], 0, header.n_classes
    for column, height in enumerate(heights(header.n_labels).tolist()):
        own, step = slice(first, first + height), float(estimates.precision[column])
        first += height
        if labels := header.predictors[column].labels:
            sections.append(_counted(labels, counts.labels[own], counts.totals[column]))
        elif kernels is None:
            sections.append(_curves(estimates.parameters[own], counts.totals[column], step))
        else:
            starts = kernels.starts[column * n_classes :][: n_classes + 1]
            sections.append(
                _mixtures(estimates.parameters[own], kernels._replace(starts=starts), step)
            )

    names, classes = [each.name for each in header.predictors], header.class_attribute.labels
    priors = [f"({share})" for share in _numbers(estimates.prior, 2)]
    indent = 2 + max([_widest([*names, "  weight sum"]), *(s.heading_width for s in sections)])
    width = 1 + max([_widest([*classes, *priors]), *(s.cell_width for s in sections)])

    def line(heading: str, room: int, cells: Iterable[str]) -> str:
        padded = (" " * (width - java_length(cell)) + cell for cell in cells)
        return heading + " " * (room - java_length(heading)) + "".join(padded)

    lines = ["Naive Bayes Classifier", "", "Class".rjust(indent + width)]
    lines += [line("Attribute", indent, classes), line("", indent, priors)]
    lines.append("=" * (indent + width * n_classes + 1))
    for name, section in zip(names, sections, strict=True):
        body = (line(f"  {heading}", indent + 1, cells) for heading, cells in section.lines)
        lines += [name, *body, ""]
    return "\n".join(lines) + "\n"


def _counted(labels: tuple[str, ...], counts: Floats, totals: Floats) -> _Section:
    cells = [list(map(double_text, row)) for row in [*counts.tolist(), totals.tolist()]]
    lines = list(zip([*labels, "[total]"], cells, strict=True))
    return _Section(lines, _widest(labels) + 2, max(map(_widest, cells)))


def _curves(parameters: Floats, totals: Floats, step: float) -> _Section:
    lines = [
        ("mean", _numbers(parameters[MEAN])),
        ("std. dev.", _numbers(parameters[DEVIATION])),
        ("weight sum", _numbers(totals)),
        ("precision", _numbers(np.full(len(totals), step))),
    ]
    sizes = np.fmax(abs(parameters[MEAN]), step).clip(max=1e308).tolist()
    digits = (math.log(size) / math.log(10) if size >= 1 else 1 for size in sizes)
    return _Section(lines, 0, int(max(digits) + 6))


def _mixtures(parameters: Floats, kernels: Kernels, step: float) -> _Section:
    by_class = []
    for own in map(slice, kernels.starts[:-1], kernels.starts[1:]):
        pairs = zip(_numbers(kernels.centres[own]), _numbers(kernels.weights[own], 1), strict=True)
        by_class.append([f"{centre} ({weight})" for centre, weight in pairs])
    most = max(map(len, by_class))
    lines = [
        ("[# kernels]", [str(len(cells)) for cells in by_class]),
        ("[std. dev]", _numbers(parameters[DEVIATION])),
        ("[precision]", _numbers(np.full(len(by_class), step))),
    ]
    filled = [cells + ["--" if cells else "0"] * (most - len(cells)) for cells in by_class]
    lines += [(f"K{n + 1}: mean (weight)", [cells[n] for cells in filled]) for n in range(most)]
    return _Section(lines, len(f"K{most}: mean (weight)"), max(map(_widest, by_class)))


def _numbers(values: Floats, decimals: int = 4) -> list[str]:
    return [number_text(value, RELEASES["3.9"], decimals) for value in values.tolist()]


def _widest(texts: Iterable[str]) -> int:
    return max(map(java_length, texts), default=0)
