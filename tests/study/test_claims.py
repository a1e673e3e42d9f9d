import numpy as np
import pytest

from wekatwin.study.design import SchemeInfo
from wekatwin.study.paper import MEMBERS, NOISE
from wekatwin.study.report.claims import judge_claims
from wekatwin.study.report.ratios import Curve, Estimate


def as_the_paper_says(comparison, member, noise):
    if comparison == "RS/single":
        return 0.97 + 0.02 * (noise % 10 == 0)
    return 1 + (-0.3 if member == "C4.5" else 0.1) * (noise < 20)


def claims(ratio, *, levels=NOISE, members=MEMBERS, margin=0.01):
    curves = []
    for comparison in ("RF/RS", "RS/single", "RF/single"):
        for member in members:
            scheme = SchemeInfo("", "", "", "", "", member, "python", "3.6")
            values = {noise: ratio(comparison, member, noise) for noise in levels}
            points = {n: Estimate(v, v - margin, v + margin) for n, v in values.items()}
            curves.append(Curve(comparison, member, scheme, scheme, points))
    return judge_claims(curves)


def verdicts(ratio, **options):
    return [claim.verdict for claim in claims(ratio, **options)]


def test_results_like_the_papers_confirm_every_claim():
    assert verdicts(as_the_paper_says) == ["confirmed"] * 5
    assert verdicts(as_the_paper_says, margin=np.nan) == ["confirmed"] * 5


@pytest.mark.parametrize(
    ("place", "value", "claim"),
    [
        (("RF/RS", "IBk", 0), 0.9, 1),
        (("RF/RS", "C4.5", 15), 1.1, 2),
        (("RF/RS", "C4.5", 30), 0.9, 2),
        (("RF/single", "C4.5", 30), 1.04, 3),
        (("RF/single", "NaiveBayes", 5), 0.9, 4),
        (("RS/single", "IBk", 50), 0.9, 5),
    ],
)
def test_one_contrary_ratio_weakens_the_claim_that_it_bears_on(place, value, claim):
    found = verdicts(lambda *at: value if at == place else as_the_paper_says(*at))
    assert found == ["partly confirmed" if n == claim else "confirmed" for n in range(1, 6)]


def test_a_win_whose_interval_covers_one_confirms_nothing_and_is_told_from_a_loss():
    first = claims(lambda *_: 0.9, margin=0.5)[0]
    assert first.verdict == "not confirmed"
    assert ["not clearly" in check.figures for check in first.checks] == [True, False, False]


def test_a_steady_trend_is_no_swing_and_a_steady_gap_does_not_close():
    def ratio(comparison, member, noise):
        return 0.8 + noise / 250 if comparison == "RS/single" else 1.2

    assert "confirmed" not in verdicts(ratio)[2:4]


def test_what_a_partial_grid_lacks_is_not_judged():
    assert verdicts(as_the_paper_says, levels=[0]) == [
        "confirmed",
        "not tested",
        "not tested",
        "confirmed where tested",
        "not tested",
    ]
    assert verdicts(as_the_paper_says, members=["C4.5"])[3] == "not tested"
