"""A Result as tables and pictures. The figures are WEKA 3.9.7's, for J48 on labor."""

import io

import numpy as np
import pandas as pd
import pytest
from matplotlib import pyplot

import wekatwin as wt
from wekatwin.cli.main import main


@pytest.fixture(scope="module")
def result():
    return wt.cross_validate("J48", "labor")


@pytest.fixture
def ax():
    pyplot.switch_backend("agg")
    yield pyplot.subplots()[1]
    pyplot.close("all")


def test_the_figures_are_found_by_name(result):
    assert round(result.metrics["kappa"], 4) == round(result.metrics.kappa, 4) == 0.4415
    assert dict(result.metrics)["accuracy"] == 42 / 57
    with pytest.raises(KeyError, match=r"no figure 'f1'.*f_measure"):
        result.metrics["f1"]


def test_the_table_of_classes_is_wekas(result):
    table = result.by_class().round(3)
    assert table["precision"].to_dict() == {"bad": 0.609, "good": 0.824}
    assert table["roc_area"].tolist() == [0.695, 0.695]


@pytest.mark.parametrize("mode", [["--repeats", "2"], ["--split", "66"]])
def test_the_frame_holds_what_the_command_writes(mode, tmp_path):
    path = tmp_path / "predictions.csv"
    main(["evaluate", "labor", "--scheme", "J48", "--predictions", str(path), *mode])
    if "--split" in mode:
        frame = wt.evaluate("J48", "labor", split=66).to_frame()
    else:
        frame = wt.cross_validate("J48", "labor", repeats=2).to_frame()
    assert frame.to_csv(index=False) == pd.read_csv(path, dtype=str).to_csv(index=False)


def test_a_numeric_class_has_predictions_but_no_curves():
    result = wt.evaluate("IBk", pd.DataFrame({"x": [1.0, 2.0], "y": [0.5, 1.5]}))
    assert result.to_frame()["predicted"].tolist() == [0.5, 1.5]
    for method in (result.by_class, result.plot_roc, result.plot_confusion):
        with pytest.raises(wt.DataError, match="the class is numeric"):
            method()


def test_the_drawn_curves_have_wekas_areas(result, ax):
    assert result.plot_roc("bad", ax=ax) is ax
    x, y = ax.lines[-1].get_data()
    assert -np.trapezoid(y, x) == pytest.approx(result.metrics["roc_area"][0])
    assert ax.lines[-1].get_label() == "bad: J48 (area 0.695)"
    recall, precision = result.plot_precision_recall().lines[1].get_data()
    assert -np.diff(recall) @ precision[:-1] == pytest.approx(result.metrics["prc_area"][1])


def test_the_confusion_plot_has_a_row_for_each_actual_class(result, ax):
    cells = {text.get_position(): text.get_text() for text in result.plot_confusion(ax=ax).texts}
    assert cells == {(0, 0): "14", (1, 0): "6", (0, 1): "9", (1, 1): "28"}


def test_labels_stay_text_in_a_plot(ax):
    result = wt.evaluate("J48", pd.DataFrame({"x": range(4), "y": ["_a", "$\\b{$"] * 2}))
    assert len(result.plot_roc(ax=ax).get_legend().texts) == 2
    for figure in (ax.figure, result.plot_confusion().figure):
        figure.savefig(io.BytesIO())
