"""Hypothesis strategies for what a WEKA user may bring: an ARFF file, a scheme and a protocol.

Hypothesis chooses the shape of the data, and a seeded generator fills in the cells: tables drawn
cell by cell hold too little signal to grow a tree on.
"""

from typing import NamedTuple

import numpy as np
from hypothesis import strategies as st

from wekatwin.release import RELEASES

LABELS = ["a", "b", "c", "no", "1", "2.0", "two words", "it's", "50%", "x,y", "é", "?", "{", "😀"]
NUMBERS = {
    "normal": lambda rng, signal: rng.normal(signal),
    "rounded": lambda rng, signal: rng.normal(signal).round(1),
    "whole": lambda rng, signal: rng.poisson(signal + 0.5).astype(float),
    "huge": lambda rng, signal: rng.normal(signal) * 1e9,
    "tiny": lambda rng, signal: rng.normal(signal) * 1e-6,
    "close": lambda rng, signal: 1 + rng.normal(signal).round(1) * 1e-5,
    "mostly zero": lambda rng, signal: (
        rng.normal(signal).round(2) * (rng.random(len(signal)) < 0.3)
    ),
    "date": lambda rng, signal: rng.normal(signal * 100, 100).round() * 86400 + 1e9,
    "constant": lambda rng, signal: np.full(len(signal), 2.5),
}
WEIGHTS = {
    "none": lambda rng, n: np.ones(n),
    "whole": lambda rng, n: rng.integers(1, 4, n).astype(float),
    "fractions": lambda rng, n: rng.uniform(0.1, 3, n).round(2),
    "some zero": lambda rng, n: rng.choice([0.0, 0.5, 1.0, 2.0], n),
    "equal": lambda rng, n: np.full(n, 0.5),
}


class Case(NamedTuple):
    arff: str
    target: int
    scheme: str
    protocol: dict


def usually(common, other):
    return st.sampled_from([False, False, True]).flatmap(
        lambda rare: other if rare else st.just(common)
    )


def _quoted(label):
    return "'" + label.replace("'", "\\'") + "'"


def _declaration(kind):
    if isinstance(kind, list):
        return "{" + ",".join(map(_quoted, kind)) + "}"
    return "date" if kind == "date" else "numeric"


def _cell(kind, value):
    if np.isnan(value):
        return "?"
    if isinstance(kind, list):
        return _quoted(kind[int(value)])
    return str(np.datetime64(int(value), "s") if kind == "date" else value)


@st.composite
def tables(draw, weighted=True):
    """Return an ARFF text, its number of rows, the class's position, and the nominal positions."""
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    n_rows = int(rng.integers(*draw(st.sampled_from([(30, 90), (12, 30), (90, 250), (3, 12)]))))
    label_lists = st.lists(st.sampled_from(LABELS), min_size=1, max_size=7, unique=True)
    classes = draw(label_lists.filter(lambda labels: len(labels) > 1))
    y = rng.integers(0, draw(usually(len(classes), st.integers(1, len(classes)))), n_rows)
    columns = []
    for kind in draw(
        st.lists(st.sampled_from(list(NUMBERS)) | label_lists, min_size=1, max_size=9)
    ):
        signal = rng.permutation(len(classes))[y] * rng.choice([0.0, 0.7, 1.5])
        if isinstance(kind, str):
            values = NUMBERS[kind](rng, signal)
        else:
            values = rng.normal(signal, 0.8).round() % rng.integers(1, len(kind) + 1)
        missing = draw(usually(0.0, st.sampled_from([0.05, 0.3, 0.3, 1.0])))
        columns.append((kind, np.where(rng.random(n_rows) < missing, np.nan, values)))
    target = draw(usually(len(columns), st.integers(0, len(columns))))
    unlabelled = rng.random(n_rows) < draw(usually(0.0, st.just(0.15)))
    columns.insert(target, (classes, np.where(unlabelled, np.nan, y)))
    weights = WEIGHTS[draw(usually("none", st.sampled_from(list(WEIGHTS))))](rng, n_rows)
    weights = weights if weighted else np.ones(n_rows)
    sparse = rng.random(n_rows) < draw(usually(0.0, st.sampled_from([1.0, 0.5, 0.0])))

    declared = [f"@attribute c{at} {_declaration(kind)}" for at, (kind, _) in enumerate(columns)]
    lines = ["@relation made", *declared, "@data"]
    for row in range(n_rows):
        cells = [_cell(kind, values[row]) for kind, values in columns]
        stored = [f"{at} {cell}" for at, cell in enumerate(cells) if columns[at][1][row] != 0]
        line = "{" + ",".join(stored) + "}" if sparse[row] else ",".join(cells)
        lines.append(line + (f",{{{weights[row]}}}" if weights[row] != 1 else ""))
    nominal = [at for at, (kind, _) in enumerate(columns) if isinstance(kind, list) and kind[1:]]
    return "\n".join(lines) + "\n", n_rows, target, nominal


