"""pandas' and scikit-learn's way into an evaluation, and its models' way out."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import is_classifier
from sklearn.exceptions import NotFittedError
from sklearn.utils.validation import check_is_fitted

from wekatwin.data.dataset import Dataset
from wekatwin.data.examples import Examples
from wekatwin.data.frames import as_pandas, id_columns
from wekatwin.data.schema import label_text
from wekatwin.data.sources import is_frame
from wekatwin.errors import DataError
from wekatwin.estimators import inputs
from wekatwin.estimators.wrappers import fitted_member
from wekatwin.learners.base import Learner
from wekatwin.learners.model import Model
from wekatwin.learners.rules.zero_r import ZeroR
from wekatwin.learners.schemes import as_learner
from wekatwin.learners.trained import Trained
from wekatwin.release import Release


def joined(X: Any, y: Any, classifier: Any) -> Dataset:
    """Return the table that an estimator's `fit(X, y)` learns from."""
    if inputs.stands_for_dataset(X):
        raise DataError("A Dataset or file holds its own classes. Options go by name: folds=5.")
    if np.ndim(y) == 0:
        raise DataError(f"y must hold each row's class. To name a column, write target={y!r}.")
    table, y = inputs.as_table(inputs.with_names(X), None), as_pandas(y)
    names = [f"x{number}" for number in range(table.shape[1])]
    if has_names(X):
        names = list(inputs.with_names(X).columns)
    if getattr(y, "name", None) in names and table[y.name].equals(y):
        raise DataError(
            f"X holds the class {y.name!r} too. Leave out y, and write target={y.name!r}."
        )
    kind = y.dtype.kind if hasattr(y, "dtype") else np.asarray(y).dtype.kind
    classifies = hasattr(classifier, "__sklearn_tags__") and is_classifier(classifier)
    scheme = as_learner(classifier) if hasattr(classifier, "_learner") else ZeroR()
    rows, _ = inputs.training_rows(table, y, names, kind == "f" and not classifies, scheme)
    rows = rows._replace(weights=inputs.training_weights(None, X, rows.weights))
    ids = id_columns(table) if has_names(X) else ()
    return replace(rows.to_dataset(), undecided_class=kind in "iu", id_columns=ids)


def refuse_fitted(classifier: Any) -> None:
    """Whoever passes a fitted model with X and y means to score it, and not to train it on them."""
    try:
        check_is_fitted(classifier)
    except (NotFittedError, TypeError):  # the second for a command line
        return
    raise DataError(
        "evaluate(model, X, y) would train this fitted model again, on the rows that it tests. To "
        "score it as it is, write model.score(X, y), or for one of wekatwin's "
        "evaluate(model, test=table), with the class as a column of the table."
    )


def has_names(X: Any) -> bool:
    """Whether an estimator's `fit` would note the names of the columns."""
    table = inputs.with_names(X)
    return inputs.stands_for_dataset(X) or (
        is_frame(table) and all(isinstance(name, str) for name in table.columns)
    )


def fitted(
    learner: Learner, release: Release, train: Examples, model: Model, X: Any, y: Any
) -> Any:
    """Return the estimator that `fit` gives. `X` and `y` are as the caller passed them."""
    header = train.header
    if y is None and is_frame(X):
        y = as_pandas(X).rename(columns=str)[header.class_attribute.name]
    classes = np.array(header.class_attribute.labels, object)
    if y is not None and not header.is_regression:  # the caller's numbers stay numbers
        given = {label_text(value): value for value in pd.unique(np.ravel(y))}
        classes = pd.Index([given.get(label, label) for label in classes]).to_numpy()
    empty = tuple(np.setdiff1d(np.arange(len(classes)), train.y).tolist())
    trained = Trained(learner, release, header, model, classes, has_names(X), empty_classes=empty)
    return fitted_member(trained, learner, model, header)
