import csv
import json
import re
import shutil
import subprocess
from dataclasses import replace
from html.parser import HTMLParser
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal
from scipy import stats
from sklearn import metrics

import wekatwin as wt
from wekatwin.bridge.engine import shared_engine
from wekatwin.release import RELEASES
from wekatwin.study.report.sheets import Number, Sheet, latex_tables

SAMPLE = Path(__file__).parent / "samples" / "format-1"
NAMES = ["<b>50%_&</b>", "=1+1", r"[$\frac{x$] ~^#数据"]


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.texts, self.links = set(), [], []
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.texts.append(data.strip())


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(SAMPLE, tmp_path / "study")


@pytest.fixture(scope="module")
def oddly_named(tmp_path_factory):
    data = [
        replace(wt.load_dataset(bundled), relation=name, source=None)
        for bundled, name in zip(["labor", "echoc", "hepatitis"], NAMES, strict=True)
    ]
    schemes = ["J48", "RandomSubSpace -W J48", "RotationForest"]
    out = tmp_path_factory.mktemp("odd")
    return wt.run_study(data, out, schemes=schemes, noise=[0, 20], repeats=3, paper=True, n_jobs=1)


def test_a_folder_of_format_1_opens_with_wekas_accuracies_in_it():
    weka = pd.read_csv(SAMPLE.parent / "weka-3.6-accuracy.csv")
    weka = weka.query("scheme == 'weka.classifiers.trees.J48' and noise == 0 and seed <= 2")
    study = wt.load_study(SAMPLE)
    ours = study.tables["accuracy"].query("scheme == 'J48' and noise == 0").set_index("dataset")
    expected = 100 * weka.groupby("dataset").accuracy.mean()
    assert ours.accuracy.to_dict() == pytest.approx(expected.to_dict())
    assert len(study.results) == 2 * 3 * 2 * 2 * 10
    assert study.tables["diversity"].bias2.notna().all()


def test_a_folder_of_format_1_says_which_metrics_it_lacks(folder):
    study = wt.load_study(folder)
    assert study.metrics == ["accuracy"] and "kappa" not in study.results
    lacks = "lacks kappa, f_measure, roc_area, root_mean_squared_error, cpu_seconds"
    assert lacks in " ".join(Page(study.write_report()).texts)
    assert list(study.tables["headline"].member) == ["J48"]
    with pytest.raises(wt.DataError, match=f"Cannot compare kappa.*{lacks}"):
        wt.load_study(folder, metric="kappa")


def test_a_folder_of_format_2_opens_with_its_six_metrics():
    study = wt.load_study(SAMPLE.with_name("format-2"), metric="kappa")
    assert list(study.tables["schemes"].scheme) == ["tree", "RS (J48)", "OneR"]
    assert list(study.tables["schemes"].engine) == ["python", "python", "weka"]
    assert len(study.results) == 2 * 3 * 2 * 2 * 3
    assert study.results[study.metrics[1:]].notna().any().all() and len(study.metrics) == 6
    first = study.results.query("dataset == 'labor' and noise == 0 and repeat == 0")[:3]
    result = wt.cross_validate("J48", "labor", folds=3)
    assert list(first.n_correct / first.n_test) == list(result.fold_accuracy[0])


def test_a_folder_of_format_3_opens_with_every_metric_and_table():
    study = wt.load_study(SAMPLE.with_name("format-3"), metric="mcc")
    assert len(study.metrics) == 8 and study.results[study.metrics[1:]].notna().all().all()
    names = ["robustness", "kappa_error", "relevance", "filtering", "sweep"]
    assert [len(study.tables[name]) for name in names] == [12, 8, 8 * 16, 6, 8]
    first = study.results.query("noise == 20 and repeat == 0")[:3]
    noise = {"noise": 20, "noise_model": "pair", "noise_on": "train"}
    result = wt.cross_validate("J48", "labor", folds=3, **noise)
    assert list(first.n_correct / first.n_test) == list(result.fold_accuracy[0])


def test_a_newer_format_is_refused_by_name(folder):
    (folder / "study.json").write_text(json.dumps({"format": 4}))
    for use in (wt.load_study, lambda out: wt.run_study("labor", out, schemes="J48")):
        with pytest.raises(wt.DataError, match=r"format 4.*Upgrade"):
            use(folder)