def _options(draw, **choices):
    """Each option is usually left out. One without values is a switch."""
    words = []
    for flag, values in choices.items():
        if draw(usually(False, st.just(True))):
            words += [f"-{flag}", *([str(draw(st.sampled_from(values)))] if values else [])]
    return words


@st.composite
def schemes(draw, version, nominal, depth=0, names=None):
    """Return a class name and its options. `nominal` lists the columns that AddNoise may take."""
    single = ["J48", "NaiveBayes", "IBk", "REPTree"]
    wrappers = ["RandomSubSpace", "RotationForest"] * 2 + ["FilteredClassifier"]
    name = draw(st.sampled_from(names or [wrappers + single, single * 3 + wrappers, single][depth]))
    seeds, release = [2, 0, -7, 2**31 - 1], RELEASES[version]
    if name == "J48":
        words = _options(draw, U=None) or _options(draw, C=[0.05, 0.5, 0.001], S=None)
        words += _options(draw, M=[1, 5, 0], A=None, B=None)
        if release.is_at_least("3.8.0"):
            words += _options(draw, J=None, O=None, doNotMakeSplitPointActualValue=None)
    elif name == "IBk":
        words = _options(draw, K=[3, 2, 7, 300]) + (
            _options(draw, I=None) or _options(draw, F=None)
        )
    elif name == "REPTree":
        words = _options(draw, M=[1, 4, 0], N=[2, 5], S=seeds, L=[1, 3, 0], P=None)
    elif name == "NaiveBayes":
        words = []
    else:
        words = ["-I", str(draw(st.integers(1, 3)))]
        if name == "RandomSubSpace":
            words += _options(draw, P=[0.3, 0.8, 1, 2, 50, 0.01], S=seeds)
        elif name == "RotationForest":
            words += _options(draw, G=[1, 2, 5], H=[1, 2, 4], N=None, P=[0, 25, 90], S=seeds)
        else:
            column = draw(st.sampled_from(nominal)) + 1 if depth == 0 else "last"
            noise = _options(draw, P=[0, 30, 100], S=seeds, M=None)
            words = ["-F", f'"AddNoise -C {column} {" ".join(noise)}"']
            words += _options(draw, S=seeds) if release.seeded_wrappers else []
        member, *own = draw(schemes(version, nominal, depth + 1))
        words += ["-W", member, *(["--", *own] if own else [])]
    return [name, *words]


@st.composite
def cases(draw, version):
    arff, n_rows, target, nominal = draw(tables())
    protocol = {
        "folds": draw(st.integers(2, min(4, n_rows))),
        "seed": draw(st.integers(-5, 100)),
        "noise": draw(usually(0, st.sampled_from([10, 25, 50]))),
        "noise_on": draw(st.sampled_from(["all", "train"])),
        "weka_version": version,
    }
    return Case(arff, target, " ".join(draw(schemes(version, nominal))), protocol)
