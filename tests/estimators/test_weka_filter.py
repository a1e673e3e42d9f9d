"""WekaFilter is held to `weka_filter` and FilteredClassifier, which are held to WEKA."""

import pickle

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal
from pandas.testing import assert_frame_equal, assert_series_equal
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.utils import estimator_checks
from sklearn.utils.estimator_checks import parametrize_with_checks

import wekatwin as wt

LABOR = wt.load_dataset("labor")
X, Y = LABOR.to_xy()
COLUMN_FILTERS = [
    "Standardize",
    "ReplaceMissingValues",
    "Remove -V -R 3,1,last",
    "unsupervised.attribute.NominalToBinary",
    "supervised.attribute.Discretize",
    "PrincipalComponents",
    "MultiFilter -F ReplaceMissingValues -F NumericToNominal",
]
ROW_FILTERS = ["SMOTE", "unsupervised.instance.Resample", "AddNoise", "RemoveMisclassified -W J48"]
NEED_NUMBERS = [
    "check_estimators_pickle",
    "check_fit_idempotent",
    "check_methods_sample_order_invariance",
    "check_methods_subset_invariance",
    "check_pipeline_consistency",
    "check_transformer_data_not_an_array",
    "check_transformer_general",
    "check_transformer_preserve_dtypes",
]


def expected_failures(step):
    reason = "the check takes the output for an array of numbers, and it is a frame of labels"
    return dict.fromkeys(NEED_NUMBERS, reason) if "Discretize" in step.scheme else {}


@parametrize_with_checks(
    [
        wt.WekaFilter(scheme)
        for scheme in ("Standardize", "PrincipalComponents", "supervised.attribute.Discretize")
    ],
    expected_failed_checks=expected_failures,
)
def test_scikit_learns_own_checks(estimator, check):
    check(estimator)


@pytest.mark.filterwarnings("ignore:X (has|does not have valid) feature names")
@pytest.mark.parametrize(
    "check",
    [
        "check_transformer_get_feature_names_out",
        "check_transformer_get_feature_names_out_pandas",
        "check_get_feature_names_out_error",
        "check_dataframe_column_names_consistency",
        "check_set_output_transform_pandas",
        "check_set_output_transform_polars",
    ],
)
def test_scikit_learns_checks_of_names_and_containers(check):
    getattr(estimator_checks, check)("WekaFilter", wt.WekaFilter("Remove -R 1"))


@pytest.mark.parametrize("scheme", COLUMN_FILTERS)
def test_new_rows_get_the_columns_of_batch_mode(scheme):
    wanted = wt.weka_filter(LABOR[:40], scheme, test=LABOR[40:])[1].to_xy()[0]
    fitted = wt.WekaFilter(scheme).set_output(transform="pandas").fit(X[:40], Y[:40])
    for each in (fitted, pickle.loads(pickle.dumps(fitted))):
        assert_frame_equal(each.transform(X[40:]), wanted.set_axis(X.index[40:]))
    from_datasets = wt.WekaFilter(scheme).set_output(transform="pandas").fit(LABOR[:40])
    assert_frame_equal(from_datasets.transform(LABOR[40:]), wanted)


@pytest.mark.parametrize("scheme", COLUMN_FILTERS)
def test_a_pipeline_keeps_labels_apart_from_numbers_unasked(scheme):
    pipeline = make_pipeline(wt.WekaFilter(scheme), wt.NaiveBayes())
    wrapped = wt.FilteredClassifier(wt.NaiveBayes(), filter=wt.WekaFilter(scheme))
    assert_array_equal(*(m.fit(X[:40], Y[:40]).predict_proba(X[40:]) for m in (pipeline, wrapped)))


@pytest.mark.parametrize("scheme", ROW_FILTERS)
def test_fit_resample_gives_the_filtered_rows(scheme):
    wanted = wt.weka_filter(LABOR, scheme).to_xy()
    for given in [(X, Y), (LABOR,)]:
        rows, classes = wt.WekaFilter(scheme).fit_resample(*given)
        assert_frame_equal(rows, wanted[0])
        assert_series_equal(classes, wanted[1])


