"""The searches that BayesNet's `-Q` can name. Each gives every variable its list of parents."""

import math
from abc import abstractmethod
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from wekatwin.arrays import Codes, Floats, Ints
from wekatwin.errors import DataError
from wekatwin.kernels.bayes import structure
from wekatwin.progress import progress
from wekatwin.release import Release
from wekatwin.schemes.options import Name, Switch, Whole, option
from wekatwin.schemes.scheme import Scheme

#: In the order of WEKA's numbers for them.
SCORES = ("BAYES", "BDeu", "MDL", "ENTROPY", "AIC")
#: Of a network's tables together, which then take 1 GB, or of one that a search tries.
MOST_CELLS = 50_000_000


def check_size(n_cells: int) -> None:
    if n_cells > MOST_CELLS:
        raise DataError(
            f"BayesNet would need tables of {n_cells:,} cells, and the limit is {MOST_CELLS:,}. "
            "Allow fewer parents (K2's -P), or leave out the columns with the most labels."
        )


class Variables(NamedTuple):
    """The training rows, with the class in its place among the columns."""

    codes: Codes
    sizes: Ints
    target: int

    @property
    def columns(self) -> list[int]:
        return [variable for variable in range(len(self.sizes)) if variable != self.target]

    def scores(self, score: str, family: list[int], candidates: list[int]) -> Floats:
        """`family` is a column's parents, and then the column. Return its score as it is, and
        then with each candidate as one more parent."""
        sizes, n_rows = self.sizes.tolist(), self.codes.shape[1]
        n_cells = math.prod([sizes[variable] for variable in family])
        check_size(n_cells * max([sizes[variable] for variable in candidates], default=1))
        return structure.scores_with_each(
            self.codes,
            self.sizes,
            np.array(family, np.int64),
            n_cells,
            np.array([structure.NO_PARENT, *candidates], np.int64),
            SCORES.index(score),
            structure.gammas_of_halves(2 * n_rows + sizes[family[-1]]),
        )


@dataclass(frozen=True)
class NetworkSearch(Scheme):
    noun = "network search"
    package = "wekatwin.learners.bayes"

    #: Afterwards, make the class a parent of each column that has no bearing on it.
    markov_blanket: bool = option(Switch("-mbc"))
    score: str = option(Name("-S", "BAYES", names=SCORES))

    @classmethod
    def short_name(cls) -> str:
        """WEKA has namesakes that score a network by cross-validation."""
        return f"local.{cls.__name__}"

    @abstractmethod
    def parents(self, variables: Variables) -> list[list[int]]: ...


@dataclass(frozen=True)
class K2(NetworkSearch):
    """Cooper and Herskovits (1992): a column takes earlier ones as parents while it gains."""

    weka_class = "weka.classifiers.bayes.net.search.local.K2"

    #: With the class. This default holds if K2 is named; BayesNet's own is `K2 -P 1`.
    max_parents: int = option(Whole("-P", 100_000, examples=(2, 3)))
    start_from_class: bool = option(Switch("-N", True))

    def weka_order(self, release: Release) -> list[str]:
        return ["-P", "-N"]

    def parents(self, variables: Variables) -> list[list[int]]:
        target, columns = variables.target, variables.columns
        parents: list[list[int]] = [[] for _ in variables.sizes]
        with progress("BayesNet", "columns", len(columns)) as reach:
            for number, column in enumerate(columns):
                own = parents[column] = [target] if self.start_from_class else []
                while len(own) < self.max_parents:
                    candidates = [each for each in (target, *columns[:number]) if each not in own]
                    best = variables.scores(self.score, [*own, column], candidates).argmax()
                    if best == 0:
                        break
                    own.append(candidates[best - 1])
                reach(number + 1)
        for column in columns if self.markov_blanket else ():
            families = ({child, *own} for child, own in enumerate(parents) if target in own)
            if not any(column in family for family in families):
                parents[column].append(target)
        return parents


@dataclass(frozen=True)
class TAN(NetworkSearch):
    """Friedman, Geiger and Goldszmidt (1997): besides the class, the columns form a tree."""

    weka_class = "weka.classifiers.bayes.net.search.local.TAN"

    def parents(self, variables: Variables) -> list[list[int]]:
        target, columns = variables.target, variables.columns
        parents = [[] if each == target else [target] for each in range(len(variables.sizes))]
        if len(columns) < 2:
            return parents
        check_size(len(columns) ** 2)
        gains = np.full((len(columns), len(columns)), -np.inf)
        with progress("BayesNet", "columns", len(columns)) as reach:
            for number, column in enumerate(columns):
                others = columns[:number] + columns[number + 1 :]
                scores = variables.scores(self.score, [target, column], others)
                own = scores[1:] - scores[0]
                gains[number, :number], gains[number, number + 1 :] = own[:number], own[number:]
                reach(number + 1)
        for pair in structure.spanning_tree(gains, int(gains.argmax())).tolist():
            # WEKA points the arrow against the gain that chose it, where it can.
            parent, child = (columns[end] for end in divmod(pair, len(columns)))
            if len(parents[child]) == 2:
                parent, child = child, parent
            parents[child].append(parent)
        return parents
