import hashlib
import json
import shlex
import shutil
from html import unescape

import pytest

from wekatwin.data.catalog import dataset_path

weka = pytest.mark.weka


@weka
@pytest.mark.parametrize(("version", "exact"), [("3.9", "3.9.7"), ("3.6", "3.6.14")])
def test_the_papers_six_ensembles_agree(wekatwin, version, exact):
    code, out, _ = wekatwin("compare", "labor", "--noise", 20, "--weka-version", version, "--json")
    pairs = json.loads(out)
    assert code == 0 and len(pairs) == 6
    for pair in pairs:
        assert pair["verdict"] == "identical"
        assert (pair["dataset"], pair["weka_version"], pair["predictions"]) == ("labor", exact, 57)
        assert (pair["mismatches"], pair["first_difference"]) == (0, None)
        assert pair["max_proba_diff"] <= 1e-9


@weka
def test_a_difference_is_shown_with_its_place_and_both_values(wekatwin):
    code, out, _ = wekatwin(
        "compare", "labor", "--scheme", "RandomSubSpace -S 2", "--against", "RandomSubSpace"
    )
    assert code == 1
    assert "subspace, at repeat 0, fold 0, member 0" in out
    assert "ours: [" in out and "WEKA: [" in out


@weka
def test_a_scikit_learn_classifier_is_named_by_its_module(wekatwin):
    scheme = "sklearn.naive_bayes:GaussianNB"
    code, out, _ = wekatwin("compare", "sonar", "--scheme", scheme, "--against", "NaiveBayes")
    assert code == 1 and "Equal predictions" in out and "corrected t-test" in out


@weka
def test_after_a_weka_that_never_returns_the_next_pair_runs(wekatwin, tmp_path):
    rows = [f"{row},{row % 7},1,{'ab'[row % 2]}" for row in range(20)]
    columns = [f"@attribute {name} numeric" for name in "xyz"] + ["@attribute class {a,b}"]
    endless = tmp_path / "endless.arff"  # z is useless, which leaves two columns for three groups
    endless.write_text("\n".join(["@relation r", *columns, "@data", *rows]))
    words = ["--scheme", "J48", "--against", "RotationForest -N -I 1", "--folds", 2]
    code, out, err = wekatwin("compare", endless, "labor", *words, "--timeout", 8, "--json")
    assert [pair["verdict"] for pair in json.loads(out)] == [None, "different"]
    assert code == 1 and "time limit of 8 s" in err

    code, _, err = wekatwin("compare", endless, "--scheme", "RotationForest -N")
    assert code == 2 and "cannot make 3 groups from 2 useful attributes" in err


@weka
def test_the_report_holds_what_a_reviewer_needs_and_names_stay_text(
    wekatwin, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    name = "$(it's) 50%_&amp;.arff"
    shutil.copy(dataset_path("labor"), name)
    code, out, _ = wekatwin("compare", name, "--scheme", "IBk -K 3", "--report", "page.html")
    source = (tmp_path / "page.html").read_text("utf-8")
    assert code == 0 and "&amp;amp;" in source and "src=" not in source and "<link" not in source
    page = unescape(source)
    digest = hashlib.sha256((tmp_path / name).read_bytes()).hexdigest()
    for fact in ["3.9.7", "Java", digest, "LinearNNSearch", "identical"]:
        assert fact in page
    command = shlex.split(page.rpartition("<pre>")[2].partition("</pre>")[0])
    assert command[:2] == ["wekatwin", "compare"]
    assert wekatwin(*command[1:])[:2] == (0, out)


def test_without_java_the_message_says_how_to_get_it(wekatwin, monkeypatch, tmp_path):
    monkeypatch.setenv("WEKATWIN_JAVA_HOME", str(tmp_path))
    code, out, err = wekatwin("compare", "labor")
    assert (code, out) == (3, "")
    assert err.count("error:") == 1 and "WEKATWIN_JAVA_HOME" in err
    assert wekatwin("evaluate", "labor", "--scheme", "J48")[0] == 0


@weka
@pytest.mark.parametrize("flags", [[], ["--target", 0], ["--filter", "Standardize"]])
def test_a_negative_vote_makes_the_pair_different_and_is_named(wekatwin, flags):
    scheme = 'IBk -K 3 -F -A "LinearNNSearch -A ManhattanDistance"'
    words = ["compare", "sonar", "--scheme", scheme, "--folds", 2, *flags]
    code, out, _ = wekatwin(*words)
    assert code == 1 and "Likely cause: IBk -F" in out and "WEKA breaks down" in out
    [pair] = json.loads(wekatwin(*words, "--json")[1])
    assert (pair["verdict"], pair["first_difference"]) == ("different", "prediction")
    code, _, err = wekatwin(*words, "--against", "ZeroR")
    assert code == 2 and "negative vote" in err


def test_the_report_never_replaces_the_test_file(wekatwin, tmp_path):
    test = shutil.copy(dataset_path("labor"), tmp_path / "test.arff")
    code, _, err = wekatwin("compare", "labor", "--scheme", "J48", "--test", test, "--report", test)
    assert code == 2 and "is the input" in err
    assert test.read_bytes() == dataset_path("labor").read_bytes()
