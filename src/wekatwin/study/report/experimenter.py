"""A study's folds as WEKA's Experimenter saves its own, for its Analyse tab to read."""

import numpy as np

from wekatwin.data.dataset import Dataset
from wekatwin.data.schema import Attribute, Schema
from wekatwin.study.scores import Scores


def experiment(scores: Scores) -> Dataset:
    """The Experimenter has no key for noise, so each level of a data set is a data set to it."""
    design = scores.design
    # Its tester stops at a data set that lacks a scheme's results.
    ran = np.asarray(scores.done.any(axis=(0, 2)))
    whole = scores.done[:, ran].all(axis=1, keepdims=True)
    present = np.broadcast_to((scores.done & whole)[..., None, None], scores.counts["n_test"].shape)
    data, scheme, level, repeat, fold = np.nonzero(present)
    counts = {name: values[present] for name, values in scores.counts.items()}
    percent = scores.by_fold.reshape(present.shape)[present]

    names = [f"{each.name}-noise{noise}" for each in design.datasets for noise in design.noise]
    commands = [each.text.partition(" ") for each in design.schemes]
    keys = {
        "Key_Dataset": (names, data * len(design.noise) + level),
        "Key_Run": ([str(design.seed + r) for r in range(design.repeats)], repeat),
        "Key_Fold": ([str(f + 1) for f in range(design.folds)], fold),
        "Key_Scheme": ([name for name, _, _ in commands], scheme),
        "Key_Scheme_options": ([options for _, _, options in commands], scheme),
        "Key_Scheme_version_ID": ([design.weka_version], np.zeros_like(scheme)),
    }
    measures = {
        "Number_of_training_instances": counts["n_train"],
        "Number_of_testing_instances": counts["n_test"],
        "Number_correct": counts["n_correct"],
        "Percent_correct": percent,
    }

    attributes, columns = [], []
    for name, (texts, indices) in keys.items():
        codes = {text: code for code, text in enumerate(dict.fromkeys(texts))}
        attributes.append(Attribute(name, "nominal", tuple(codes)))
        columns.append(np.array([codes[text] for text in texts], dtype=float)[indices])
    attributes += map(Attribute, measures)
    return Dataset(
        np.column_stack([*columns, *measures.values()]),
        np.ones(len(data)),
        np.zeros(len(data), dtype=bool),
        Schema(tuple(attributes), len(attributes) - 1),
        relation="wekatwin-study",
    )
