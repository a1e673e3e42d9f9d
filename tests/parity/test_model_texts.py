"""NaiveBayes and ZeroR, printed by us and by live WEKA."""

import io

import pytest
from hypothesis import HealthCheck, assume, given, seed, settings

import wekatwin as wt
from weka_cases import tables
from wekatwin.bridge.engine import shared_engine
from wekatwin.evaluation.engine import Job
from wekatwin.evaluation.protocols import CrossValidation
from wekatwin.evaluation.python_engine import PythonEngine
from wekatwin.release import RELEASES


@pytest.mark.weka
@pytest.mark.parametrize(
    ("scheme", "regression"),
    [
        ("NaiveBayes", False),
        ("NaiveBayes -K", False),
        ("NaiveBayes -D", False),
        ("ZeroR", False),
        ("ZeroR", True),
    ],
)
def test_a_model_prints_as_in_weka(scheme, regression):
    engines = PythonEngine(RELEASES["3.9"]), shared_engine(RELEASES["3.9"])

    @seed(2012)
    @settings(max_examples=40, deadline=None, database=None, suppress_health_check=[*HealthCheck])
    @given(tables(regression=regression))
    def check(table):
        text = table[0].replace("'two words'", "'a label that is wider than any number'")
        text = text.replace("@attribute c2 ", "@attribute 'a rather long name for a column' ")
        data = wt.read_arff(io.StringIO(text), target=table[2])
        assume(scheme == "ZeroR" or all(a.kind != "date" for a in data.schema.attributes))
        job = Job(data, scheme, CrossValidation(folds=2), trace=True, members=True)
        try:
            ours = [run.text for run in engines[0].run(job).runs]
        except wt.DataError:
            with pytest.raises(wt.WekaError):
                engines[1].run(job)
        else:
            assert ours == [run.text for run in engines[1].run(job).runs]

    check()
