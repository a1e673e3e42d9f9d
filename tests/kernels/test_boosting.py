"""A round's sums are those that the rest of the package would make."""

import numpy as np

from wekatwin.kernels import boosting
from wekatwin.scores.metrics import predicted_classes


def test_a_row_without_a_prediction_is_no_error_and_the_first_class_wins_a_tie():
    proba = np.array([[0.5, 0.5], [0.2, 0.8], [0.0, 0.0], [np.nan, 0.1], [np.nan, np.nan]])
    y, weights = np.ones(5, np.int64), np.array([1.0, 2.0, 4.0, 8.0, 16.0])
    predicted, error = boosting.try_member(proba, y, weights)
    assert predicted.tolist() == predicted_classes(proba).tolist() == [0, 1, -1, 1, -1]
    assert error == 1 / 31
