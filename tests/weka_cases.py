"""Hypothesis strategies for what a WEKA user may bring: an ARFF file, a scheme and a protocol.

Hypothesis chooses the shape of the data, and a seeded generator fills in the cells: tables drawn
cell by cell hold too little signal to grow a tree on.
"""

import io
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from hypothesis import strategies as st

from wekatwin.data.arff.read import read_arff
from wekatwin.errors import SchemeError
from wekatwin.filters.base import Filter
from wekatwin.filters.rows.add_noise import AddNoise
from wekatwin.filters.selection.base import AttributeEvaluator, Evaluator, Search
from wekatwin.learners.command_line import parse
from wekatwin.learners.registry import LEARNERS
from wekatwin.release import RELEASES
from wekatwin.schemes.nested import Member, Members
from wekatwin.schemes.registry import every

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
#: Where a filter of WEKA's throws and we answer. docs/filters.md lists them.
FILTER_THROWS = "|".join(
    [
        r"AddNoise: Some instance weights are not equal to 1",
        r"AddNoise .*-P 0 .*(Chosen attribute is numeric|less than two)",
        r"3\.6\.14 .*NominalToBinary -N -A.*ArrayIndexOutOfBounds",
        r"RemoveType -V.*(Attribute names are not unique|ArrayIndexOutOfBounds)",
        r"RemoveMisclassified .*provided: 0",
        r"Discretize .*-F .*ArrayIndexOutOfBounds",
        r"CorrelationAttributeEval: Cannot handle numeric class",
        r"AttributeSelect.*(duplicate labels|Duplicate bin range)",
    ]
)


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
def tables(draw, weighted=True, regression=False, counts=False):
    """Return an ARFF text, its number of rows, the class's position, and the nominal positions.

    With `counts`, every column has numbers, and none is missing or negative.
    """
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
    if counts:
        columns = [("whole", abs(np.nan_to_num(values))) for _, values in columns]
    target = draw(usually(len(columns), st.integers(0, len(columns))))
    unlabelled = rng.random(n_rows) < draw(usually(0.0, st.just(0.15)))
    if regression:
        classes = draw(st.sampled_from(sorted(NUMBERS.keys() - {"date", "tiny", "close"})))
        y = NUMBERS[classes](rng, y.astype(float))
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


def _can_hold(kind, depth):
    """Wrappers lie at most two deep, and are less likely inside another."""
    holds = any(isinstance(declared, Member | Members) for declared in kind.options().values())
    return [(1, 2), (3, 1), (1, 0)][depth][holds]


@st.composite
def selecting(draw, scheme, version, regression):
    """Give the scheme an evaluator and a search that suit each other, if it has those options."""
    if "evaluator" not in scheme.options():
        return scheme
    release, kind = RELEASES[version], "numeric" if regression else "nominal"
    able = [each() for each in every(Evaluator) if release.is_at_least(each.since or "3.6")]
    evaluator = draw(st.sampled_from([each for each in able if each.takes_class(kind)]))
    ranks = isinstance(evaluator, AttributeEvaluator)
    search = draw(st.sampled_from([k() for k in every(Search) if k.ranks_attributes == ranks]))
    parts = {"evaluator": evaluator, "search": search}
    for role, part in parts.items():
        for name, declared in part.options().items():
            if name != "cache_size" and draw(usually(False, st.just(True))):  # WEKA prints no -S
                value = draw(st.sampled_from(declared.examples))
                parts[role] = replace(parts[role], **{name: value})
    return replace(scheme, **parts)


@st.composite
def filters(draw, version, nominal, regression=False, is_inner=False):
    """Return a filter of the registry, in which half the options take one of their examples."""
    kinds = [kind for kind in every(Filter) if RELEASES[version].is_at_least(kind.since or "3.6")]
    kinds = [kind for kind in kinds if not (regression and kind.needs_labels)]
    kind = draw(st.sampled_from([kind for kind in kinds if nominal or kind is not AddNoise]))
    scheme = AddNoise(column=draw(st.sampled_from(nominal)) + 1) if kind is AddNoise else kind()
    for name, declared in kind.options().items():
        if isinstance(declared, Members) and not is_inner:
            value = draw(st.lists(filters(version, [], regression, True), min_size=1, max_size=3))
        elif declared.examples and declared.exists_in(RELEASES[version]) and draw(st.booleans()):
            value = draw(st.sampled_from(declared.examples))
        else:
            continue
        with suppress(SchemeError):  # it does not go with another option
            scheme = replace(scheme, **{name: value})
    return draw(selecting(scheme, version, regression))


@st.composite
def learners(draw, version, nominal, depth=0, names=None, regression=False):
    """Return a learner of the registry. Each option usually keeps its default, and otherwise takes
    one of its declared examples. `nominal` lists the columns that AddNoise may take."""
    able = [kind for kind in LEARNERS if (kind.regresses if regression else kind.classifies)]
    kinds = [kind for kind in able for _ in range(_can_hold(kind, depth))]
    kind = draw(st.sampled_from([k for k in kinds if names is None or k.__name__ in names]))
    learner, member = kind(), learners(version, nominal, depth + 1, regression=regression)
    for name, declared in kind.options().items():
        if isinstance(declared, Member):
            value = draw(member)
        elif isinstance(declared, Members):
            value = draw(st.lists(member, min_size=1, max_size=3))
        elif name == "filter":
            value = draw(filters(version, nominal if depth == 0 else [], regression))
        elif declared.examples and (name == "n_estimators" or draw(usually(False, st.just(True)))):
            value = draw(st.sampled_from(declared.examples))
        else:
            continue
        with suppress(SchemeError):  # it does not go with another option, or with this release
            changed = replace(learner, **{name: value})
            if changed.runs_in_weka(RELEASES[version]):
                learner = parse(changed.to_weka(RELEASES[version]))
    return draw(selecting(learner, version, regression))


def with_costs(learner, arff, target):
    """Give each CostSensitiveClassifier within `learner` a matrix that fits the table's classes."""
    changes = {}
    for name, value in vars(learner).items():
        if name == "cost_matrix":
            labels = read_arff(io.StringIO(arff), target=target).schema.class_attribute.labels
            actual, predicted = np.indices((len(labels), len(labels)))
            changes[name] = (actual != predicted) * (1 + (3 * actual + predicted) % 4 * 1.5)
        elif name == "estimator":
            changes[name] = with_costs(value, arff, target)
        elif name == "estimators":
            changes[name] = [with_costs(each, arff, target) for each in value]
    return replace(learner, **changes)


def schemes(version, nominal, names=None, regression=False):
    """Return the words of a command line, which leaves the defaults to whoever reads it."""
    return learners(version, nominal, names=names, regression=regression).map(
        lambda learner: learner.label.split(" ")
    )


@st.composite
def cases(draw, version):
    regression = draw(st.sampled_from([False, False, False, True]))
    arff, n_rows, target, nominal = draw(tables(regression=regression))
    protocol = {
        "folds": draw(st.integers(2, min(4, n_rows))),
        "seed": draw(st.integers(-5, 100)),
        "noise": 0 if regression else draw(usually(0, st.sampled_from([10, 25, 50]))),
        "noise_on": draw(st.sampled_from(["all", "train"])),
        "weka_version": version,
    }
    learner = draw(learners(version, nominal, regression=regression))
    return Case(arff, target, with_costs(learner, arff, target).label, protocol)