def test_the_page_needs_no_other_file_and_names_stay_text_in_it(oddly_named):
    page = Page(oddly_named.folder / "report.html")
    assert all(link.startswith(("data:", "#")) for link in page.links)
    assert "img" in page.tags and not page.tags & {"b", "script", "link"}
    assert set(NAMES) <= set(page.texts)
    assert {"86.07", "0.6996", "Noise is in the whole file, test rows included."} <= set(page.texts)


def test_every_figure_is_on_the_page_and_in_each_format(oddly_named):
    names = ["summary", "accuracy", "diversity", "ratio-rf-rs", "ratio-rs-single"]
    names += ["ratio-rf-single", "critical-difference-noise0", "critical-difference-noise20"]
    names += ["robustness", "kappa-error", "kappa-error-pairs", "relevance"]
    files = {path.name for path in (oddly_named.folder / "figures").iterdir()}
    assert files == {f"{name}.{suffix}" for name in names for suffix in ("pdf", "png", "svg")}
    links = Page(oddly_named.folder / "report.html").links
    assert len({link for link in links if link.startswith("data:")}) == len(names)


def test_the_smallest_study_has_a_page_that_compares_nothing(tmp_path):
    scheme = "RotationForest -I 2 -drop-null-components"
    wt.run_study("labor", tmp_path, schemes=scheme, noise=10, repeats=1, n_jobs=1)
    text = " ".join(Page(tmp_path / "report.html").texts)
    assert "Percent correct at 10% noise" in text and "is not WEKA's" in text
    assert "significant" not in text and "Friedman" not in text and "nan" not in text.split()


def test_names_stay_text_in_every_csv_file(oddly_named):
    for path in oddly_named.folder.rglob("*.csv"):
        with path.open(encoding="utf-8", newline="") as file:
            cells = {cell for row in csv.reader(file) for cell in row}
        assert not any(cell.startswith("=") for cell in cells)
        if "dataset" in cells:
            assert {NAMES[0], "'=1+1"} <= cells


def test_names_stay_text_in_latex(oddly_named):
    text = (oddly_named.folder / "tables" / "accuracy.tex").read_text(encoding="utf-8")
    assert r"{$<$b$>$50\%\_\&$<$/b$>$} & " in text
    assert r"{[\$\textbackslash frac\{x\$] \textasciitilde \textasciicircum \#" in text
    cells = pd.DataFrame([["a--b", Number("−1%", "±2", best=True)]], columns=["x_y", "x_y"])
    text = latex_tables([Sheet("5% & a_b", cells)])
    assert r"\caption{5\% \& a\_b}" in text and r"{x\_y} & {x\_y} \\" in text
    assert r"{a-{}-b} & \textbf{$-$1\%} {\scriptsize ±2} \\" in text
    assert r"\caption{long long" in latex_tables([Sheet("long " * 30, cells)])


def test_the_tables_follow_from_the_folds(oddly_named):
    tables = oddly_named.tables
    labels = tables["schemes"].set_index("command_line").scheme
    folds = oddly_named.results.query("noise == 0").assign(scheme=lambda f: f.scheme.map(labels))
    totals = folds.groupby(["dataset", "scheme"])[["n_correct", "n_test"]].sum()
    accuracy = (totals.n_correct / totals.n_test).unstack()
    headline = tables["headline"].iloc[0]
    means = 100 * accuracy[["RF (J48)", "RS (J48)", "J48"]].mean()
    assert [headline.rf, headline.rs, headline.single] == pytest.approx(list(means))
    errors = 1 - accuracy
    assert headline.ratio == pytest.approx(stats.gmean(errors["RF (J48)"] / errors["RS (J48)"]))
    assert headline.low < headline.ratio < headline.high

    ranking = tables["ranking"].query("noise == 0").set_index("scheme")
    ranks = accuracy.rank(axis=1, ascending=False).mean()
    assert ranking.mean_rank.to_dict() == pytest.approx(ranks.to_dict())
    assert ranking.friedman_p.iloc[0] == pytest.approx(
        stats.friedmanchisquare(*accuracy.T.values)[1]
    )


