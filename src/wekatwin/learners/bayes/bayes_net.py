"""BayesNet: numbers are cut into intervals, a search gives each column its parents, and the rows
are counted in a table for each."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, pairwise
from typing import Any

import numpy as np

from wekatwin.arrays import Codes, Floats, Ints, expect
from wekatwin.data.examples import Examples, Header
from wekatwin.data.sampling.java_text import double_text
from wekatwin.kernels.arithmetic.exponential import exp_of_each
from wekatwin.kernels.bayes import network
from wekatwin.kernels.bayes.network import Structure, Tables
from wekatwin.kernels.filters.moments import means_and_modes
from wekatwin.learners.base import Learner
from wekatwin.learners.bayes.bayes_net_options import Search, Smoothing, in_groups
from wekatwin.learners.bayes.cuts import Cuts
from wekatwin.learners.bayes.search import SCORES, NetworkSearch, Variables, check_size
from wekatwin.learners.model import Model
from wekatwin.release import Release
from wekatwin.schemes.options import Spelling, Switch, option
from wekatwin.schemes.scheme import COMMON_FLAGS, Context


@dataclass(frozen=True, eq=False)
class BayesNetModel(Model):
    cuts: Cuts
    #: Per predictor: the label, or the interval, that stands in for a missing value.
    modes: Ints
    structure: Structure
    tables: Tables
    #: How many rows it was trained on, for the text.
    n_rows: int

    @cached_property
    def _logs(self) -> Floats:
        return network.log_shares(self.structure, self.tables)

    def predict(self, data: Examples, in_sequence: bool) -> Floats:
        target = data.header.target
        codes = _codes(self.cuts.columns(data), self.modes, 0, target)
        # WEKA's sums start from 1, which costs their last bits.
        logs = 1 + network.joint_logs(codes, self.structure, self._logs, target)
        with np.errstate(invalid="ignore"):  # without smoothing, every class can be impossible
            shares = exp_of_each(logs - logs.max(axis=1, keepdims=True))
        return np.nan_to_num(shares / shares.cumsum(axis=1)[:, -1:])

    def text(self, header: Header, skip_tree: bool = False) -> str:
        names = [attribute.name for attribute in header.schema.attributes]
        lines = [
            "Bayes Network Classifier",
            "not using ADTree" if skip_tree else "Using ADTree",
            f"#attributes={len(names)} #classindex={header.target}",
            "Network structure (nodes followed by parents)",
        ]
        families = zip(names, self.structure.sizes, parents_of(self.structure), strict=True)
        for name, size, parents in families:
            lines.append(f"{name}({size}): " + "".join(f"{names[each]} " for each in parents))
        for score, name in enumerate(("Bayes", *SCORES[1:])):
            value = network.printed_score(self.structure, self.tables, score, self.n_rows)
            lines.append(f"LogScore {name}: {double_text(float(value))}")
        return "".join(f"{line}\n" for line in lines)

    def check(self, header: Header) -> None:
        self.cuts.check(header)
        n_labels, (sizes, starts, parents) = self.cuts.n_labels(header), self.structure
        expect(self.modes, np.int64, len(n_labels))
        expect(sizes, np.int64, header.width)
        if (sizes != np.insert(n_labels, header.target, header.n_classes)).any():
            raise ValueError("a network does not fit its columns")
        if ((self.modes < 0) | (self.modes >= n_labels)).any():
            raise ValueError("a network fills in a label that its column lacks")
        expect(parents, np.int64, -1, below=len(sizes))
        expect(starts, np.int64, len(sizes) + 1, below=len(parents) + 1)
        if (np.diff(starts) < 0).any():
            raise ValueError("a variable's parents end before they start")
        for variable, own in enumerate(parents_of(self.structure)):
            if len({variable, *own}) <= len(own):
                raise ValueError("a variable has a parent twice, or is its own")
        heights = _heights(self.structure)
        expect(self.tables.totals, np.float64, sum(heights))
        expect(self.tables.cells, np.float64, int(np.dot(heights, sizes)))
        if not all(0 <= np.min(part) <= np.max(part) < np.inf for part in self.tables):
            raise ValueError("a network has a weight that is negative or not finite")


def parents_of(structure: Structure) -> list[list[int]]:
    parents = structure.parents.tolist()
    return [parents[start:stop] for start, stop in pairwise(structure.starts.tolist())]


def structure_of(sizes: Ints, parents: list[list[int]]) -> Structure:
    starts = np.cumsum([0, *map(len, parents)], dtype=np.int64)
    return Structure(sizes, starts, np.fromiter(chain(*parents), np.int64))


def _heights(structure: Structure) -> list[int]:
    """Return how many lines each table has, in Python's numbers, which cannot overflow."""
    sizes = structure.sizes.tolist()
    return [math.prod([sizes[parent] for parent in own]) for own in parents_of(structure)]


def _codes(columns: Floats, modes: Ints, classes: Any, target: int) -> Codes:
    filled = np.where(np.isnan(columns), modes[:, None], columns)
    codes = np.empty((len(columns) + 1, columns.shape[1]), np.uint32)
    codes[:target], codes[target], codes[target + 1 :] = filled[:target], classes, filled[target:]
    return codes


@dataclass(frozen=True)
class BayesNet(Learner):
    weka_class = "weka.classifiers.bayes.BayesNet"
    models = (BayesNetModel,)
    refused_kinds = ("date",)

    #: WEKA then counts without its ADTree, and gets the same.
    skip_tree: bool = option(Switch("-D", cosmetic=True))
    search: NetworkSearch = option(
        Search(
            "-Q",
            "local.K2 -P 1",
            kind=NetworkSearch,
            examples=("TAN", "K2 -P 2", "K2 -P 3 -N -mbc -S BDeu", "K2 -S MDL", "TAN -S ENTROPY"),
        )
    )
    alpha: float = option(Smoothing("-E", 0.5, examples=(0.1, 2.0)))

    @classmethod
    def regrouped(cls, words: list[str]) -> list[str]:
        return in_groups(words)

    def words(self, spelling: Spelling) -> list[str]:
        words = super().words(spelling)
        return words[:-1] if words[-1] == "--" else words

    def weka_order(self, release: Release) -> list[str]:
        return [*COMMON_FLAGS]

    def own_text(self, model: BayesNetModel, header: Header, release: Release) -> str:
        return model.text(header, self.skip_tree)

    def build(self, data: Examples, context: Context) -> BayesNetModel:
        data, header = data.labelled(), data.header
        cuts = Cuts.find(data, context.release)
        columns, n_labels = cuts.columns(data), cuts.n_labels(header)
        modes = means_and_modes(columns, n_labels, data.weights, data.sparse).astype(np.int64)
        codes = _codes(columns, modes, data.y, header.target)
        sizes = np.insert(n_labels, header.target, header.n_classes)
        structure = structure_of(sizes, self.search.parents(Variables(codes, sizes, header.target)))

        heights, alpha = _heights(structure), float(np.float32(self.alpha))
        n_cells = int(np.dot(heights, sizes))
        check_size(n_cells)
        tables = Tables(np.full(n_cells, alpha), np.repeat(alpha * sizes, heights), alpha)
        network.count(codes, data.weights, structure, tables)
        return BayesNetModel(cuts, modes, structure, tables, len(data.y))
