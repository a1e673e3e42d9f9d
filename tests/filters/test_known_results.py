"""What WEKA 3.9.7 gives, for a machine without Java. Rows and columns are counted from 0."""

import io

import numpy as np
import pytest

import wekatwin as wt

LABOR = wt.load_dataset("labor")


def filtered(data, scheme):
    return wt.weka_filter(data, scheme, engine="python")


def test_filling_and_standardizing():
    assert filtered(LABOR, "ReplaceMissingValues").values[0, 2] == 3.971739130434783
    assert filtered(LABOR, "Standardize").values[0, 0] == -1.6399013555344464


@pytest.mark.parametrize(
    ("options", "labels"),
    [
        ("-B 3", ["'(-inf-3.666667]'", "'(3.666667-5.333333]'", "'(5.333333-inf)'"]),
        ("-F -B 3", ["'(-inf-2.9]'", "'(2.9-4.4]'", "'(4.4-inf)'"]),
        ("-O", ["'(-inf-2.5]'", "'(2.5-inf)'"]),
    ],
)
def test_the_unsupervised_cuts(options, labels):
    found = filtered(LABOR, f"unsupervised.attribute.Discretize {options}")
    assert list(found.schema.attributes[1].labels) == labels


@pytest.mark.parametrize(
    ("option", "counts"), [("", "24113222"), ("-E", "24243222"), ("-K", "24123222")]
)
def test_the_number_of_supervised_intervals(option, counts):
    found = filtered("diabetes", f"supervised.attribute.Discretize {option}")
    assert [len(each.labels) for each in found.schema.predictors] == [*map(int, counts)]


@pytest.mark.parametrize(
    ("scheme", "n_rows", "first_rows"),
    [
        ("Randomize", 57, [4, 14, 11, 43, 21, 52]),
        ("unsupervised.instance.Resample", 57, [6, 37, 55, 21, 38, 43]),
        ("unsupervised.instance.Resample -no-replacement -Z 50", 28, [23, 31, 11, 20, 5, 25]),
        ("supervised.instance.Resample -B 1", 56, [29, 33, 32, 38, 40, 25]),
        ("SpreadSubsample -M 1", 40, [29, 33, 32, 38, 40, 25]),
    ],
)
def test_the_rows_that_are_drawn(scheme, n_rows, first_rows):
    found = filtered(LABOR, scheme)
    assert len(found) == n_rows
    np.testing.assert_array_equal(found.values[:6], LABOR.values[first_rows])


def test_the_balanced_weights():
    assert set(filtered(LABOR, "ClassBalancer").weights) == {1.425, 0.7702702702702703}


def test_smotes_first_new_row(wekatwin):
    rows = wekatwin("run", "SMOTE", "-i", "labor", "-c", "last")[1].split("@data")[1].split()
    assert len(rows) == 77
    assert rows[57].startswith("1.899527,2.929584,?,?,none,40,none,?,2.159578")


def test_the_rows_that_j48_gets_right():
    assert len(filtered("vote", "RemoveMisclassified -W J48 -F 10")) == 418


def test_the_first_principal_component():
    found = filtered("diabetes", "PrincipalComponents")
    assert (found.shape[1], found.values[0, 0]) == (9, -1.067806862030556)
    assert found.columns[0] == "-0.452mass-0.44skin-0.435insu-0.393plas-0.36pres..."


def test_the_relations_name():
    ending = "-weka.filters.unsupervised.attribute.Remove-V-R1,3"
    assert filtered(LABOR, "Remove -R 1,3 -V").relation == f"labor-neg-data{ending}"


def test_the_seeds_that_a_filtered_classifier_draws():
    text = str(wt.FilteredClassifier("REPTree", filter="unsupervised.instance.Resample").fit(LABOR))
    assert "Resample -S -927665430 " in text and " -S 624309124 " in text


CLASH = "@relation r\n@attribute a {x,y,z}\n@attribute a=y numeric\n@attribute c {p}\n@data\nx,1,p"
WEIGHTED = wt.Dataset.from_frame(LABOR.to_frame(), weights=2)
NO_CLASS = wt.Dataset.from_frame(LABOR.to_frame(), target=False)
NUMERIC_CLASS = wt.Dataset.from_frame(LABOR.to_frame(), target="duration")


@pytest.mark.parametrize(
    ("data", "scheme", "message"),
    [
        (LABOR, "StringToWordVector", "filter 'StringToWordVector' is unknown or not implemented"),
        (LABOR, "Normalize -Q", "Normalize: the option -Q is unknown or not implemented"),
        (LABOR, "Discretize", "Write supervised.attribute.Discretize or unsupervised"),
        (LABOR, "Remove -R 2-18", "Remove -R 2-18: the data has 17 columns"),
        (LABOR, "Remove -R 0", "must be columns counted from 1"),
        (LABOR, "Remove -R first-last", "leaves no column"),
        (LABOR, "SMOTE -P 1e12", "would make .* rows .* the limit is"),
        (LABOR, "MultiFilter -F ClassBalancer -F SMOTE", "SMOTE takes no row weights"),
        (NO_CLASS, "SMOTE", "SMOTE needs a class, and the data has none"),
        (NO_CLASS, "RemoveMisclassified", "needs a class, and the data has none"),
        (NUMERIC_CLASS, "SMOTE", "needs a nominal class, and 'duration' is numeric"),
        (WEIGHTED, "PrincipalComponents", "takes no row weights"),
        (
            wt.read_arff(io.StringIO(CLASH)),
            "unsupervised.attribute.NominalToBinary",
            "After .*NominalToBinary, the data has the column 'a=y' more than once",
        ),
    ],
)
def test_a_refusal_names_its_cause(data, scheme, message):
    with pytest.raises(ValueError, match=message):
        filtered(data, scheme)
