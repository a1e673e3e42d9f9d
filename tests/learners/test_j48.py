import io

import wekatwin as wt
from wekatwin.data.examples import Examples
from wekatwin.learners.base import Context
from wekatwin.learners.command_line import parse
from wekatwin.release import RELEASES

HEADER = "@relation r\n@attribute x {p,q,r}\n@attribute y {a,b}\n@data\n"


def examples(*rows):
    return Examples.of(wt.read_arff(io.StringIO(HEADER + "\n".join(rows))))


def built(scheme, *rows):
    return parse(scheme).build(examples(*rows), Context(RELEASES["3.9"]))


def test_a_later_class_is_named_only_if_it_leads_by_more_than_a_millionth():
    assert built("J48", "p,a", "p,b,{1.000001}").labels(examples("p,?")).tolist() == [0]
    assert built("J48", "p,a", "p,b,{1.00001}").labels(examples("p,?")).tolist() == [1]


def test_the_class_that_is_named_ignores_laplaces_smoothing():
    rows = examples("?,?", "r,?", "q,?")
    model = built("J48 -A -U", "p,a,{2}", "q,b,{9}", "q,a,{7.1}")
    assert model.predict(rows, in_sequence=True)[0].argmax() == 1
    assert model.labels(rows).tolist() == [0, 0, 1]
