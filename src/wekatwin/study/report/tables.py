"""A study's results as DataFrames, one observation a row. Accuracies are in percent."""

from collections.abc import Sequence
from dataclasses import asdict

import numpy as np
import pandas as pd

from wekatwin.arrays import Floats, Ints
from wekatwin.evaluation.ranking import corrected_t_tests, friedman_test
from wekatwin.study import paper
from wekatwin.study.design import Design
from wekatwin.study.report.claims import Claim
from wekatwin.study.report.ratios import Curve, jackknife
from wekatwin.study.scores import Scores

SIGNIFICANCE = 0.05


def results(scores: Scores) -> pd.DataFrame:
    """One row a fold."""
    design = scores.design
    present = ~np.isnan(scores.counts["n_test"])
    data, scheme, level, repeat, fold = np.nonzero(present)
    texts = np.array([each.text for each in design.schemes], dtype=object)
    frame = _places(design, data, scheme, level).assign(
        scheme=texts[scheme], repeat=repeat, fold=fold
    )
    for name, counts in scores.counts.items():
        frame[name] = counts[present].astype(int if name.startswith("n_") else float)
    return frame


def failures(scores: Scores) -> pd.DataFrame:
    rows = [(c.data.name, c.scheme.label, c.noise, text) for c, text in scores.failures.items()]
    return pd.DataFrame(rows, columns=["dataset", "scheme", "noise", "error"])


def all_tables(
    scores: Scores, curves: Sequence[Curve], claims: Sequence[Claim]
) -> dict[str, pd.DataFrame]:
    design = scores.design
    p, outcomes = _t_tests(scores)
    schemes = [(each.label, each.text) for each in design.schemes]
    tables = {
        "datasets": _datasets(design),
        "schemes": pd.DataFrame(schemes, columns=["scheme", "command_line"]),
        "headline": _headline(scores, curves),
        "ratios": _ratios(curves),
        "mean_accuracy": _mean_accuracy(scores),
        "accuracy": _accuracy(scores, p, outcomes),
        "wins": _wins(scores, outcomes),
        "ranking": _ranking(scores, outcomes),
        "diversity": _diversity(scores),
    }
    return tables | ({"claims": _claims(claims)} if design.paper else {})


def _places(design: Design, *places: Ints) -> pd.DataFrame:
    axes = {
        "dataset": np.array([each.name for each in design.datasets], dtype=object),
        "scheme": np.array([each.label for each in design.schemes], dtype=object),
        "noise": np.array(design.noise),
    }
    return pd.DataFrame({name: axes[name][at] for name, at in zip(axes, places, strict=True)})


def _datasets(design: Design) -> pd.DataFrame:
    frame = pd.DataFrame([asdict(each) for each in design.datasets])
    frame = frame.rename(columns={"name": "dataset"})
    if design.paper:
        columns = ["paper_rows", "paper_nominal", "paper_numeric"]
        printed = pd.DataFrame([*paper.TABLE_1.values()], [*paper.TABLE_1], columns, "Int64")
        frame = frame.join(printed, on="dataset")
    return frame


def _headline(scores: Scores, curves: Sequence[Curve]) -> pd.DataFrame:
    """The paper's Table 2: RF against RS at the lowest noise level."""
    design, noise = scores.design, scores.design.noise[0]
    accuracy = {
        scheme: scores.by_repeat[scores.complete, index, 0].mean()
        for index, scheme in enumerate(design.schemes)
        if scores.summarised[index, 0]
    }
    single = {s.member: value for s, value in accuracy.items() if s.family == "single"}
    columns = ["member", "noise", "rf", "rs", "single", "ratio", "low", "high"]
    rows = []
    for comparison, name, rf, rs, points in curves:
        if comparison == "RF/RS" and noise in points:
            means = accuracy[rf], accuracy[rs], single.get(rf.member, np.nan)
            printed = paper.TABLE_2.get(rf.in_paper or "") if rs.in_paper and not noise else None
            rows.append((name, noise, *means, *points[noise], *(printed or [np.nan] * 3)))
    frame = pd.DataFrame(rows, columns=[*columns, "paper_rf", "paper_rs", "paper_ratio"])
    return frame if design.paper else frame[columns]


def _ratios(curves: Sequence[Curve]) -> pd.DataFrame:
    rows = [
        (curve.comparison, curve.name, curve.a.label, curve.b.label, noise, *ratio)
        for curve in curves
        for noise, ratio in curve.points.items()
    ]
    columns = ["comparison", "member", "scheme", "against", "noise", "ratio", "low", "high"]
    return pd.DataFrame(rows, columns=columns)