@pytest.mark.parametrize(
    ("metric", "best"), [("roc_area", "max"), ("root_mean_squared_error", "min")]
)
def test_another_metric_is_what_the_tables_and_tests_compare(study, tmp_path, metric, best):
    other = wt.load_study(shutil.copytree(study.folder, tmp_path / "copy"), metric=metric)
    labels = other.tables["schemes"].set_index("command_line").scheme
    folds = other.results.query("noise == 0").assign(scheme=lambda f: f.scheme.map(labels))
    means = folds.groupby(["dataset", "scheme"])[metric].mean().unstack()
    ranking = other.tables["ranking"].query("noise == 0").set_index("scheme")
    ranks = means.rank(axis=1, ascending=best == "min").mean()
    assert ranking.mean_rank.to_dict() == pytest.approx(ranks.to_dict())
    summary = other.tables["summary"].set_index("scheme")
    assert summary[metric].to_dict() == pytest.approx(means.mean().to_dict())

    cells = other.tables[metric].query("noise == 0 and against_first != 'tie'")
    assert set(cells.against_first) == {"better", "worse"}
    for cell in cells.itertuples():
        winner = getattr(means.loc[cell.dataset, ["J48", cell.scheme]], f"idx{best}")()
        assert (winner == cell.scheme) == (cell.against_first == "better")

    other.write_report()
    files = {path.name for path in other.folder.rglob("*")}
    assert {f"{metric}.csv", f"mean_{metric}.tex", f"{metric}.svg"} <= files
    assert not files & {"accuracy.csv", "mean_accuracy.tex", "accuracy.svg"}


@pytest.mark.parametrize("version", ["3.9", "3.6"])
def test_a_rare_class_flatters_no_scheme(tmp_path, version):
    data = wt.load_dataset("diabetes")
    rows = np.union1d(np.flatnonzero(data.values[:, -1] == 0)[:93], np.arange(11))
    data = wt.Dataset.from_frame(data.to_frame().iloc[rows])
    schemes = ["ZeroR", "J48", "NaiveBayes"]
    options = {"repeats": 1, "weka_version": version, "n_jobs": 1}
    study = wt.run_study(data, tmp_path, schemes=schemes, noise=0, metric="f_measure", **options)
    assert study.tables["f_measure"].p.notna().all()
    for scheme, (_, folds) in zip(
        schemes, study.results.groupby("scheme", sort=False), strict=True
    ):
        result = wt.cross_validate(scheme, data, weka_version=version)
        for fold in folds.itertuples():
            pair = [each[result.fold == fold.fold] for each in (result.labels, result.predicted)]
            expected = metrics.f1_score(*pair, average="weighted", zero_division=0)
            assert fold.f_measure == pytest.approx(expected)
            assert np.isnan(fold.kappa) == np.isnan(fold.roc_area) == (len(set(pair[0])) == 1)

    # WEKA gives ZeroR a kappa of 1 wherever the rare class is absent.
    wekas = wt.read_arff(tmp_path / "experiment.arff").to_frame()[:10]
    assert wekas.Kappa_statistic.sum() == 4 and study.tables["summary"].kappa[0] == 0
    assert wekas.Weighted_avg_F_measure.isna().sum() == (6 if version == "3.9" else 0)
    text = " ".join(Page(wt.load_study(tmp_path, metric="kappa").write_report()).texts)
    assert "kappa is undefined in 4 folds" in text and "nan" not in text.split()


def test_a_fold_that_one_scheme_of_format_2_lacks_is_filled_in_or_left_out_for_all(tmp_path):
    folder = shutil.copytree(SAMPLE.with_name("format-2"), tmp_path / "study")
    for path in (folder / "cells").iterdir():
        cell = json.loads(path.read_text())
        if "OneR" in cell["scheme"]:
            cell["f_measure"][0][0] = cell["roc_area"][0][0] = None
            cell["weight_correct"][0][0] = cell["weight_test"][0][0] * 0.75
            path.write_text(json.dumps(cell))
    study = wt.load_study(folder, metric="roc_area")
    folds = study.results.query("dataset == 'labor' and noise == 0")
    always_one = metrics.f1_score([0, 0, 0, 1], [0] * 4, average="weighted")
    assert folds.f_measure.iloc[12] == pytest.approx(always_one)
    assert study.tables["roc_area"].fold_mean[0] == pytest.approx(folds.roc_area[1:6].mean())


