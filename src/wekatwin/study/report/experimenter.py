"""A study's folds as WEKA's Experimenter saves its own, for its Analyse tab to read."""

import numpy as np
import pandas as pd

from wekatwin.data.dataset import Dataset
from wekatwin.study.scores import Scores

#: The Experimenter's name for each of ours, in the order of the file's columns.
_NAMES = {
    "n_train": "Number_of_training_instances",
    "n_test": "Number_of_testing_instances",
    "n_correct": "Number_correct",
    "accuracy": "Percent_correct",
    "weka_kappa": "Kappa_statistic",
    "weka_f_measure": "Weighted_avg_F_measure",
    "weka_roc_area": "Weighted_avg_area_under_ROC",
    "root_mean_squared_error": "Root_mean_squared_error",
    "training_seconds": "UserCPU_Time_training",
    "testing_seconds": "UserCPU_Time_testing",
}


def experiment(scores: Scores) -> Dataset:
    """The Experimenter has no key for noise, so each level of a data set is a data set to it.

    `scores` must compare accuracy.
    """
    design = scores.design
    # Its tester stops at a data set that lacks a scheme's results.
    ran = np.asarray(scores.done.any(axis=(0, 2)))
    whole = scores.done[:, ran].all(axis=1, keepdims=True)
    shape = scores.measures["n_test"].shape
    present = np.broadcast_to((scores.done & whole)[..., None, None], shape)
    data, scheme, level, repeat, fold = np.nonzero(present)
    ours = scores.measures | {"accuracy": scores.by_fold.reshape(shape)}

    names = [f"{each.name}-noise{noise}" for each in design.datasets for noise in design.noise]
    commands = [each.text.partition(" ") for each in design.schemes]
    keys = {
        "Key_Dataset": (names, data * len(design.noise) + level),
        "Key_Run": ([str(design.seed + r) for r in range(design.repeats)], repeat),
        "Key_Fold": ([str(f + 1) for f in range(design.folds)], fold),
        "Key_Scheme": ([name for name, _, _ in commands], scheme),
        "Key_Scheme_options": ([options for _, _, options in commands], scheme),
        "Key_Scheme_version_ID": ([each.weka_version for each in design.schemes], scheme),
    }
    measures = {theirs: ours[name][present] for name, theirs in _NAMES.items() if name in ours}
    nominal = {
        name: pd.Categorical(texts, categories=list(dict.fromkeys(texts)))[indices]
        for name, (texts, indices) in keys.items()
    }
    return Dataset.from_frame(pd.DataFrame(nominal | measures), relation="wekatwin-study")
