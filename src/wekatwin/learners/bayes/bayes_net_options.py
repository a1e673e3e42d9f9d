"""BayesNet's command line, which alone in WEKA has `--` twice:

-D -Q local.K2 -- -P 1 -S BAYES -E SimpleEstimator -- -A 0.5
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from wekatwin.errors import SchemeError
from wekatwin.schemes.nested import Nested
from wekatwin.schemes.options import Given, Number, Spelling, option
from wekatwin.schemes.parser import parse_scheme
from wekatwin.schemes.pasted import joined
from wekatwin.schemes.scheme import Scheme


def in_groups(words: list[str]) -> list[str]:
    """Make one word of the search and its options, and one of the estimator and its options.

    >>> in_groups("-Q K2 -D -- -P 2 -E SimpleEstimator -- -A 1".split())
    ['-Q', 'K2 -P 2', '-D', '-E', 'SimpleEstimator -A 1']
    """
    words = list(words)
    for flag in ("-Q", "-E"):
        if "--" in words and flag in words[: words.index("--")][:-1]:
            start, name = words.index("--"), words.index(flag) + 1
            stop = words.index("-E", start) if "-E" in words[start:] else len(words)
            words[name] = f"{words[name]} {joined(words[start + 1 : stop])}"
            del words[start:stop]
    if "--" in words[:-1]:
        raise SchemeError("BayesNet: what follows `--` needs a search (-Q) or an estimator (-E).")
    return [word for word in words if word != "--"]


def _group(flag: str, scheme: Scheme, spelling: Spelling) -> list[str]:
    name, *own = scheme.words(spelling)
    return [flag, name, "--", *own]


@dataclass(frozen=True)
class Search(Nested):
    def words(self, value: Any, spelling: Spelling) -> list[str]:
        return _group("-Q", value, spelling)


class TableEstimator(Scheme):
    noun = "table estimator"
    package = "wekatwin.learners.bayes"


@dataclass(frozen=True)
class SimpleEstimator(TableEstimator):
    weka_class = "weka.classifiers.bayes.net.estimate.SimpleEstimator"

    alpha: float = option(Number("-A", 0.5))


@dataclass(frozen=True)
class Smoothing(Number):
    """The one option of the one estimator that we have. WEKA reads it as a 32-bit float."""

    def read(self, given: Given) -> Any:
        return vars(parse_scheme(TableEstimator, given[0][1]))["alpha"]

    def checked(self, value: Any) -> float:
        if super().checked(value) > 1e38:
            raise ValueError("at most 1e38")
        return float(str(np.float32(value)))

    def words(self, value: Any, spelling: Spelling) -> list[str]:
        alpha = float(np.float32(value)) if spelling.style == "full" else value
        return _group("-E", SimpleEstimator(alpha), spelling)
