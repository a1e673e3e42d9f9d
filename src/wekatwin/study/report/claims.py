"""The paper's five claims, each turned into rules that the results can meet or fail.

The paper gives no thresholds for "differ little", "swings" or "high noise". These are ours, and
the report prints each beside the figures that it was applied to.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import numpy as np

from wekatwin.study.paper import MEMBERS
from wekatwin.study.report.ratios import Curve, Estimate

ALIKE = 0.05
VISIBLE_SWING = 0.01
LOW_NOISE = 15
HIGH_NOISE = 40

Points = dict[int, Estimate]
#: The figures as text, and whether they meet the rule: None if the study lacks them.
Finding = tuple[str, bool | None]
_UNTESTED: Finding = ("", None)


class Check(NamedTuple):
    member: str
    rule: str
    figures: str
    holds: bool | None


class Claim(NamedTuple):
    text: str
    #: The comparisons whose figures bear on it.
    comparisons: tuple[str, ...]
    checks: list[Check]

    @property
    def verdict(self) -> str:
        tested = [check.holds for check in self.checks if check.holds is not None]
        if not tested:
            return "not tested"
        if any(tested) and not all(tested):
            return "partly confirmed"
        verdict = "confirmed" if all(tested) else "not confirmed"
        return verdict if len(tested) == len(self.checks) else f"{verdict} where tested"

    def reworded(self, reword: Callable[[str], str]) -> "Claim":
        checks = [check._replace(rule=reword(check.rule)) for check in self.checks]
        return self._replace(text=reword(self.text), checks=checks)


def judge_claims(curves: Iterable[Curve]) -> list[Claim]:
    found = {(c.comparison, c.a.in_paper): c.points for c in curves if c.b.in_paper}

    def points(comparison: str, member: str, low: int, high: int = 100) -> Points:
        every = found.get((comparison, member), {})
        return {noise: ratio for noise, ratio in every.items() if low <= noise <= high}

    def winners(low: int, high: int, where: str) -> Iterator[Check]:
        for member in MEMBERS:
            side = "below" if member == "C4.5" else "above"
            finding = _on_side(points("RF/RS", member, low, high), side)
            yield Check(member, f"RF/RS is {side} 1 {where}", *finding)

    def alike(comparison: str, low: int) -> Iterator[Check]:
        rule = f"{comparison} is within {ALIKE} of 1 from {low}% on"
        return (Check(m, rule, *_alike(points(comparison, m, low))) for m in MEMBERS)

    def swings() -> Iterator[Check]:
        rs = {member: _swing(points("RS/single", member, 25, 45)) for member in MEMBERS}
        rule = f"From 25% to 45%, RS/single strays {VISIBLE_SWING} or more from a straight line"
        for member, swing in rs.items():
            finding = _UNTESTED if swing is None else (f"{swing:.4f}", swing >= VISIBLE_SWING)
            yield Check(member, rule, *finding)
        for member, swing in rs.items():
            rf = _swing(points("RF/single", member, 25, 45))
            yield Check(member, "RF/single strays at most half as far", *_halved(rf, swing))

    def gaps() -> Iterator[Check]:
        low = {m: points("RF/single", m, 0, LOW_NOISE) for m in ("NaiveBayes", "IBk")}
        for member, ratios in low.items():
            rule = f"RF/single is above 1 up to {LOW_NOISE}%"
            yield Check(member, rule, *_on_side(ratios, "above"))
        for member, ratios in low.items():
            rule = f"From {HIGH_NOISE}% on, its mean distance from 1 is at most half as large"
            high = points("RF/single", member, HIGH_NOISE)
            yield Check(member, rule, *_halved(_gap(high), _gap(ratios)))

    return [
        Claim(
            "Without noise, RF beats RS with C4.5 members, and RS beats RF with the other two.",
            ("RF/RS",),
            [*winners(0, 0, "without noise")],
        ),
        Claim(
            "That holds up to 15% noise. From 20% on the two differ little, whatever the member.",
            ("RF/RS",),
            [*winners(1, LOW_NOISE, f"with noise up to {LOW_NOISE}%"), *alike("RF/RS", 20)],
        ),
        Claim(
            "RS/single swings visibly between 25% and 45%; RF/single is much smoother.",
            ("RS/single", "RF/single"),
            [*swings()],
        ),
        Claim(
            "At low noise, RF of NaiveBayes or IBk is worse than the single learner; the gap "
            "closes as noise grows.",
            ("RF/single",),
            [*gaps()],
        ),
        Claim(
            "At high noise, ensembles and single learners perform alike.",
            ("RS/single", "RF/single"),
            [*alike("RS/single", HIGH_NOISE), *alike("RF/single", HIGH_NOISE)],
        ),
    ]


def _on_side(points: Points, side: str) -> Finding:
    """Is every ratio, with its interval if it has one, on that side of 1?"""
    if not points:
        return _UNTESTED
    sign = 1 if side == "above" else -1
    margins = {noise: np.nanmin(sign * (np.array(ratio) - 1)) for noise, ratio in points.items()}
    closest = min(margins, key=margins.__getitem__)
    holds = bool(margins[closest] > 0)
    # Too few repeats to tell is not the same as a result against the paper.
    leans = not holds and all(sign * (ratio.value - 1) > 0 for ratio in points.values())
    remark = f"; {side} 1, but not clearly" if leans else ""
    return _quote(points, closest, "weakest") + remark, holds


def _alike(points: Points) -> Finding:
    if not points:
        return _UNTESTED
    farthest = max(points, key=lambda noise: abs(points[noise].value - 1))
    return _quote(points, farthest, "farthest"), abs(points[farthest].value - 1) <= ALIKE


def _swing(points: Points) -> float | None:
    """The largest distance from the least-squares line: a steady trend is not a swing."""
    if len(points) < 3:
        return None
    noise, ratios = np.array([*points]), np.array([ratio.value for ratio in points.values()])
    return float(np.abs(ratios - np.polyval(np.polyfit(noise, ratios, 1), noise)).max())


def _gap(points: Points) -> float | None:
    return float(np.mean([abs(ratio.value - 1) for ratio in points.values()])) if points else None


def _halved(value: float | None, reference: float | None) -> Finding:
    if value is None or reference is None:
        return _UNTESTED
    return f"{value:.4f} against {reference:.4f}", value <= reference / 2


def _quote(points: Points, noise: int, why: str) -> str:
    value, low, high = points[noise]
    text = f"{value:.3f}" if np.isnan(low) else f"{value:.3f} ({low:.3f}–{high:.3f})"
    return f"{text} at {noise}%" + (f", the {why} level" if len(points) > 1 else "")
