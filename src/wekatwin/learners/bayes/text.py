"""A NaiveBayes model as WEKA prints it: a table with a column for each class."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from wekatwin.arrays import Floats
from wekatwin.data.examples import Header
from wekatwin.data.sampling.java_text import aligned, double_text, java_length, number_text
from wekatwin.kernels.bayes.mixture import Kernels
from wekatwin.kernels.bayes.naive_bayes import DEVIATION, MEAN, Counts, Estimates, heights
from wekatwin.release import Release


class _Section(NamedTuple):
    """One predictor's part of the table. WEKA measures only some cells, so others can jut out."""

    lines: list[tuple[str, list[str]]]
    heading_width: int
    cell_width: int


def bayes_text(
    estimates: Estimates, counts: Counts, kernels: Kernels | None, header: Header, release: Release
) -> str:
    sections, first, n_classes = [], 0, header.n_classes
    for column, height in enumerate(heights(header.n_labels).tolist()):
        own, step = slice(first, first + height), float(estimates.precision[column])
        first += height
        if labels := header.predictors[column].labels:
            sections.append(_counted(labels, counts.labels[own], counts.totals[column]))
        elif kernels is None:
            sections.append(
                _curves(estimates.parameters[own], counts.totals[column], step, release)
            )
        else:
            starts = kernels.starts[column * n_classes :][: n_classes + 1]
            sections.append(
                _mixtures(estimates.parameters[own], kernels._replace(starts=starts), step, release)
            )

    names, classes = [each.name for each in header.predictors], header.class_attribute.labels
    priors = [f"({share})" for share in _numbers(release, estimates.prior, 2)]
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


def class_by_class(
    estimates: Estimates, counts: Counts, kernels: Kernels | None, header: Header, release: Release
) -> str:
    """The older layout, which -O asks for."""
    text, ends = "Naive Bayes Classifier", heights(header.n_labels).cumsum()
    for label, name in enumerate(header.class_attribute.labels):
        prior = aligned(estimates.prior[label], 4, 2, release)
        text += f"\n\nClass {name}: Prior probability = {prior}\n\n"
        for column, attribute in enumerate(header.predictors):
            own = slice(ends[column - 1] if column else 0, ends[column])
            parameters = estimates.parameters[own, label]
            total, step = (
                counts.totals[column, label],
                double_text(float(estimates.precision[column])),
            )
            if attribute.labels:
                line = _counts_line(counts.labels[own, label], total, release)
            elif kernels is None:
                mean, deviation, weight = _numbers(release, np.append(parameters, total))
                line = (
                    f"Normal Distribution. Mean = {mean} StandardDev = {deviation} "
                    f"WeightSum = {weight} Precision = {step}"
                )
            else:
                place = column * header.n_classes + label
                line = _kernels_lines(kernels, place, parameters[DEVIATION], step, release)
            text += f"{attribute.name}:  {line}\n"
    return text


def _counts_line(counts: Floats, total: float, release: Release) -> str:
    values = np.append(counts, total)
    *cells, whole = _numbers(release, values, 2) if total > 1 else map(double_text, values.tolist())
    return f"Discrete Estimator. Counts =  {' '.join(cells)}  (Total = {whole})"


def _kernels_lines(
    kernels: Kernels, place: int, deviation: float, step: str, release: Release
) -> str:
    own = slice(*kernels.starts[place : place + 2])
    centres, weights = (list(map(double_text, each[own].tolist())) for each in kernels[1:])
    text = f"{len(centres)} Normal Kernels. \nStandardDev = {aligned(deviation, 6, 4, release)} "
    text += f"Precision = {step}  \n" + (f"Means = {' '.join(centres)}" if centres else "Mean = 0")
    return text if set(weights) <= {"1.0"} else f"{text}\nWeights =  {' '.join(weights)}"


def _counted(labels: tuple[str, ...], counts: Floats, totals: Floats) -> _Section:
    cells = [list(map(double_text, row)) for row in [*counts.tolist(), totals.tolist()]]
    lines = list(zip([*labels, "[total]"], cells, strict=True))
    return _Section(lines, _widest(labels) + 2, max(map(_widest, cells)))


def _curves(parameters: Floats, totals: Floats, step: float, release: Release) -> _Section:
    lines = [
        ("mean", _numbers(release, parameters[MEAN])),
        ("std. dev.", _numbers(release, parameters[DEVIATION])),
        ("weight sum", _numbers(release, totals)),
        ("precision", _numbers(release, np.full(len(totals), step))),
    ]
    sizes = np.fmax(abs(parameters[MEAN]), step).clip(max=1e308).tolist()
    digits = (math.log(size) / math.log(10) if size >= 1 else 1 for size in sizes)
    return _Section(lines, 0, int(max(digits) + 6))


def _mixtures(parameters: Floats, kernels: Kernels, step: float, release: Release) -> _Section:
    by_class = []
    for own in map(slice, kernels.starts[:-1], kernels.starts[1:]):
        pairs = zip(
            _numbers(release, kernels.centres[own]),
            _numbers(release, kernels.weights[own], 1),
            strict=True,
        )
        by_class.append([f"{centre} ({weight})" for centre, weight in pairs])
    most = max(map(len, by_class))
    lines = [
        ("[# kernels]", [str(len(cells)) for cells in by_class]),
        ("[std. dev]", _numbers(release, parameters[DEVIATION])),
        ("[precision]", _numbers(release, np.full(len(by_class), step))),
    ]
    filled = [cells + ["--" if cells else "0"] * (most - len(cells)) for cells in by_class]
    lines += [(f"K{n + 1}: mean (weight)", [cells[n] for cells in filled]) for n in range(most)]
    return _Section(lines, len(f"K{most}: mean (weight)"), max(map(_widest, by_class)))


def _numbers(release: Release, values: Floats, decimals: int = 4) -> list[str]:
    return [number_text(value, release, decimals) for value in values.tolist()]


def _widest(texts: Iterable[str]) -> int:
    return max(map(java_length, texts), default=0)
