"""GreedyStepwise: add the best column, or remove the worst, for as long as that gains."""

from dataclasses import dataclass

import numpy as np

from wekatwin.arrays import Flags
from wekatwin.data.examples import Examples, Header
from wekatwin.data.sampling.java_text import aligned
from wekatwin.filters.selection.base import Evaluator, Found
from wekatwin.filters.selection.cfs_subset_eval import CfsSubsetEval, Subsets
from wekatwin.filters.selection.ranker import RankingSearch
from wekatwin.release import Release
from wekatwin.schemes.options import Switch, Whole, option

_FORWARD_NOTE = (
    "\n\tRanking is the order that attributes were added, starting "
    "\n\twith no attributes. The merit scores in the left column"
    "\n\tare the goodness of the subset after the adding the"
    "\n\tcorresponding attribute in the right column to the subset.\n"
)
_BACKWARD_NOTE = (
    "\n\tRanking is the order that attributes were removed, starting "
    "\n\twith all attributes. The merit scores in the left"
    "\n\tcolumn are the goodness of the remaining attributes in the"
    "\n\tsubset after removing the corresponding in the right column"
    "\n\tattribute from the subset.\n"
)


@dataclass(frozen=True)
class GreedyStepwise(RankingSearch):
    weka_class = "weka.attributeSelection.GreedyStepwise"

    backward: bool = option(Switch("-B"))
    #: Going forward, add a column also if the merit stays the same.
    conservative: bool = option(Switch("-C"))
    #: Go on to the last column, and give the steps as a ranking.
    ranks: bool = option(Switch("-R"))
    n_slots: int = option(Whole("-num-slots", 1, since="3.8.0", shown="full", cosmetic=True))

    def weka_order(self, release: Release) -> list[str]:
        return ["-B", "-C", "-P", "-R"]

    def run(self, evaluator: Evaluator, data: Examples, release: Release) -> Found:
        assert isinstance(evaluator, CfsSubsetEval)
        subsets, text = evaluator.subsets(data), self._heading(data.header)
        is_member = np.full(len(data.columns), self.backward and not self.start)
        is_member[self.start_columns(data.header)] = True
        columns, merits = [], []
        while step := self._step(subsets, is_member):
            is_member[step[0]] = not self.backward
            columns.append(step[0])
            merits.append(step[1])
        if self.ranks:
            text += _BACKWARD_NOTE if self.backward else _FORWARD_NOTE
            text += self.threshold_text(release)
            ranked = np.array(merits)
            return Found(np.array(columns, np.int64), ranked, self.cut_off(ranked), text)
        subset = np.flatnonzero(is_member).tolist()
        text += (
            f"\tMerit of best subset found: {aligned(subsets.around(subset)[0], 8, 3, release)}\n"
        )
        chosen = evaluator.completed(subset, subsets)
        return Found(chosen, None, len(chosen), text)

    def _step(self, subsets: Subsets, is_member: Flags) -> tuple[int, float] | None:
        """Return the column to add or to remove and the merit after that, or None at the end."""
        present, merits = subsets.around(np.flatnonzero(is_member).tolist())
        least = -np.inf if self.ranks else present
        takes_ties = self.backward or self.conservative
        wins = (is_member == self.backward) & (merits >= least if takes_ties else merits > least)
        if not wins.any():
            return None
        best = np.flatnonzero(wins & (merits == merits[wins].max()))
        column = int(best[-1 if takes_ties else 0])
        return column, float(merits[column])

    def _heading(self, header: Header) -> str:
        direction, usual = ("backwards", "all") if self.backward else ("forwards", "no")
        start = self.start_text(header) if self.start else f"{usual} attributes"
        return f"\tGreedy Stepwise ({direction}).\n\tStart set: {start}\n"
