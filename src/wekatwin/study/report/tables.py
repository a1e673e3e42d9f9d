"""A study's results as DataFrames, one observation a row. Accuracies are in percent."""

from collections.abc import Sequence
from dataclasses import asdict, replace

import numpy as np
import pandas as pd

from wekatwin.study import paper
from wekatwin.study.design import Design
from wekatwin.study.metrics import ACCURACY, CPU_TIME, METRICS
from wekatwin.study.report import noise_tables, significance
from wekatwin.study.report.claims import Claim
from wekatwin.study.report.ratios import Curve, jackknife
from wekatwin.study.scores import Scores


def results(scores: Scores) -> pd.DataFrame:
    """One row a fold."""
    design = scores.design
    present = ~np.isnan(scores.measures["n_test"])
    data, scheme, level, repeat, fold = np.nonzero(present)
    texts = np.array([each.text for each in design.schemes], dtype=object)
    frame = scores.places(data, scheme, level).assign(
        scheme=texts[scheme], repeat=repeat, fold=fold
    )
    for name, values in scores.measures.items():
        if name in METRICS or name.startswith(("n_", "weight_")):
            frame[name] = values[present].astype(int if name.startswith("n_") else float)
    return frame


def failures(scores: Scores) -> pd.DataFrame:
    rows = [(c.data.name, c.scheme.label, c.noise, text) for c, text in scores.failures.items()]
    return pd.DataFrame(rows, columns=["dataset", "scheme", "noise", "error"])


def all_tables(
    scores: Scores, curves: Sequence[Curve], claims: Sequence[Claim]
) -> dict[str, pd.DataFrame]:
    design, metric = scores.design, scores.metric.name
    tests = significance.t_tests(scores)
    ranking = significance.ranking(scores, tests)
    tables = {
        "datasets": _datasets(design),
        "schemes": _schemes(design),
        "summary": _summary(scores, ranking),
        "headline": _headline(replace(scores, metric=ACCURACY), curves),
        "ratios": _ratios(design, curves),
        f"mean_{metric}": _means(scores),
        metric: _by_dataset(scores, tests),
        "wins": significance.wins(scores, tests),
        "ranking": ranking,
        "post_hoc": significance.post_hoc(scores),
        "diversity": _diversity(scores),
        "robustness": noise_tables.robustness(scores),
        "kappa_error": noise_tables.kappa_error(scores),
        "relevance": noise_tables.relevance(scores),
        "filtering": noise_tables.filtering(scores),
    }
    tables["sweep"] = noise_tables.sweep(scores, tables[f"mean_{metric}"])
    return tables | ({"claims": _claims(claims)} if design.paper else {})


def _datasets(design: Design) -> pd.DataFrame:
    frame = pd.DataFrame([asdict(each) for each in design.datasets])
    frame = frame.rename(columns={"name": "dataset"}).drop(columns="columns")
    if design.paper:
        columns = ["paper_rows", "paper_nominal", "paper_numeric"]
        printed = pd.DataFrame([*paper.TABLE_1.values()], [*paper.TABLE_1], columns, "Int64")
        frame = frame.join(printed, on="dataset")
    return frame


def _schemes(design: Design) -> pd.DataFrame:
    rows = [(s.label, s.text, s.is_ensemble, s.engine, s.weka_version) for s in design.schemes]
    columns = ["scheme", "command_line", "ensemble", "engine", "weka_version"]
    return pd.DataFrame(rows, columns=columns)


def _summary(scores: Scores, ranking: pd.DataFrame) -> pd.DataFrame:
    """Every scheme by every metric, at the lowest noise level."""
    design, noise = scores.design, scores.design.noise[0]
    frame = pd.DataFrame({"scheme": [each.label for each in design.schemes], "noise": noise})
    if not scores.complete.any():
        return frame[:0]
    for name, metric in METRICS.items():
        # Times differ from run to run, so they appear only when they are asked for.
        if name not in scores.lacking and (metric != CPU_TIME or metric == scores.metric):
            values = replace(scores, metric=metric).by_repeat[scores.complete, :, 0]
            frame[name] = values.mean(axis=(0, 2))
    ranks = ranking[ranking.noise == noise].set_index("scheme").mean_rank
    return frame.assign(mean_rank=frame.scheme.map(ranks))


def _headline(scores: Scores, curves: Sequence[Curve]) -> pd.DataFrame:
    """The paper's Table 2: RF against RS at the lowest noise level."""
    design, noise = scores.design, scores.design.noise[0]
    accuracy = {
        scheme: scores.by_repeat[scores.complete, index, 0].mean()
        for index, scheme in enumerate(design.schemes)
        if scores.summarised[index, 0]
    }
    single = {s.member: value for s, value in accuracy.items() if not s.is_ensemble}
    columns = ["member", "noise", "rf", "rs", "single", "ratio", "low", "high"]
    rows = []
    for comparison, name, rf, rs, points in curves:
        if comparison == "RF/RS" and noise in points:
            means = accuracy[rf], accuracy[rs], single.get(rf.member, np.nan)
            printed = paper.TABLE_2.get(rf.in_paper or "") if rs.in_paper and not noise else None
            rows.append((name, noise, *means, *points[noise], *(printed or [np.nan] * 3)))
    frame = pd.DataFrame(rows, columns=[*columns, "paper_rf", "paper_rs", "paper_ratio"])
    return frame if design.paper else frame[columns]


def _ratios(design: Design, curves: Sequence[Curve]) -> pd.DataFrame:
    rows = [
        (design.spelled(curve.comparison), curve.name, curve.a.label, curve.b.label, noise, *ratio)
        for curve in curves
        for noise, ratio in curve.points.items()
    ]
    columns = ["comparison", "member", "scheme", "against", "noise", "ratio", "low", "high"]
    return pd.DataFrame(rows, columns=columns)


def _means(scores: Scores) -> pd.DataFrame:
    design, values = scores.design, scores.by_repeat[scores.complete]
    rows = [
        (design.schemes[s].label, design.noise[n], *jackknife(np.mean, values[:, s, n]))
        for s, n in np.argwhere(scores.summarised)
    ]
    return pd.DataFrame(rows, columns=["scheme", "noise", scores.metric.name, "low", "high"])


def _by_dataset(scores: Scores, tests: significance.TTests) -> pd.DataFrame:
    cells = scores.scored
    folds, outcomes = pd.DataFrame(scores.by_fold[cells]), pd.Series(tests.outcomes[cells][:, 0])
    frame = scores.places(*np.nonzero(cells))
    frame[scores.metric.name] = scores.by_repeat[cells].mean(axis=-1)
    return frame.assign(
        fold_mean=folds.mean(axis=1),
        fold_sd=folds.std(axis=1),
        p=tests.p[cells][:, 0],
        against_first=outcomes.map({1: "better", 0: "tie", -1: "worse"}),
    )


def _diversity(scores: Scores) -> pd.DataFrame:
    terms = {name: values[scores.done] for name, values in scores.diversity.items()}
    frame = scores.places(*np.nonzero(scores.done)).assign(**terms)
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
