"""A study's folds as WEKA's Experimenter saves its own, for its Analyse tab to read."""

import numpy as np
import pandas as pd

from wekatwin.data.dataset import Dataset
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
    nominal = {
        name: pd.Categorical(texts, categories=list(dict.fromkeys(texts)))[indices]
        for name, (texts, indices) in keys.items()
    }
    return Dataset.from_frame(pd.DataFrame(nominal | measures), relation="wekatwin-study")
