"""NaiveBayesMultinomial, and the Updateable forms."""

import io
import json
import re

import numpy as np
import pytest
from hypothesis import HealthCheck, given, reject, seed, settings
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline

import wekatwin as wt
from java_witness import ask_java
from weka_cases import tables
from wekatwin.bridge.engine import shared_engine
from wekatwin.evaluation.engine import Job
from wekatwin.evaluation.protocols import CrossValidation
from wekatwin.evaluation.python_engine import PythonEngine
from wekatwin.release import RELEASES

BOTH = [wt.NaiveBayesMultinomial, wt.NaiveBayesMultinomialUpdateable]
HEADER = "@relation r\n@attribute u numeric\n@attribute v numeric\n@attribute y {b,a}\n@data\n"


@pytest.mark.parametrize("kind", BOTH)
def test_it_follows_a_count_vectorizer_and_has_scikit_learns_word_probabilities(kind):
    texts, y = ["tea tea milk", "milk honey", "oil oil salt", "salt tea"], ["s", "s", "p", "p"]
    ours, other = (make_pipeline(CountVectorizer(), last) for last in (kind(), MultinomialNB()))
    assert ours.fit(texts, y).predict(["salt", "honey"]).tolist() == ["p", "s"]
    assert_allclose(ours[-1].feature_log_prob_, other.fit(texts, y)[-1].feature_log_prob_)


@pytest.mark.parametrize("kind", BOTH)
def test_the_attributes_are_in_the_order_of_the_sorted_classes(kind):
    model = kind().fit(wt.read_arff(io.StringIO(HEADER + "3,0,a\n3,0,a\n0,2,b\n")))
    assert_allclose(np.exp(model.class_log_prior_), [3 / 5, 2 / 5])
    assert_allclose(np.exp(model.feature_log_prob_), [[7 / 8, 1 / 8], [1 / 4, 3 / 4]])


@pytest.mark.parametrize("kind", BOTH)
def test_what_is_no_count_is_refused_by_its_column(kind):
    def rows(text):
        return wt.read_arff(io.StringIO(HEADER + text))

    for cell, cause in [("-1", "'v' has one below 0"), ("?", "missing values .* 'v'")]:
        with pytest.raises(wt.DataError, match=cause):
            kind().fit(rows(f"1,1,a\n1,{cell},b\n"))
    with pytest.raises(wt.DataError, match="overflow"):
        kind().fit(rows("1e308,1e308,a\n"))
    with pytest.raises(wt.DataError, match=r"missing values .* 'u'"):
        kind().fit(rows("1,1,a\n")).predict(rows("1,1,a\n?,1,a\n"))
    with pytest.raises(wt.DataError, match="the nominal column"):
        kind().fit("vote")


@pytest.mark.weka
@pytest.mark.parametrize("version", ["3.9", "3.6", "3.8.1"])
def test_generated_counts_have_wekas_text_and_every_bit(version):
    release = RELEASES[version]

    @seed(2012)
    @settings(max_examples=15, deadline=None, database=None, suppress_health_check=[*HealthCheck])
    @given(tables(counts=True))
    def check(table):
        data = wt.read_arff(io.StringIO(table[0]), target=table[2])
        for kind in BOTH:
            job = Job(data, kind.__name__, CrossValidation(folds=2), trace=True, members=True)
            try:
                ours = PythonEngine(release).run(job)
            except wt.DataError:  # tests/parity/test_generated.py looks into these
                reject()
            theirs = shared_engine(release).run(job)
            assert [run.text for run in ours.runs] == [run.text for run in theirs.runs]
            assert_array_equal(ours.proba, theirs.proba)

    check()


@pytest.mark.weka
def test_run_gives_an_updateable_classifier_one_row_at_a_time_as_java_does(wekatwin, tmp_path):
    labor, gaps, whole = (
        wt.load_dataset("labor").source.path,
        tmp_path / "a.arff",
        tmp_path / "b.arff",
    )
    gaps.write_text(HEADER + "1,?,a\n0.5,3,b,{2}\n{0 4,2 a}\n1,1,?\n")
    whole.write_text(HEADER + "1,2,a\n0,3,b\n")
    bayes = ["weka.classifiers.bayes.NaiveBayesUpdateable", "-t", str(labor)]
    counting = "weka.classifiers.bayes.NaiveBayesMultinomialUpdateable"
    lines = [
        bayes,
        [*bayes, "-force-batch-training"],
        [*bayes, "-K", "-split-percentage", "66"],
        [*bayes, "-K", "-T", str(labor), "-p", "0"],
        [counting, "-t", str(gaps), "-T", str(whole), "-v", "-d", str(tmp_path / "saved")],
        [counting, "-l", str(tmp_path / "saved"), "-t", str(whole), "-T", str(whole)],
    ]
    about, texts = shared_engine(RELEASES["3.9"]).about(), list(map(json.dumps, lines))
    wekas = ask_java("command_lines", about.jars, about.java_home, lines=texts)[0].tolist()
    ours = [wekatwin("run", "--engine", "python", *line)[1] for line in lines]
    ours, wekas = ([re.sub(r"[\d.]+ seconds", "", t) for t in side] for side in (ours, wekas))
    assert ours == wekas
    assert wekas[0] != wekas[1]
