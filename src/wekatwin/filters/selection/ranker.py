"""Ranker: order the columns by their own merits, and keep the first."""

from dataclasses import dataclass

import numpy as np

from wekatwin.arrays import Floats
from wekatwin.data.examples import Examples
from wekatwin.data.sampling.java_text import aligned
from wekatwin.errors import DataError
from wekatwin.filters.selection.base import AttributeEvaluator, Evaluator, Found, Search
from wekatwin.kernels.arithmetic.numeric import LARGEST
from wekatwin.kernels.sampling import ascending
from wekatwin.release import Release
from wekatwin.schemes.options import Number, Whole, option


@dataclass(frozen=True)
class RankingSearch(Search):
    """A search that can give a ranking, and cuts it off."""

    #: Keep as many columns as have a greater merit.
    threshold: float = option(
        Number("-T", -LARGEST, lambda value: True, "", shown="full", examples=(0.0, 0.05))
    )
    #: From 0 on, keep so many instead.
    n_kept: int = option(Whole("-N", -1, shown="full", examples=(2, 1)))

    def cut_off(self, merits: Floats) -> int:
        if self.n_kept > len(merits):
            raise DataError(
                f"{self.name} -N {self.n_kept} asks for more than the {len(merits)} columns that "
                "it ranks."
            )
        if self.n_kept >= 0:
            return self.n_kept
        return len(merits) if self.threshold == -LARGEST else int((merits > self.threshold).sum())

    def threshold_text(self, release: Release) -> str:
        if self.threshold == -LARGEST:
            return ""
        return f"\tThreshold for discarding attributes: {aligned(self.threshold, 8, 4, release)}\n"


@dataclass(frozen=True)
class Ranker(RankingSearch):
    weka_class = "weka.attributeSelection.Ranker"
    ranks_attributes = True

    def run(self, evaluator: Evaluator, data: Examples, release: Release) -> Found:
        assert isinstance(evaluator, AttributeEvaluator)
        columns = np.delete(np.arange(len(data.columns)), self.start_columns(data.header))
        merits = evaluator.merits(data, release)[columns]
        order = ascending(merits)[::-1]  # so ties are not in file order, and NaN comes first
        takes_all = self.n_kept > len(merits) and release.is_at_least("3.8.0")
        n_kept = len(merits) if takes_all else self.cut_off(merits)
        text = "\tAttribute ranking.\n"
        if self.start:
            text += f"\tIgnored attributes: {self.start_text(data.header)}\n"
        return Found(columns[order], merits[order], n_kept, text + self.threshold_text(release))
