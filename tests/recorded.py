"""WEKA's predictions, as scripts/record_weka.py stored them."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np


class Recording(NamedTuple):
    fold: np.ndarray
    labels: np.ndarray
    proba: np.ndarray


@cache
def recordings(version):
    """By `dataset|scheme|noise|noise_on|seed`, with the scheme's package names left out."""
    with np.load(Path(__file__).with_name("recordings") / f"weka-{version}.npz") as archive:
        return {_short(key): _recording(archive[key]) for key in archive.files if "|" in key}


def recorded(dataset, scheme, version="3.9", noise=0, noise_on="all"):
    return recordings(version)[f"{dataset}|{scheme}|{noise}|{noise_on}|1"]


def _short(key):
    for package in ("trees", "bayes", "lazy", "meta"):
        key = key.replace(f"weka.classifiers.{package}.", "")
    return key


def _recording(table):
    return Recording(table[:, 0].astype(int), table[:, 1].astype(int), table[:, 2:])
