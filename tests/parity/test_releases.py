"""Two point releases against live WEKA, on data for which each flag of `Release` decides."""

import io
import platform

import numpy as np
import pytest

import wekatwin as wt
from wekatwin.bridge.engine import shared_engine
from wekatwin.evaluation.engine import Job
from wekatwin.evaluation.protocols import CrossValidation
from wekatwin.evaluation.python_engine import PythonEngine
from wekatwin.release import RELEASES, Release

pytestmark = pytest.mark.weka

_RANDOM = np.random.default_rng(0)
LABELS = _RANDOM.integers(0, 2, 40)
#: Whole numbers from 0 to 4, which say something about the label.
SMALL = _RANDOM.integers(0, 4, (40, 4)) + LABELS[:, None]
WIDE = _RANDOM.integers(0, 4, (40, 150))


def table(values, sparse=False, unlabelled=0):
    """`values` as a Dataset, whose first `unlabelled` rows have no class."""
    lines = ["@relation r", *(f"@attribute x{n} numeric" for n in range(values.shape[1]))]
    lines += ["@attribute y {0,1}", "@data"]
    for number, row in enumerate(values.tolist()):
        cells = [*row, "?" if number < unlabelled else LABELS[number]]
        stored = [f"{column} {cell}" for column, cell in enumerate(cells) if cell != 0]
        lines.append(f"{{{','.join(stored)}}}" if sparse else ",".join(map(str, cells)))
    return wt.read_arff(io.StringIO("\n".join(lines)))


SUBSPACE, FOREST = "RandomSubSpace -I 3 -W J48", "RotationForest -I 2 -W NaiveBayes"
BOTH_ZEROS = np.where(SMALL[:, :1] % 2, 0.0, -0.0)
ENDS_IN_ZERO = np.column_stack(
    [SMALL[:, :2], (SMALL[:, 2] + 5) * ((LABELS == 1) | (SMALL[:, 3] > 0))]
)
DECIDED_BY = {
    "decimal_format": (SUBSPACE, table(SMALL * 1e13)),
    "sparse_row_text": (SUBSPACE, table(SMALL, sparse=True)),
    "wrappers_keep_unlabelled": (SUBSPACE, table(SMALL, unlabelled=5)),
    "lapack_components": (FOREST, table(SMALL)),
    "signed_zeros": (FOREST, table(np.hstack([SMALL, BOTH_ZEROS]))),
    "seeded_wrappers": (SUBSPACE, table(SMALL)),
    "full_subspace_keeps_order": ("RandomSubSpace -P 50 -W J48 -- -U", table(WIDE[:, :50])),
    "exact_cuts": ("J48", table(SMALL + np.arange(40)[:, None] * 1e-8)),
    "ranges_from_stored_cells": ("IBk -K 3 -I", table(ENDS_IN_ZERO, sparse=True)),
    "bayes_density": ("NaiveBayes -K", table(SMALL + WIDE[:, :4] ** 2 / 13)),
    "generator_for_each_bag": ("Bagging -I 3", table(SMALL)),
    "exact_bag_size": ("Bagging -I 3 -P 50", table(SMALL)),
}


def test_every_flag_is_accounted_for():
    # `undefined_scores` changes no prediction: test_evaluation.py has it.
    # Nor does `reduced_error_pruning_fails`: learners/test_j48.py has it.
    # The out-of-bag error and Vote's two are in test_baselines.py.
    elsewhere = ["undefined_scores", "reduced_error_pruning_fails", "skips_unvoted_rows"]
    elsewhere += ["votes_skip_abstentions", "vote_takes_weights"]
    # These are left to the live comparisons of each learner and filter, in which
    # WEKATWIN_RELEASES chooses the releases. No test tries their opposites.
    elsewhere += ["drops_redundant_conditions", "part_reorders_rows", "m5_least_gap"]
    elsewhere += ["regression_solver", "rbf_from_distance", "likelihood_by_logs"]
    elsewhere += ["search_stays_low", "lower_order_keeps_vectors", "reworked_multinomial"]
    elsewhere += ["refuses_unused_weights", "costs_take_weights"]
    elsewhere += ["running_variance", "binary_names_label", "stable_sampling"]
    assert {*DECIDED_BY, *elsewhere, "name"} == set(Release._fields)


@pytest.mark.filterwarnings("ignore:.*NaiveBayes")
@pytest.mark.parametrize("flag", DECIDED_BY)
@pytest.mark.parametrize("version", ["3.8.1", "3.8.4"])
def test_weka_agrees_with_a_flag_as_it_is_and_not_with_its_opposite(version, flag):
    release, (scheme, data) = RELEASES[version], DECIDED_BY[flag]
    opposite = release._replace(**{flag: not getattr(release, flag)})
    job = Job(data, scheme, CrossValidation(folds=4))
    weka = shared_engine(release).run(job)
    assert weka.weka_version == version
    np.testing.assert_allclose(PythonEngine(release).run(job).proba, weka.proba, rtol=0, atol=1e-9)
    assert not np.allclose(PythonEngine(opposite).run(job).proba, weka.proba, rtol=0, atol=1e-9)


def test_a_jar_selects_its_own_behaviour():
    jar = shared_engine(RELEASES["3.8.1"]).about().weka_jar
    found = wt.compare("RandomSubSpace -W J48", "heart-s", jars=[jar])
    assert (found.verdict, found.weka_version) == ("identical", "3.8.1")
    assert found.weka.metrics.correct == 220


@pytest.mark.parametrize("version", ["3.8.0", "3.8.7"])
def test_the_first_and_the_last_3_8_start_and_are_known_by_their_numbers(version):
    """One cannot find its classes on today's Java unaided; the other calls itself a snapshot."""
    found = wt.compare(SUBSPACE, "labor", folds=2, weka_version=version)
    assert (found.verdict, found.weka_version) == ("identical", version)


def test_a_difference_that_comes_from_javas_logarithm_is_put_down_to_it(monkeypatch, wekatwin):
    monkeypatch.setenv("JAVA_TOOL_OPTIONS", "-XX:+UnlockDiagnosticVMOptions -XX:-UseLibmIntrinsic")
    monkeypatch.setattr("wekatwin.bridge.engine._shared", {})  # so that a new JVM starts
    code, printed, _ = wekatwin("compare", "sonar", "--scheme", "RandomSubSpace")
    assert code == 1
    assert "Likely cause: This Java takes logarithms as fdlibm does" in printed
    other = wt.compare("J48", "labor", against="NaiveBayes", folds=2)
    assert (other.verdict, other.likely_cause) == ("different", None)


@pytest.mark.skipif(platform.machine() not in ("x86_64", "AMD64"), reason="needs x86-64")
def test_javas_usual_logarithm_is_not_blamed():
    assert not shared_engine(RELEASES["3.8.1"]).about().fdlibm_log
