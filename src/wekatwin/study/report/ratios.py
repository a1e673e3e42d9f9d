"""The paper's measure: the geometric-mean error ratio of two schemes, against noise."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import product
from typing import NamedTuple

import numpy as np
from scipy.special import stdtrit

from wekatwin.arrays import Floats
from wekatwin.evaluation.ranking import gm_error_ratio
from wekatwin.study.design import PAPER_FAMILIES, Design, SchemeInfo
from wekatwin.study.scores import Scores

#: The paper's three figures; then schemes that are in none of them, against the first scheme.
COMPARISONS = ("RF/RS", "RS/single", "RF/single", "other/first")
#: With fewer, Student's t makes an interval too wide to read: 12.7 or 4.3 standard errors a side.
ENOUGH_REPEATS = 4


class Estimate(NamedTuple):
    """A value and its 95% interval over repeats. With one repeat, the ends are NaN."""

    value: float
    low: float
    high: float


class Curve(NamedTuple):
    """error(a) / error(b) at each noise level that has results."""

    comparison: str
    #: The member's name, and whatever else tells the curve from the others of its comparison.
    name: str
    a: SchemeInfo
    b: SchemeInfo
    points: dict[int, Estimate]

    def without_intervals(self) -> "Curve":
        bare = {noise: Estimate(each.value, np.nan, np.nan) for noise, each in self.points.items()}
        return self._replace(points=bare)


def jackknife(statistic: Callable[[Floats], float], values: Floats) -> Estimate:
    """Estimate `statistic(values)`, leaving out each repeat (the last axis) in turn."""
    value, repeats = statistic(values), values.shape[-1]
    if repeats < 2:
        return Estimate(value, np.nan, np.nan)
    others = [statistic(np.delete(values, repeat, axis=-1)) for repeat in range(repeats)]
    margin = float(stdtrit(repeats - 1, 0.975) * np.sqrt((repeats - 1) * np.var(others)))
    return Estimate(value, value - margin, value + margin)


def ratio_curves(scores: Scores) -> list[Curve]:
    """`scores` must compare accuracy."""
    schemes = scores.design.schemes
    pairs = list(_pairs(scores.design))
    uses = Counter((comparison, schemes[a].member_label) for comparison, a, _ in pairs)
    curves = []
    for comparison, a, b in pairs:
        first, second = schemes[a], schemes[b]
        name = first.member_label
        if comparison == "other/first":
            name = f"{first.label} / {second.label}"
        elif uses[comparison, name] > 1:
            member = name.partition(" + ")[0]  # without its filters
            stems = [each.label.partition(f" ({member})")[0] for each in (first, second)]
            name = ", ".join([name, *(stem for stem in stems if stem not in ("RF", "RS", name))])
        points = {
            noise: _ratio(scores, a, b, level)
            for level, noise in enumerate(scores.design.noise)
            if scores.summarised[[a, b], level].all()
        }
        if points:
            curves.append(Curve(comparison, name, first, second, points))
    return curves


def _pairs(design: Design) -> Iterator[tuple[str, int, int]]:
    schemes, paired = design.schemes, {0}
    kinds = [PAPER_FAMILIES.get(scheme.family, scheme.family) for scheme in schemes]
    comparisons = COMPARISONS if design.in_papers_terms else ()
    for comparison, a, b in product(comparisons, range(len(schemes)), range(len(schemes))):
        if f"{kinds[a]}/{kinds[b]}" == comparison and _alike(schemes[a], schemes[b]):
            paired |= {a, b}
            yield comparison, a, b
    yield from (("other/first", a, 0) for a in range(len(schemes)) if a not in paired)


def _alike(a: SchemeInfo, b: SchemeInfo) -> bool:
    """Whether they have the same member and, if both were swept, the same value."""
    return a.member == b.member and not (a.swept and b.swept and a.swept[1] != b.swept[1])


def _ratio(scores: Scores, a: int, b: int, level: int) -> Estimate:
    errors = 100 - scores.by_repeat[scores.complete][:, [a, b], level]
    rows = scores.measures["n_test"][scores.complete, a, level, 0].sum(axis=-1)

    def log_ratio(errors: Floats) -> float:
        half_a_mistake = 100 * 0.5 / (rows * errors.shape[-1])
        mean = errors.mean(axis=-1)
        return float(np.log(gm_error_ratio(mean[:, 0], mean[:, 1], zero=half_a_mistake)))

    return Estimate(*np.exp(jackknife(log_ratio, errors)).tolist())
