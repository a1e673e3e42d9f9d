import io
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

import wekatwin as wt

MODELS = ["pair", "borderline", "attribute"]


def flip_first(data, level, random):
    data.values[: level + random.integers(2), -1] = 0
    data.values[:, 0] = 1
    return data


@pytest.fixture(scope="module")
def three():
    labels = pd.Categorical(["<=5"] * 10 + [">5"] * 50 + ["c"] * 30 + [None] * 5)
    return wt.Dataset.from_frame(pd.DataFrame({"x": np.arange(95.0), "y": labels}))


@pytest.mark.parametrize("model", [*MODELS, flip_first])
def test_a_model_is_seeded_and_leaves_missing_values_and_its_input_alone(model):
    data = wt.load_dataset("echoc")
    before, noisy = data.values.copy(), wt.add_noise(data, 30, -1, model=model)
    assert noisy != data and noisy == wt.add_noise(data, 30, -1, model=model)
    assert_array_equal(np.isnan(noisy.values), np.isnan(before))
    assert_array_equal(data.values, before)
    assert wt.add_noise(data, 0, model=model) == data
    if model in ("pair", "attribute"):
        assert noisy != wt.add_noise(data, 30, 2, model=model)


@pytest.mark.parametrize(
    ("model", "change", "count"),
    [("pair", (">5", "c"), 13), ("pair:<=5>>5", ("<=5", ">5"), 3), ("pair:c><=5", ("c", "<=5"), 8)],
)
def test_pair_noise_moves_rows_of_one_class_to_one_other(three, model, change, count):
    before, after = (d.to_frame().y[:90] for d in (three, wt.add_noise(three, 25, model=model)))
    assert [(a, b) for a, b in zip(before, after, strict=True) if a != b] == [change] * count


def test_borderline_noise_takes_the_rows_beside_each_border(three):
    noisy = wt.add_noise(three, 4, model="borderline").to_frame().y[:90]
    changed = noisy[noisy != three.to_frame().y[:90]]
    assert changed.to_dict() == {9: ">5", 10: "<=5", 59: "c", 60: ">5"}


def test_borderline_noise_follows_ibks_distance_with_labels_and_gaps():
    data = wt.load_dataset("labor")
    X, y = data.values[:, :-1], data.values[:, -1]
    scaled = (X - np.nanmin(X, axis=0)) / (np.nanmax(X, axis=0) - np.nanmin(X, axis=0))

    def term(a, b, attribute):
        known = [value for value in (a, b) if not np.isnan(value)]
        if attribute.kind == "nominal" or not known:
            return float(a != b)
        return a - b if len(known) == 2 else max(known[0], 1 - known[0])

    def nearest(row, rows):
        terms = (map(term, scaled[row], scaled[other], data.schema.predictors) for other in rows)
        return min(np.linalg.norm([*each]) for each in terms)

    ratios = [
        nearest(row, set(np.flatnonzero(y == label)) - {row})
        / nearest(row, np.flatnonzero(y != label))
        for row, label in enumerate(y)
    ]
    changed = np.flatnonzero(wt.add_noise(data, 30, model="borderline").values[:, -1] != y)
    assert set(changed) == set(np.argsort(ratios)[-17:])


def test_attribute_noise_stays_in_each_range_and_leaves_the_class():
    clean = wt.load_dataset("sonar").values
    noisy = wt.add_noise("sonar", 25, model="attribute").values
    assert (noisy != clean).sum(axis=0).tolist() == [52] * 60 + [0]
    assert ((clean.min(axis=0) <= noisy) & (noisy <= clean.max(axis=0))).all()
    assert len({tuple(column) for column in (noisy != clean).T}) == 61


def test_with_noise_in_training_a_model_sees_no_test_row(three):
    seen = []

    def note(data, level, random):
        seen.append(set(data.values[:, 0]))
        return data

    result = wt.cross_validate("ZeroR", three, folds=3, noise=5, noise_model=note, noise_on="train")
    assert seen == [set(np.flatnonzero(result.fold[0] != fold)) for fold in range(3)]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"model": "gauss"}, "must be uniform, pair"),
        ({"model": "pair:good>good"}, "two different labels"),
        ({"model": "pair:good"}, "It has: bad, good"),
        ({"model": "pair", "column": 0}, "uniform noise only"),
        ({"model": lambda data, *_: data.values}, "must return a Dataset"),
        ({"model": lambda data, *_: replace(data, weights=data.weights * 2)}, "weights"),
    ],
)
def test_a_bad_model_is_refused(options, message):
    with pytest.raises(wt.DataError, match=message):
        wt.add_noise("labor", 10, **options)


def test_the_commands_take_a_function_by_its_name(wekatwin, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my_noise.py").write_text("def bad(d, p, r):\n  d.values[:p, -1] = 0\n  return d")
    noise = ["--noise", 57, "--noise-model", "my_noise:bad"]
    assert wekatwin("noise", "labor", "out.arff", *noise)[0] == 0
    assert not wt.read_arff("out.arff").values[:, -1].any()
    assert (
        "57% bad noise in all rows" in wekatwin("evaluate", "labor", "--scheme", "J48", *noise)[1]
    )


@pytest.mark.weka
@pytest.mark.parametrize("place", ["all", "train"])
@pytest.mark.parametrize("model", [*MODELS, flip_first])
def test_weka_is_given_the_noisy_rows_and_the_output_says_so(model, place):
    noise = {"noise": 30, "noise_model": model, "noise_on": place}
    sparse = "".join(f"{{{row % 2} {row + 1}, 2 {'ab'[row % 3 % 2]}}}\n" for row in range(20))
    header = "@relation r\n@attribute p real\n@attribute q real\n@attribute y {a,b}\n@data\n"
    for data, mode in [
        ("labor", {"folds": 3, "repeats": 2}),
        ("labor", {"test": "labor"}),
        (wt.read_arff(io.StringIO(header + sparse)), {"split": 60}),
    ]:
        comparison = wt.compare("RandomSubSpace -I 2 -W NaiveBayes", data, **noise, **mode)
        assert comparison.verdict == "identical" and "not WEKA's own" in str(comparison)
