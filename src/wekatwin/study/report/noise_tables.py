"""The tables that say how a scheme copes with noise. Each is empty if the study lacks its data."""

from dataclasses import replace

import numpy as np
import pandas as pd

from wekatwin.study.metrics import ACCURACY
from wekatwin.study.scores import Scores

_CELL = ["dataset", "scheme", "noise"]


def robustness(scores: Scores) -> pd.DataFrame:
    """The relative and the equalized loss of accuracy (Sáez, Luengo and Herrera 2016)."""
    accuracy = replace(scores, metric=ACCURACY).by_repeat.mean(axis=-1) / 100
    has_clean_level = scores.design.noise[0] == 0
    clean = np.where(has_clean_level & (accuracy[..., :1] > 0), accuracy[..., :1], np.nan)
    rla, ela = (clean - accuracy) / clean, (1 - accuracy) / clean
    known = ~np.isnan(rla)
    return scores.places(*np.nonzero(known)).assign(rla=rla[known], ela=ela[known])


def kappa_error(scores: Scores) -> pd.DataFrame:
    """The centre of each ensemble's kappa-error diagram."""
    rows = [
        (*scores.names_at(place), *inside.centre)
        for place, inside in scores.inside.items()
        if len(inside.centre)
    ]
    return pd.DataFrame(rows, columns=[*_CELL, "kappa", "error"])


def relevance(scores: Scores) -> pd.DataFrame:
    """Each column's importance, and its change from the lowest level.

    A data set's weak columns are the half that the ensembles, on average, use least at that level.
    """
    design = scores.design
    rows = [
        (*scores.names_at(place), column, importance)
        for place, inside in scores.inside.items()
        if len(inside.importances)
        for column, importance in zip(
            design.datasets[place[0]].columns, inside.importances, strict=True
        )
    ]
    frame = pd.DataFrame(rows, columns=[*_CELL, "column", "importance"])
    frame = frame.astype({"importance": float})
    at_lowest = frame.importance.where(frame.noise == design.noise[0])
    own = at_lowest.groupby([frame.dataset, frame.scheme, frame.column]).transform("max")
    usual = at_lowest.groupby([frame.dataset, frame.column]).transform("mean")
    rank = usual.groupby([frame[name] for name in _CELL]).rank(method="first", pct=True)
    return frame.assign(change=frame.importance - own, weak=rank <= 0.5)


def weak_shares(table: pd.DataFrame) -> pd.DataFrame:
    """From `relevance`: for each cell, the percentage of the importance in the weak columns."""
    shares = table.assign(share=100 * table.importance * table.weak)
    return shares.groupby(_CELL, sort=False, as_index=False)[["share"]].sum()


def filtering(scores: Scores) -> pd.DataFrame:
    """How well each filter that removes training rows found those with a changed label."""
    counts = {place: each.filtering for place, each in scores.inside.items() if len(each.filtering)}
    removing = {place[1] for place, (_, _, removed, _) in counts.items() if removed}
    rows = []
    for place, (total, changed, removed, found) in counts.items():
        if place[1] in removing:
            precision = found / removed if removed else np.nan
            recall = found / changed if changed else np.nan
            rows.append((*scores.names_at(place), precision, recall, removed / total))
    return pd.DataFrame(rows, columns=[*_CELL, "precision", "recall", "removed"])


def sweep(scores: Scores, means: pd.DataFrame) -> pd.DataFrame:
    """`means`, for the schemes that were swept, with what each came from and its value."""
    swept = [(s.label, *s.swept) for s in scores.design.schemes if s.swept]
    variants = pd.DataFrame(swept, columns=["scheme", "swept", "value"])
    return variants.merge(means, on="scheme")
