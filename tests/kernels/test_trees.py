"""The trees' shortcuts give what the long way gives."""

import io
import math
import tracemalloc
from itertools import cycle

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st
from numpy.testing import assert_equal

import wekatwin as wt
from weka_cases import learners, tables
from wekatwin.data.examples import Examples
from wekatwin.data.sampling.seeding import data_generator
from wekatwin.kernels.trees import entropy
from wekatwin.kernels.trees import tree as tree_kernels
from wekatwin.learners.base import Learner
from wekatwin.learners.trees.j48 import J48
from wekatwin.learners.trees.random_tree import RandomTree
from wekatwin.learners.trees.seeds import ForestSeeds
from wekatwin.release import MAIN_RELEASES, RELEASES
from wekatwin.schemes.scheme import Context

CONTEXT = Context(RELEASES["3.9"])


def assert_shared_work_changes_nothing(tree, data, as_weights):
    rows = np.random.default_rng(1).integers(0, len(data.y), len(data.y)).astype(np.uint32)
    outcomes = []
    for kind in (RandomTree, Learner):
        try:
            outcomes.append(vars(kind.bag_builder(tree, data, as_weights, CONTEXT)(rows, 5)))
        except wt.DataError as refusal:
            outcomes.append(str(refusal))
    assert_equal(*outcomes)


@seed(1)
@settings(max_examples=60, deadline=None, database=None)
@given(tables(), learners("3.9", [], names=["RandomTree"]), st.booleans())
def test_a_forests_tree_is_the_tree_of_its_bag(table, tree, as_weights):
    data = Examples.of(wt.read_arff(io.StringIO(table[0]), target=table[2]))
    assert_shared_work_changes_nothing(tree, data, as_weights)


@pytest.mark.parametrize("n_classes", [2, 5])
def test_so_it_is_with_thousands_of_values_and_many_columns(n_classes):
    rng = np.random.default_rng(n_classes)
    values = np.column_stack([rng.normal(size=(1500, 10)), rng.integers(0, 2, (1500, 60))])
    values[rng.random(values.shape) < 0.0002] = np.nan
    model = wt.ZeroR().fit(values, rng.integers(0, n_classes, 1500))
    data = model._rows(values)._replace(y=rng.integers(0, n_classes, 1500))
    assert_shared_work_changes_nothing(RandomTree(), data, as_weights=True)


@pytest.mark.parametrize("tree", [J48(), RandomTree()], ids=["J48", "RandomTree"])
def test_rows_that_go_down_side_by_side_end_where_each_would_alone(tree, monkeypatch):
    data = Examples.of(wt.load_dataset("colic")).take(np.arange(150))
    model = tree.build(data, CONTEXT)
    side_by_side = model.predict(data, in_sequence=False)
    monkeypatch.setattr(tree_kernels, "_descend", lambda *arrays: arrays[3].fill(0))
    from_the_root = getattr(tree_kernels.predict, "py_func", tree_kernels.predict)
    assert_equal(side_by_side, from_the_root(model.tree, data.columns, model.scale_at_leaves))


@pytest.mark.parametrize("version", MAIN_RELEASES)
@pytest.mark.parametrize("target", ["x", "label", "z"])
def test_a_forest_seeds_its_trees_as_if_it_printed_the_rows(version, target):
    edges = [0, 1e-3, 0.000999, 0.001001, 1e-7, 0.1 + 0.2, 10, 100.5, 999999.999999, 1e6, 1e300]
    rng = np.random.default_rng(1)
    rounded = [round(10 ** rng.uniform(-4, 7), places) for places in [*range(9)] * 20]
    labels = cycle(["a", "'b c'", "'?'", "'é😀'", "''", "?"])
    lines = [f"{float(x)!r},{next(labels)},{-float(x)!r}" for x in edges + rounded]
    lines += ["?,a,1", "{0 1.5,2 2}"]
    header = "@relation r\n@attribute x real\n@attribute label {a,'b c','?','é😀',''}\n"
    text = header + "@attribute z real\n@data\n" + "\n".join(lines)
    data, release = Examples.of(wt.read_arff(io.StringIO(text), target=target)), RELEASES[version]
    seeds = ForestSeeds(data, release)
    for row in range(len(lines)):
        rows = np.array([row], np.uint32)
        assert seeds.generator(-row, rows) == data_generator(data, -row, release, rows), lines[row]


def test_the_rough_logarithm_is_as_good_as_the_slack_assumes():
    rough = getattr(entropy._rough_xlogx, "py_func", entropy._rough_xlogx)
    edges = 1 + np.arange(129) / 128
    for x in np.concatenate([edges, edges * (1 - 1e-15), np.geomspace(1e-300, 1e300, 999)]):
        assert abs(rough(x) / x - math.log(x)) * 16 / math.log(2) < entropy.SLACK
    assert rough(0.0) == rough(-1e-17) == 0


@pytest.mark.parametrize("tree", [wt.REPTree(), wt.RandomTree(n_folds=2)], ids=repr)
def test_memory_does_not_grow_with_rows_times_labels(tree):
    labels = np.arange(4000) % 200
    X, y = pd.DataFrame({"id": pd.Categorical(labels)}), labels % 2
    tree.fit(X[::20], y[::20] + np.arange(200) % 2)  # loading the kernels takes memory too
    tracemalloc.start()
    tree.fit(X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert tree.n_leaves_ == 200
    assert peak < 4000 * 200 * 3