def test_a_small_study_says_that_it_needs_more_repeats_and_data_sets(study):
    text = " ".join(Page(study.folder / "report.html").texts)
    assert "More repeats are needed" in text and "That needs at least 7." in text
    assert "fill-opacity" not in (study.folder / "figures/ratio-other-first.svg").read_text()


def test_a_study_of_many_schemes_shows_each_and_gives_each_a_colour(tmp_path):
    schemes = {f"Neighbours_{k}_unbreakable": f"IBk -K {k}" for k in range(1, 13)}
    wt.run_study("labor", tmp_path, schemes=schemes, noise=0, repeats=1, folds=2, n_jobs=1)
    assert set(schemes) <= set(Page(tmp_path / "report.html").texts)
    drawn = re.findall(r"stroke: (#\w+)", (tmp_path / "figures" / "accuracy.svg").read_text())
    assert len(set(drawn) - {"#000000", "#777777", "#e6e6e6"}) == 12


def test_a_table_too_wide_for_the_page_is_cut_into_parts_that_repeat_the_names():
    names = [f"({number})" for number in range(20)]
    cells = pd.DataFrame([["J48", *[Number("10/5/1")] * 20]], columns=["Scheme", *names])
    parts = Sheet("Wins.", cells, 20).in_parts()
    assert [list(part.cells) for part in parts] == [
        ["Scheme", *names[:10]],
        ["Scheme", *names[10:]],
    ]
    assert [(part.caption, part.noise) for part in parts] == [
        ("Wins.", 20),
        ("Wins. (Continued.)", 20),
    ]
    assert len(Sheet("Wins.", cells.iloc[:, :10]).in_parts()) == 1


def test_nothing_is_best_where_all_schemes_are_equal(study):
    rla = (study.folder / "tables" / "robustness.tex").read_text(encoding="utf-8")
    assert r"{0\%} & 0.000 & 0.000 & 0.000" in rla


def test_a_notebook_shows_every_scheme_with_its_name_as_text(tmp_path):
    schemes = {NAMES[0]: "J48", "bayes": "NaiveBayes"}
    study = wt.run_study("labor", tmp_path, schemes=schemes, noise=0, n_jobs=1, report=False)
    (tmp_path / "cell.html").write_text(study._repr_html_(), encoding="utf-8")
    texts = Page(tmp_path / "cell.html").texts
    assert {*schemes, f"{study.tables['summary'].kappa[1]:.3f}"} <= set(texts)


def test_an_unfinished_study_says_so_and_summarises_only_whole_data_sets(folder):
    for path in (folder / "cells").iterdir():
        cell = json.loads(path.read_text())
        if cell["dataset"] == "echoc" and "RotationForest" in cell["scheme"]:
            path.unlink()
    study = wt.load_study(folder)
    labor = study.tables["accuracy"].query("dataset == 'labor'")
    assert list(study.tables["mean_accuracy"].accuracy) == pytest.approx(list(labor.accuracy))
    text = " ".join(Page(study.write_report()).texts)
    assert "2 did not run yet" in text and "leave out: echoc" in text


def test_a_study_without_results_keeps_none_of_an_earlier_report(oddly_named, tmp_path):
    out = shutil.copytree(oddly_named.folder, tmp_path / "out")
    with pytest.warns(UserWarning, match="60 folds"):
        wt.run_study("labor", out, schemes="J48", folds=60, noise_on="train", paper=True, n_jobs=1)
    assert pd.read_csv(out / "results.csv").empty
    assert not list((out / "figures").glob("*.svg"))
    assert not (out / "tables" / "ranking.csv").exists()
    text = " ".join(Page(out / "report.html").texts)
    assert "cannot make 60 folds" in text and "test labels are clean" in text


def test_the_losses_follow_from_the_accuracies(oddly_named):
    keys = ["dataset", "scheme", "noise"]
    accuracy = oddly_named.tables["accuracy"].set_index(keys).accuracy.unstack() / 100
    table = pd.read_csv(oddly_named.folder / "tables" / "robustness.csv")
    assert list(table) == [*keys, "rla", "ela"] and len(table) == 3 * 3 * 2
    losses = oddly_named.tables["robustness"].query("noise == 20").set_index(keys[:2])
    assert losses.rla.to_dict() == pytest.approx((1 - accuracy[20] / accuracy[0]).to_dict())
    assert losses.ela.to_dict() == pytest.approx(((1 - accuracy[20]) / accuracy[0]).to_dict())