def _mean_accuracy(scores: Scores) -> pd.DataFrame:
    design, accuracy = scores.design, scores.by_repeat[scores.complete]
    rows = [
        (design.schemes[s].label, design.noise[n], *jackknife(np.mean, accuracy[:, s, n]))
        for s, n in np.argwhere(scores.summarised)
    ]
    return pd.DataFrame(rows, columns=["scheme", "noise", "accuracy", "low", "high"])


def _t_tests(scores: Scores) -> tuple[Floats, Floats]:
    """Data sets × schemes × noise levels × rivals: p; and 1 for a win, 0 a tie, -1 a loss."""
    folds = scores.by_fold
    sizes = scores.counts["n_test"].sum(axis=(3, 4)) / scores.counts["n_train"].sum(axis=(3, 4))
    rivals = range(len(scores.design.schemes))
    t, p = np.stack([corrected_t_tests(folds - folds[:, [r]], sizes) for r in rivals], axis=-1)
    p = np.where(np.isnan(t), np.nan, p)
    return p, np.sign(t) * (p <= SIGNIFICANCE)


def _accuracy(scores: Scores, p: Floats, outcomes: Floats) -> pd.DataFrame:
    done = scores.done
    folds = pd.DataFrame(scores.by_fold[done])
    against_first = pd.Series(outcomes[done][:, 0]).map({1: "better", 0: "tie", -1: "worse"})
    return _places(scores.design, *np.nonzero(done)).assign(
        accuracy=scores.by_repeat[done].mean(axis=-1),
        fold_mean=folds.mean(axis=1),
        fold_sd=folds.std(axis=1),
        p=p[done][:, 0],
        against_first=against_first,
    )


def _wins(scores: Scores, outcomes: Floats) -> pd.DataFrame:
    design, outcomes = scores.design, outcomes[scores.complete]
    labels = [each.label for each in design.schemes]
    rows = [
        (noise, labels[s], labels[r], *((outcomes[:, s, n, r] == o).sum() for o in (1, 0, -1)))
        for n, noise in enumerate(design.noise)
        for s in np.flatnonzero(scores.summarised[:, n])
        for r in np.flatnonzero(scores.summarised[:, n])
        if r != s
    ]
    return pd.DataFrame(rows, columns=["noise", "scheme", "against", "wins", "ties", "losses"])


def _ranking(scores: Scores, outcomes: Floats) -> pd.DataFrame:
    design, outcomes = scores.design, outcomes[scores.complete]
    # Rounded, so that equal counts tie in whatever order the repeats were added up.
    accuracy = scores.by_repeat[scores.complete].mean(axis=-1).round(10)
    rows = []
    for n in np.flatnonzero(scores.summarised.any(axis=0)):
        present = np.flatnonzero(scores.summarised[:, n])
        ranks, *test = friedman_test(accuracy[:, present, n])
        for s, rank in zip(present, ranks, strict=True):
            wins, losses = ((outcomes[:, s, n] == o).sum() for o in (1, -1))
            label = design.schemes[s].label
            rows.append((design.noise[n], label, wins - losses, wins, losses, rank, *test))
    columns = ["noise", "scheme", "net", "wins", "losses", "mean_rank"]
    frame = pd.DataFrame(rows, columns=[*columns, "friedman_chi2", "friedman_p"])
    order = ["noise", "net", "mean_rank"]
    return frame.sort_values(order, ascending=[True, False, True], ignore_index=True)


def _diversity(scores: Scores) -> pd.DataFrame:
    terms = {name: values[scores.done] for name, values in scores.diversity.items()}
    frame = _places(scores.design, *np.nonzero(scores.done)).assign(**terms)
    if scores.design.repeats < 2:  # one repeat cannot tell bias from chance
        frame[["bias2", "variance", "covariance"]] = np.nan
    return frame.astype({"members": int})


def _claims(claims: Sequence[Claim]) -> pd.DataFrame:
    rows = [
        (number, claim.text, claim.verdict, *check)
        for number, claim in enumerate(claims, 1)
        for check in claim.checks
    ]
    columns = ["claim", "text", "verdict", "member", "rule", "figures", "holds"]
    return pd.DataFrame(rows, columns=columns).astype({"holds": "boolean"})
