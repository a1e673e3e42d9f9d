"""What a notebook shows."""

import io
import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import wekatwin as wt

MARKUP = "<img src=x>"
EVERY_KIND = f"""@relation '{MARKUP}'
@attribute '{MARKUP}' string
@attribute day date yyyy-MM-dd
@attribute bag relational
@attribute inner numeric
@end bag
@attribute class {{'{MARKUP}', b}}
@data
'{MARKUP}',2020-02-29,'1\\n2','{MARKUP}',{{2}}
?,?,?,?
"""


def shown(thing):
    html = thing._repr_html_()
    assert "<img" not in html
    return " ".join(re.sub("<style.*?</style>|<[^>]*>", " ", html, flags=re.S).split())


def test_a_dataset_shows_every_kind_of_cell_as_text():
    data = wt.read_arff(io.StringIO(EVERY_KIND))
    assert "&lt;img src=x&gt; 2020-02-29" in shown(data)
    assert "&lt;img src=x&gt; (1), b (0) Row weights: 3 in all" in shown(data)
    assert "0 rows × 4 columns" in shown(wt.read_arff(io.StringIO(EVERY_KIND.split("\n'<")[0])))


def test_a_wide_dataset_is_cut_short_and_names_its_class():
    frame = pd.DataFrame(np.zeros((1200, 500))).add_prefix("x")
    text = shown(wt.Dataset.from_frame(frame, "x300"))
    assert "1,200 rows × 500 columns" in text
    assert "Class: x300, numeric" in text
    assert len(text) < 600


def test_a_result_shows_wekas_figures_and_confusion_matrix():
    result = replace(wt.cross_validate("J48", "labor"), classes=(MARKUP, "good"), scheme=MARKUP)
    assert "Accuracy: 73.68% Kappa: 0.4415" in shown(result)
    assert "&lt;img src=x&gt; 14 6 good 9 28" in shown(result)


def test_a_numeric_class_shows_its_errors():
    data = wt.Dataset.from_frame(pd.DataFrame({"x": [1.0, 2.0], "y": [1.0, 4.0]}))
    assert "Mean absolute error: 1.5 " in shown(wt.evaluate("ZeroR", data))


@pytest.mark.weka
def test_a_comparison_shows_where_the_two_part():
    found = wt.compare("J48", "labor", against="J48 -U")
    text = shown(replace(found, dataset=MARKUP))
    assert text.startswith("Different on &lt;img src=x&gt;")
    assert f"{found.mismatches} of 57" in text
    assert found.difference.place in text
