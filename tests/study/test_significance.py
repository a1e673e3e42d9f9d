from types import SimpleNamespace

import numpy as np
import pytest

from wekatwin.study.metrics import METRICS
from wekatwin.study.report.significance import post_hoc, sets_needed


def outcomes(values, metric="kappa"):
    """`values` is data sets × schemes."""
    sets, schemes = values.shape
    scores = SimpleNamespace(
        design=SimpleNamespace(
            noise=[0], schemes=[SimpleNamespace(label=s) for s in range(schemes)]
        ),
        metric=METRICS[metric],
        by_repeat=values[:, :, None, None],
        complete=np.ones(sets, bool),
        summarised=np.ones((schemes, 1), bool),
    )
    return post_hoc(scores).set_index(["scheme", "against"]).outcome


@pytest.mark.parametrize("schemes", [2, 3, 5, 12])
def test_a_scheme_that_always_wins_differs_from_as_many_data_sets_as_we_say(schemes):
    values = np.outer(np.arange(1.0, sets_needed(schemes) + 1), np.arange(schemes))
    assert set(outcomes(values[1:])) == {"tie"}
    assert (outcomes(values)[1, 0], outcomes(values)[0, 1]) == ("better", "worse")
    assert outcomes(values, "cpu_seconds")[1, 0] == "worse"


def test_no_pair_differs_unless_friedmans_test_says_that_some_do():
    # The second always just beats the first, and eight others fall on either side of both.
    others = np.where(np.arange(12)[:, None] % 2, 1, -1) * np.array([1, 2, 3, 4, -1, -2, -3, -4])
    values = np.hstack([np.tile([0, 0.01], (12, 1)), others])
    assert outcomes(values[:, :2])[1, 0] == "better"
    assert set(outcomes(values)) == {"tie"}