def test_noise_moves_importance_to_irrelevant_columns_and_members_apart(tmp_path):
    frame = pd.DataFrame(np.random.default_rng(0).random((200, 4)), columns=[*"abcd"])
    data = wt.Dataset.from_frame(frame.assign(y=frame.c > 0.5))
    schemes = ["RandomForest -I 5 -K 4", "Bagging -I 2 -W NaiveBayes", "J48"]
    grid = {"noise": [0, 30], "folds": 3, "repeats": 1, "n_jobs": 1, "report": False}
    tables = wt.run_study(data, tmp_path, schemes=schemes, **grid).tables
    relevance = tables["relevance"].set_index(["noise", "column"])
    assert set(relevance.scheme) == {schemes[0]}
    assert relevance.importance[0].to_dict() == {"a": 0, "b": 0, "c": 1, "d": 0}
    assert relevance.importance[30].sum() == pytest.approx(1) and relevance.change[30, "c"] < -0.3
    assert relevance.weak[30].sum() == 2 and not relevance.weak[30, "c"]
    clean, noisy, *others = tables["kappa_error"].itertuples()
    assert clean.kappa > 0.9 > 0.6 > noisy.kappa and clean.error < 0.05 < 0.2 < noisy.error
    assert len(others) == 2


def test_a_study_of_single_learners_has_no_section_on_members(study):
    page = (study.folder / "report.html").read_text(encoding="utf-8")
    assert "RLA" in page and not re.search('id="(kappa-error|relevance|sweep|filtering)"', page)


def test_results_csv_holds_the_results(oddly_named):
    stored = pd.read_csv(oddly_named.folder / "results.csv")
    columns = ["scheme", "noise", "repeat", "fold", "n_test", "n_correct"]
    assert_frame_equal(stored[columns], oddly_named.results[columns])


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    """One with wins, ties and losses."""
    data, schemes = ["labor", "vote", "tic-tac-toe"], ["J48", "NaiveBayes", "IBk -K 3"]
    out = tmp_path_factory.mktemp("marks")
    return wt.run_study(data, out, schemes=schemes, noise=[0, 20], repeats=3, n_jobs=1)


@pytest.mark.weka
@pytest.mark.parametrize("version", ["3.9", "3.6"])
def test_wekas_tester_reads_the_export_and_finds_the_same(study, version):
    about = shared_engine(RELEASES[version]).about()
    tester = [about.java_home / "bin" / "java", "-Duser.language=en", "-Duser.country=US"]
    tester += ["-cp", about.jars[0], "weka.experiment.PairedCorrectedTTester"]
    tester += ["-t", study.folder / "experiment.arff", "-c", "10"]
    tester += ["-D", "1", "-R", "2", "-F", "3", "-G", "4,5,6"]

    def ask(*words):
        return subprocess.run([*tester, *words], capture_output=True, text=True, check=True).stdout

    printed = ask("-b", "1", "-V")
    ours = study.tables["accuracy"]
    assert set(ours.against_first) == {"better", "tie", "worse"}
    for (name, noise), rows in ours.groupby(["dataset", "noise"]):
        (line,) = re.findall(rf"^{name}-noise{noise} +\(30\)(.*)", printed, re.MULTILINE)
        marks = rows.against_first.map({"better": "v", "tie": "", "worse": "*"})
        entries = re.findall(r"([\d.]+) *\( *([\d.]+)\) ?([v*]?)", line)
        means, deviations, signs = zip(*entries, strict=True)
        assert list(signs) == list(marks)
        # WEKA prints two decimals.
        assert [*map(float, means)] == pytest.approx(list(rows.fold_mean), abs=0.00501)
        assert [*map(float, deviations)] == pytest.approx(list(rows.fold_sd), abs=0.00501)

    ranked = re.findall(r"^ *(-?\d+) +(\d+) +(\d+) ", ask("-r"), re.MULTILINE)
    totals = study.tables["ranking"].groupby("scheme")[["net", "wins", "losses"]].sum()
    assert sorted([*map(int, row)] for row in ranked) == sorted(totals.values.tolist())