def test_resampled_rows_keep_the_callers_values_and_containers():
    frame = pd.DataFrame({0: [1.0, 2, 3, 4], 1: [True, False] * 2, 2: pd.Categorical([7, 7, 9, 7])})
    rows, classes = wt.WekaFilter("Randomize").fit_resample(frame, np.array([10, 20, 30, 40]))
    assert classes.dtype == np.array([10]).dtype and classes.tolist() != [10, 20, 30, 40]
    assert rows.to_dict("list") == frame.iloc[classes // 10 - 1].to_dict("list")
    rows, classes = wt.WekaFilter("Randomize").fit_resample(np.eye(4))
    assert (type(rows), rows.shape, classes) == (np.ndarray, (4, 4), None)


def test_imbalanced_learns_pipeline_resamples_the_training_rows_only():
    pipelines = pytest.importorskip("imblearn.pipeline", exc_type=ImportError)
    steps = [wt.WekaFilter("ReplaceMissingValues"), wt.WekaFilter("SMOTE -P 200"), wt.J48()]
    pipeline = pipelines.make_pipeline(*steps).fit(X[:40], Y[:40])
    both = 'MultiFilter -F ReplaceMissingValues -F "SMOTE -P 200"'
    wrapped = wt.FilteredClassifier(filter=both).fit(X[:40], Y[:40])
    assert_array_equal(pipeline.predict_proba(X[40:]), wrapped.predict_proba(X[40:]))


def test_scikit_learns_pipeline_refuses_a_filter_of_rows():
    with pytest.raises(TypeError, match="should be transformers"):
        make_pipeline(wt.WekaFilter("SMOTE"), wt.J48()).fit(X, Y)
    assert not hasattr(wt.WekaFilter("Standardize"), "fit_resample")


@pytest.mark.parametrize("y", [None, Y, np.ones((57, 2))])
def test_a_remove_that_would_take_y_counts_the_columns_of_x(y):
    assert list(wt.WekaFilter("Remove -R last").fit_transform(X, y)) == list(X)[:-1]
    assert wt.WekaFilter("Remove -V -R 1-3").fit_transform(X, y).shape == (57, 3)


@pytest.mark.parametrize("scheme", ["Remove -R 17", "RemoveType"])
def test_a_column_of_ids_that_is_removed_may_have_new_labels(scheme):
    frame = X.assign(id=[f"row {number}" for number in range(len(X))])
    wanted = wt.J48().fit(X[:40], Y[:40]).predict_proba(X[40:])
    remove = wt.WekaFilter(scheme)
    frame.attrs.clear()
    for model in (make_pipeline(remove, wt.J48()), wt.FilteredClassifier(filter=remove)):
        assert_array_equal(model.fit(frame[:40], Y[:40]).predict_proba(frame[40:]), wanted)


def test_remove_type_refuses_text_that_may_be_labels():
    frame = X.assign(patient=[f"p{number // 3}" for number in range(len(X))])
    with pytest.raises(wt.DataError, match="'patient' may be strings or labels"):
        wt.Bagging(wt.FilteredClassifier(filter="RemoveType")).fit(frame, Y)


def test_a_grid_search_reaches_the_filter_within_a_classifier():
    model = wt.FilteredClassifier(filter=wt.WekaFilter("AllFilter"))
    grid = {"filter__scheme": ["AddNoise -P 100", "Standardize"]}
    search = GridSearchCV(model, grid, cv=wt.WekaKFold(2)).fit(X, Y)
    assert "Standardize" in search.best_estimator_.to_weka()


@pytest.mark.parametrize(
    ("scheme", "y", "message"),
    [
        ("ClassBalancer", Y, "weights after ClassBalancer.*FilteredClassifier"),
        ("SMOTE", None, "requires y"),
        ("ClassBalancer", np.arange(57) % 20, "20 different whole numbers.*regression="),
        ("MultiFilter -F SMOTE -F Normalize", Y, "both rows and columns"),
        ("Normalise", Y, "Did you mean Normalize"),
        ("Remove -R first-last", None, "leaves no column"),
    ],
)
def test_a_refusal_names_its_cause(scheme, y, message):
    step = wt.WekaFilter(scheme)
    with pytest.raises(ValueError, match=message):
        getattr(step, "fit_resample", step.fit)(X, y)
