import io

import pytest
from numpy.testing import assert_array_equal
from sklearn.pipeline import make_pipeline

import wekatwin as wt
from wekatwin.data.examples import Examples
from wekatwin.learners.command_line import parse
from wekatwin.learners.schemes import as_learner
from wekatwin.release import RELEASES
from wekatwin.schemes.scheme import Context

HEADER = "@relation r\n@attribute x {p,q,r}\n@attribute y {a,b}\n@data\n"


def examples(*rows):
    return Examples.of(wt.read_arff(io.StringIO(HEADER + "\n".join(rows))))


def built(scheme, *rows):
    return parse(scheme).build(examples(*rows), Context(RELEASES["3.9"]))


def test_a_later_class_is_named_only_if_it_leads_by_more_than_a_millionth():
    assert built("J48", "p,a", "p,b,{1.000001}").labels(examples("p,?"), True).tolist() == [0]
    assert built("J48", "p,a", "p,b,{1.00001}").labels(examples("p,?"), True).tolist() == [1]


def test_the_class_that_is_named_ignores_laplaces_smoothing():
    rows = examples("?,?", "r,?", "q,?")
    model = built("J48 -A -U", "p,a,{2}", "q,b,{9}", "q,a,{7.1}")
    assert model.predict(rows, in_sequence=True)[0].argmax() == 1
    assert model.labels(rows, True).tolist() == [0, 0, 1]


@pytest.mark.parametrize("version", ["3.9", "3.8.7"])
def test_where_weka_cannot_run_reduced_error_pruning_the_tree_is_that_of_3_8_6(version):
    ours, older = (wt.cross_validate("J48 -R", "labor", weka_version=v) for v in (version, "3.8.6"))
    assert_array_equal(ours.proba, older.proba)


def test_reduced_error_pruning_needs_a_row_for_each_fold():
    with pytest.raises(wt.DataError, match="3 folds"):
        built("J48 -R", "p,a", "q,b", "q,?")


def test_the_estimators_seed_counts_only_with_reduced_error_pruning():
    assert wt.J48(random_state=5).to_weka() == wt.J48().to_weka()
    assert wt.J48(reduced_error_pruning=True, random_state=5).to_weka().endswith("J48 -M 2 -R -Q 5")


@pytest.mark.weka
@pytest.mark.parametrize("version", ["3.9", "3.8.7"])
def test_the_newest_weka_does_fail_with_reduced_error_pruning(version):
    with pytest.raises(wt.WekaError, match="Model selection method not implemented"):
        wt.cross_validate("J48 -R", "labor", weka_version=version, engine="weka")


@pytest.mark.weka
@pytest.mark.parametrize("scheme", ["J48 -R", "RandomSubSpace -I 3 -W J48 -- -R -Q 4"])
def test_compare_turns_to_3_8_6_for_reduced_error_pruning_and_says_so(scheme):
    with pytest.warns(UserWarning, match="3.9.7 cannot run J48 -R.* compared on WEKA 3.8.6"):
        comparison = wt.compare(scheme, "labor")
    assert (comparison.verdict, comparison.weka_version) == ("identical", "3.8.6")


def test_compare_on_a_named_release_that_cannot_run_it_names_the_remedy():
    with pytest.raises(wt.SchemeError, match=r"--weka-version 3\.8\.6"):
        wt.compare("J48 -R", "labor", weka_version="3.9")


@pytest.mark.parametrize("member", [wt.J48(), make_pipeline(wt.J48())], ids=["alone", "pipeline"])
def test_to_an_ensemble_it_is_a_member_without_a_seed(member):
    assert not as_learner(member).takes_seed(RELEASES["3.6"])
