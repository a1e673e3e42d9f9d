"""Our summary against the one that WEKA's own command line prints."""

import re

import numpy as np
import pytest

import wekatwin as wt
from wekatwin.release import MAIN_RELEASES

pytestmark = pytest.mark.weka

OVERALL = [
    "Correctly Classified Instances",
    "Incorrectly Classified Instances",
    "Kappa statistic",
    "Mean absolute error",
    "Root mean squared error",
    "Relative absolute error",
    "Root relative squared error",
    "Total Number of Instances",
]
BY_CLASS = ["TP Rate", "FP Rate", "Precision", "Recall", "F-Measure", "ROC Area"]


@pytest.fixture
def awkward(tmp_path):
    """Weights, rows without a class, a class never predicted and a class never seen."""
    rng = np.random.default_rng(5)
    lines = ["@relation r", "@attribute x numeric", "@attribute y {a,b,c,rare,unused}", "@data"]
    for label in [*rng.integers(0, 3, 90), 3]:
        shown = "?" if rng.random() < 0.1 else ["a", "b", "c", "rare"][label]
        lines.append(f"{rng.normal(label % 3):.2f},{shown},{{{rng.choice([0.25, 1, 2])}}}")
    path = tmp_path / "awkward.arff"
    path.write_text("\n".join(lines))
    return path


def _number(text):
    return None if text == "?" else float(text)


def figures(text):
    """The numbers that WEKA 3.6 prints, in a layout of its own."""
    text = text.rpartition("=== Stratified cross-validation ===")[2]
    overall = {name: re.search(f"^{name} +(.*)", text, re.M)[1].split() for name in OVERALL}
    by_class, confusion = text.split("By Class ===")[1].split("=== Confusion Matrix ===")
    heading, *lines = [line.removeprefix("Weighted Avg.") for line in by_class.splitlines() if line]
    names = re.split(r"\s{2,}", heading.strip())
    rows = [dict(zip(names, line.split(), strict=False)) for line in lines]
    scores = [[_number(row[name]) for name in BY_CLASS] for row in rows]
    return overall, scores, [line.split() for line in confusion.strip().splitlines()]


def lines_of(text):
    """The lines below the last summary's title, without the blank ones."""
    text = re.split("=== (?:Stratified cross-validation|Summary) ===", text)[-1]
    return [line for line in text.splitlines() if line]


@pytest.mark.parametrize("version", [*MAIN_RELEASES, "3.8.1"])
@pytest.mark.parametrize("scheme", ["trees.J48", "bayes.NaiveBayes", "meta.RandomSubSpace"])
def test_the_summary_has_the_figures_of_wekas_evaluation(version, scheme, awkward, weka_program):
    per_class, compared = (["-i"], figures) if version == "3.6" else ([], lines_of)
    for path in [awkward, wt.load_dataset("hepatitis").source.path]:
        printed = weka_program(version, f"weka.classifiers.{scheme}", "-t", path, *per_class)
        ours = wt.cross_validate(scheme, path, weka_version=version).summary()
        assert compared(ours) == compared(printed)
