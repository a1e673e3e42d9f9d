import io

import pytest
from hypothesis import HealthCheck, given, seed, settings
from numpy import arange
from numpy.testing import assert_array_equal

import wekatwin as wt
from weka_cases import tables
from wekatwin.data.examples import Examples
from wekatwin.learners.command_line import parse
from wekatwin.release import MAIN_RELEASES, RELEASES
from wekatwin.schemes.scheme import Context

quick = settings(
    max_examples=60, deadline=None, database=None, suppress_health_check=[*HealthCheck]
)


def examples(table):
    return Examples.of(wt.read_arff(io.StringIO(table[0]), target=table[2]))


@pytest.mark.parametrize("version", MAIN_RELEASES)
@seed(1)
@quick
@given(table=tables())
def test_after_predicting_some_rows_it_goes_on_as_if_it_had_not_stopped(version, table):
    data = examples(table)
    model = parse("IBk -I").build(data.take(arange(2)), Context(RELEASES[version]))
    rows = arange(2, len(data.y))
    first, rest = rows[: len(rows) // 4], rows[len(rows) // 4 :]
    assert_array_equal(
        model.after_predicting(data.take(first)).predict(data.take(rest), in_sequence=True),
        model.predict(data.take(rows), in_sequence=True)[len(first) :],
    )


@pytest.mark.parametrize(
    "search",
    [
        "LinearNNSearch -A ManhattanDistance",
        "weka.core.neighboursearch.LinearNNSearch -A weka.core.ManhattanDistance",
        r"neighboursearch.LinearNNSearch -A \"weka.core.ManhattanDistance -R first-last\"",
    ],
)
def test_the_manhattan_distance_is_read_short_or_spelled_out(search):
    assert wt.from_weka(f'IBk -A "{search}"').metric == "manhattan"


def test_one_training_row_is_too_few_to_choose_k():
    with pytest.raises(wt.DataError, match="two training rows"):
        wt.IBk(3, cross_validate=True, window_size=1).fit([[0], [1]], ["a", "b"])
