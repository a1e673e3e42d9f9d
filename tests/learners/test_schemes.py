import io

import pytest

import wekatwin as wt

GUI = (
    'weka.classifiers.meta.RotationForest -G 3 -H 3 -P 50 -F "weka.filters.unsupervised.attribute.'
    'PrincipalComponents -R 1.0 -A 5 -M -1" -S 1 -num-slots 1 -I 10 -W weka.classifiers.lazy.IBk '
    '-batch-size 50 -- -K 3 -W 0 -A "weka.core.neighboursearch.LinearNNSearch -A '
    '\\"weka.core.EuclideanDistance -R first-last\\""'
)


def test_the_long_command_line_means_the_short_one():
    assert wt.from_weka(GUI).to_weka() == wt.RotationForest(wt.IBk(3)).to_weka()


@pytest.mark.parametrize(
    ("scheme", "named"),
    [
        ("J48 -R -U", "neither unpruned"),
        ("J48 -R -C 0.1", "nor confidence"),
        ("J48 -R -N 1", "n_folds"),
        ("J48 -N 5", "need reduced_error_pruning"),
        ("J48 -Q 5", "need reduced_error_pruning"),
        ("NaiveBayes -K -D", "either kernel_density"),
        ('IBk -A "LinearNNSearch -A ChebyshevDistance"', "ChebyshevDistance"),
        ('IBk -A "LinearNNSearch -S -A ManhattanDistance"', "-S"),
        ('IBk -A "KDTree"', "KDTree"),
        ('IBk -A "LinearNNSearch -A \\"EuclideanDistance -D\\""', "-A"),
        ("REPTree -I 1", "-I"),
        (GUI.replace("-R 1.0", "-R 0.95"), "-F"),
        ("RotationForest -F RandomProjection", "RandomProjection"),
        ("RandomSubSpace -W J48 -M 5", "-M"),
        ("RandomSubSpace -W RandomSubSpace -- -W KStar", "KStar"),
        ('FilteredClassifier -F "Resample"', "more than one filter named Resample"),
        ("FilteredClassifier -F StringToWordVector", "filter 'StringToWordVector' is unknown"),
        ("IBk -K 3 -K 5", "given twice"),
        ("IBk -K 0", "n_neighbors"),
        ("J48 -U -C 0.1", "unpruned"),
    ],
)
def test_what_we_would_not_do_is_refused_by_name(scheme, named):
    with pytest.raises(wt.SchemeError, match=named):
        wt.from_weka(scheme)


def test_ibk_refuses_to_weigh_by_distance_without_columns_as_weka_fails_there():
    text = "@relation r\n@attribute x numeric\n@attribute y {a,b}\n@data\n1,a\n1,b\n1,a\n"
    with pytest.raises(wt.DataError, match="no column"):
        wt.from_weka("RotationForest -W IBk -- -I").fit(wt.read_arff(io.StringIO(text)))
