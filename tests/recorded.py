"""WEKA's predictions, as scripts/record_weka.py and scripts/record_options.py stored them."""

from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

import wekatwin as wt
from wekatwin.data.examples import Header
from wekatwin.learners.command_line import parse
from wekatwin.release import MAIN_RELEASES, RELEASES

FOLDER = Path(__file__).with_name("recordings")
_SEARCH = "weka.core.neighboursearch.LinearNNSearch"
_AS_COUNTS = (
    '-F "MultiFilter -F \\"Remove -R 3,5\\" -F ReplaceMissingValues -F attribute.Normalize"'
)
#: Command lines for what takes several options at once, or a release of its own, by learner.
COMBINATIONS = {
    "RandomSubSpace": [
        ("3.9", "RandomSubSpace -I 3 -W J48"),
        ("3.8.1", "RandomSubSpace -I 3 -W J48"),
    ],
    "J48": [("3.8.6", f"J48 -R {more}") for more in ("", "-N 5 -Q 7", "-B -A")]
    + [("3.6", "J48 -R")],
    "PART": [("3.8.6", f"PART -R {more}") for more in ("", "-N 5 -Q 7", "-B")]
    + [("3.6", "PART -R")],
    "CostSensitiveClassifier": [
        (version, f'CostSensitiveClassifier -cost-matrix "[0 9; 1 0.5 3; 2; 1 4; 1]" {more}')
        for version in MAIN_RELEASES
        for more in ("-W J48", "-M -W NaiveBayes", "-S 3 -W OneR")
    ],
    **{
        name: [(version, f"FilteredClassifier {_AS_COUNTS} -W {name}") for version in MAIN_RELEASES]
        for name in ("NaiveBayesMultinomial", "NaiveBayesMultinomialUpdateable")
    },
    "NaiveBayes": [("3.8.4", "NaiveBayes -K")],
    "IBk": [("3.9", f"IBk -K 5 {more}") for more in ("-X", "-X -E -I", "-W 20 -F")]
    + [("3.6", f'IBk -K 9 -X -I -A "{_SEARCH} -A weka.core.ManhattanDistance"')],
    "FilteredClassifier": [
        (version, f'FilteredClassifier -F "{line}" -W IBk')
        for version in MAIN_RELEASES
        for line in (
            "AddNoise -M -P 20 -S 3",
            "attribute.Normalize -S 2 -T -1",
            "Remove -V -R last,1-3",
            "RemoveUseless",
            "ReplaceMissingValues",
            "unsupervised.attribute.NominalToBinary",
        )
    ],
    "AttributeSelectedClassifier": [
        (version, f'AttributeSelectedClassifier -E "{evaluator}" -S "{search}" -W IBk')
        for version in MAIN_RELEASES
        for evaluator, search in (
            ("CfsSubsetEval -M", "GreedyStepwise -R -N 3"),
            ("InfoGainAttributeEval -B", "Ranker -N 3"),
            ("GainRatioAttributeEval", "Ranker -N 3"),
            ("SymmetricalUncertAttributeEval -M", "Ranker -P 1"),
            ("CorrelationAttributeEval", "Ranker -N 2"),
            ("ReliefFAttributeEval -K 3", "Ranker -T 0"),
        )
    ],
    "SMO": [("3.9", f"SMO {more}") for more in ("-M -V 3", "-M -N 1 -K RBFKernel")]
    + [("3.9", f'SMO -M -K "{kernel}"') for kernel in ("RBFKernel -G 1 -C 7", "PolyKernel -L")]
    + [("3.8.1", 'SMO -M -K "RBFKernel -G 1"'), ("3.8.4", 'SMO -M -K "PolyKernel -L"')],
    "Logistic": [("3.8.1", "Logistic"), ("3.8.4", "Logistic -C")],
    "MultilayerPerceptron": [
        ("3.9", f"MultilayerPerceptron {more}") for more in ("-V 30 -E 2", "-C -I -L 1 -M 0.9")
    ],
    "RotationForest": [("3.9", "RotationForest -I 3 -W NaiveBayes")],
}


class Recording(NamedTuple):
    fold: np.ndarray
    labels: np.ndarray
    proba: np.ndarray


@cache
def recordings(version):
    """By `dataset|scheme|noise|noise_on|seed`, with the scheme's package names left out."""
    with np.load(FOLDER / f"weka-{version}.npz") as archive:
        return {_short(key): _recording(archive[key]) for key in archive.files if "|" in key}


def recorded(dataset, scheme, version="3.9", noise=0, noise_on="all"):
    return recordings(version)[f"{dataset}|{scheme}|{noise}|{noise_on}|1"]


def option_cases(kind):
    """Yield a release, a class column and a command line: the defaults, then each option alone."""
    changes = [{n: v} for n, declared in kind.options().items() for v in declared.examples[:2]]
    lines = list(COMBINATIONS.get(kind.__name__, []))
    for version in MAIN_RELEASES:
        for change in [{}, *changes]:
            with suppress(wt.SchemeError):  # it needs another option, or another release
                lines.append((version, replace(kind(), **change).label))
    for target in ("grade", "price"):
        header = Header.of(wt.read_arff(FOLDER / "mixed.arff", target=target).schema)
        for version, line in dict.fromkeys(lines):
            with suppress(wt.SchemeError, wt.DataError):
                parse(line).check(header, RELEASES[version])
                parse(line).to_weka(RELEASES[version])
                if parse(line).runs_in_weka(RELEASES[version]):
                    yield version, target, line


def _short(key):
    for package in ("trees", "bayes", "lazy", "meta"):
        key = key.replace(f"weka.classifiers.{package}.", "")
    return key


def _recording(table):
    return Recording(table[:, 0].astype(int), table[:, 1].astype(int), table[:, 2:])
