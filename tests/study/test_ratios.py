import numpy as np
import pytest
from scipy import stats

import wekatwin as wt
from wekatwin.study.report.ratios import jackknife


def test_the_jackknife_of_a_mean_is_the_usual_t_interval():
    values = np.random.default_rng(0).normal(80, 2, 10)
    expected = stats.ttest_1samp(values, 0).confidence_interval()
    assert jackknife(np.mean, values) == pytest.approx((values.mean(), *expected))


def test_an_error_of_zero_counts_as_half_a_wrong_prediction(tmp_path):
    # Four clumps that IBk separates, and NaiveBayes cannot.
    rows = [f"{a},{b},{a ^ b}" for a in (0, 1) for b in (0, 1)] * 10
    header = ["@relation xor", *(f"@attribute {name} {{0,1}}" for name in "abc"), "@data"]
    (tmp_path / "xor.arff").write_text("\n".join(header + rows))
    study = wt.run_study(
        tmp_path / "xor.arff",
        tmp_path / "out",
        schemes=["NaiveBayes", "IBk"],
        noise=0,
        repeats=2,
        n_jobs=1,
        report=False,
    )
    wrong = study.results.eval("n_test - n_correct").groupby(study.results.scheme, sort=False).sum()
    assert wrong.iloc[1] == 0
    assert study.tables["ratios"].ratio.item() == pytest.approx(0.5 / wrong.iloc[0])
