"""An evaluator and a search at work together, and WEKA's report of what they select."""

import math
from typing import NamedTuple

import numpy as np

from wekatwin.arrays import Floats
from wekatwin.data.examples import Examples, Header
from wekatwin.data.sampling.folds import folds_of
from wekatwin.data.sampling.java_text import aligned
from wekatwin.errors import DataError
from wekatwin.filters.selection.base import (
    AttributeEvaluator,
    Evaluator,
    Found,
    Search,
    positions_of,
)
from wekatwin.filters.selection.best_first import BestFirst
from wekatwin.filters.selection.ranker import Ranker
from wekatwin.kernels.arithmetic.logarithm import ln
from wekatwin.kernels.sampling import ascending
from wekatwin.release import Release
from wekatwin.schemes.nested import Nested

EVALUATOR = Nested("-E", "CfsSubsetEval", kind=Evaluator, examples=("CfsSubsetEval -L",))
SEARCH = Nested("-S", "BestFirst", kind=Search, examples=("GreedyStepwise", "BestFirst -D 0"))


def usual_search(evaluator: Evaluator) -> Search:
    return Ranker() if isinstance(evaluator, AttributeEvaluator) else BestFirst()


class Selector(NamedTuple):
    evaluator: Evaluator
    search: Search
    release: Release

    def select(self, data: Examples) -> Found:
        self.search.check_evaluator(self.evaluator)
        self.evaluator.check_release(self.release)
        self.evaluator.check_header(data.header)
        self.evaluator.check_rows(data, self.release)
        return self.search.run(self.evaluator, data, self.release)

    def report(self, data: Examples, found: Found) -> str:
        """Return WEKA's text for what `select` found in `data`."""
        header, target = data.header, data.header.class_attribute
        kind = "Evaluator" if self.search.ranks_attributes else "Subset Evaluator"
        text = (
            f"\n\n=== Attribute Selection on all input data ===\n\nSearch Method:\n{found.text}\n"
            f"Attribute {kind} (supervised, Class ({target.kind}): {header.target + 1} "
            f"{target.name}):\n{self.evaluator.text(data, self.release)}\n"
        )
        positions = positions_of(found.kept, header)
        names = [header.predictors[column].name for column in found.kept]
        selected = "Selected attributes: "
        if positions:
            selected += f"{','.join(str(each + 1) for each in positions)} : {len(positions)}\n"
        if found.merits is None:
            return text + selected + "".join(f"{'':21}{name}\n" for name in names)
        merits = found.merits[: found.n_kept]
        width, decimals = _merit_format(merits)
        lines = (
            f"{aligned(merit, width, decimals, self.release)}"
            f"{position + 1:{_position_width(header) + 1}} {name}\n"
            for merit, position, name in zip(merits, positions, names, strict=True)
        )
        return f"{text}Ranked attributes:\n{''.join(lines)}\n{selected}"

    def report_on_folds(self, data: Examples, folds: int, seed: int) -> str:
        """Select in each training fold, and return WEKA's text on how well the folds agree."""
        if not 2 <= folds <= len(data.y):
            raise DataError(f"The folds must number from 2 to the {len(data.y)} rows, not {folds}.")
        header = data.header
        found = [self.select(data.take(train)) for train, _ in folds_of(data.y, folds, seed)]
        how = "" if header.is_regression else "(stratified), "
        text = (
            f"\n\n=== Attribute selection {folds} fold cross-validation {how}seed: {seed} ===\n\n"
        )
        table = self._counts if found[0].merits is None else self._averages
        heading, lines = table(found, header)
        names, width = header.schema.names, _position_width(header)
        rows = (f"{line}  {at + 1:{width}} {names[at]}\n" for at, line in lines.items())
        return f"{text}{heading}  attribute\n{''.join(rows)}"

    def _counts(self, found: list[Found], header: Header) -> tuple[str, dict[int, str]]:
        """Return a table's heading, and by position each column's figures."""
        chosen = np.concatenate([each.columns for each in found])
        counts = np.bincount(chosen, minlength=len(header.predictors))
        return "number of folds (%)", {
            at: f"{count:12}({aligned(count / len(found) * 100.0, 3, 0, self.release)} %)"
            for at, count in zip(positions_of(np.arange(len(counts)), header), counts, strict=True)
        }

    def _averages(self, found: list[Found], header: Header) -> tuple[str, dict[int, str]]:
        merits, ranks = np.zeros((2, len(found), header.width))
        for fold, each in enumerate(found):
            positions = positions_of(each.columns, header)
            merits[fold, positions] = each.merits
            ranks[fold, positions] = np.arange(len(positions)) + 1
        merit, merit_deviation = _mean_and_deviation(merits)
        rank, rank_deviation = _mean_and_deviation(ranks)
        release, width = self.release, _position_width(header) + 2
        return "average merit      average rank", {
            at: f"{aligned(merit[at], 6, 3, release)} +-"
            f"{aligned(merit_deviation[at], 6, 3, release)}   "
            f"{aligned(rank[at], width, 1, release)} +-{aligned(rank_deviation[at], 5, 2, release)}"
            for at in ascending(rank).tolist()
            if rank[at] > 0
        }


def _mean_and_deviation(by_fold: Floats) -> tuple[Floats, Floats]:
    folds = len(by_fold)
    mean, squares = by_fold.cumsum(axis=0)[-1] / folds, (by_fold * by_fold).cumsum(axis=0)[-1]
    return mean, np.sqrt(((squares - mean * mean * folds) / folds).clip(0))


def _position_width(header: Header) -> int:
    return int(math.log(header.width) + 1)


def _merit_format(merits: Floats) -> tuple[int, int]:
    """Return the width and the decimals. The smallest fraction gets three digits."""
    sizes = np.abs(merits)
    fractions = np.modf(sizes)[0]
    decimals = int(_decades(fractions[fractions > 0].min()) + 3) if (fractions > 0).any() else 0
    whole = 0 if (sizes >= 1).all() else 2
    if (is_large := (merits >= 1) & np.isfinite(merits)).any():
        whole = max(whole, int(_decades(merits[is_large].max())) + 1)
    return whole + 1 + decimals, decimals


def _decades(value: float) -> float:
    """How far from 1, with the last bit of Java's quotient, which decides at a power of ten."""
    return abs(ln(float(value)) / ln(10.0))
