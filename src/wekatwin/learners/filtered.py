"""FilteredClassifier with AddNoise: WEKA's way to corrupt training rows and not test rows."""

import shlex
from dataclasses import dataclass, field

import numpy as np

from wekatwin.data.examples import Examples, Header
from wekatwin.data.sampling.java_text import data_generator
from wekatwin.data.sampling.noise import noisy_values, with_class_noise
from wekatwin.errors import DataError, SchemeError
from wekatwin.kernels import java_random, sampling
from wekatwin.learners.base import Context, Learner, Model
from wekatwin.learners.command_line import read_options
from wekatwin.learners.ensemble import Wrapper
from wekatwin.learners.j48 import J48
from wekatwin.learners.options import SEED, Checker, Inert, Switch, Value
from wekatwin.release import Release

_ADD_NOISE = "weka.filters.unsupervised.attribute.AddNoise"
_FILTER_OPTIONS = (
    Value("-C", "noise_column", str),
    Value("-P", "noise", lambda text: int(float(text))),
    Value("-S", "noise_seed", int),
    Switch("-M", "use_missing", True),
    Inert("-output-debug-info"),
    Inert("-do-not-check-capabilities"),
)


def _read_filter(text: str) -> dict[str, object]:
    name, *words = shlex.split(text)
    if not f".{_ADD_NOISE}".endswith(f".{name}"):
        raise SchemeError(
            f"FilteredClassifier: the filter {name} is not implemented; AddNoise is. "
            "The WEKA engine runs any filter."
        )
    return read_options("AddNoise", words, _FILTER_OPTIONS)


@dataclass(frozen=True)
class FilteredClassifier(Wrapper):
    weka_class = "weka.classifiers.meta.FilteredClassifier"
    weka_options = (
        Value("-F", "filter", _read_filter),
        SEED,
        Inert("-doNotCheckForModifiedClassAttribute"),
    )

    estimator: Learner = field(default_factory=J48)
    noise: int = 10
    #: As WEKA counts: "first", "last", or a position from 1 among all columns.
    noise_column: str = "last"
    noise_seed: int = 1
    use_missing: bool = False
    random_state: int = 1

    def __post_init__(self) -> None:
        check = Checker(self)
        check.whole("noise", 0, 100)
        check.whole("noise_seed")
        check.whole("random_state")
        check.switches("use_missing")
        column = str(self.noise_column).lower()
        if column not in ("first", "last") and not (column.isdecimal() and int(column) > 0):
            check.refuse("noise_column", '"first", "last" or a position counted from 1')
        object.__setattr__(self, "noise_column", column)

    def takes_seed(self, release: Release) -> bool:
        return release.seeded_wrappers

    def check(self, header: Header | None, release: Release) -> None:
        if self.random_state != 1 and not release.seeded_wrappers:
            raise SchemeError(f"FilteredClassifier has no option -S in WEKA {release.name}.")
        super().check(header, release)

    def option_words(self, release: Release, short: bool) -> list[str]:
        words = ["AddNoise" if short else _ADD_NOISE]
        words += ["-C", self.noise_column, "-P", str(self.noise), "-S", str(self.noise_seed)]
        words += ["-M"] * self.use_missing
        return ["-F", f'"{" ".join(words)}"', *super().option_words(release, short)]

    def writes(self, option: Value, release: Release) -> bool:
        return option is SEED and release.seeded_wrappers

    def build(self, data: Examples, context: Context) -> Model:
        release, learner, seed = context.release, self.estimator, self.noise_seed
        if not release.wrappers_keep_unlabelled:
            data = data.labelled()
        if release.seeded_wrappers:  # the wrapper's seed overrides both inner ones
            state = data_generator(data, self.random_state, release)
            if (data.weights != data.weights[0]).any():  # AddNoise takes no weights
                drawn = data.take(sampling.resample(state, data.weights))
                data = drawn._replace(weights=np.ones(len(data.y)))
            seed = java_random.int32(state)
            if learner.takes_seed(release):
                learner = learner.reseeded(java_random.int32(state))
        return learner.build(self._corrupt(data, seed), context)

    def _corrupt(self, data: Examples, seed: int) -> Examples:
        header, width = data.header, len(data.columns) + 1
        position = int({"first": 1, "last": width}.get(self.noise_column, self.noise_column)) - 1
        if position >= width:
            raise DataError(f"AddNoise -C {self.noise_column}: the data has {width} columns.")
        if position == header.target:
            return with_class_noise(data, self.noise, seed, self.use_missing)
        column, columns = position - (position > header.target), data.columns.copy()
        columns[column] = noisy_values(
            columns[column], header.predictors[column], self.noise, seed, self.use_missing
        )
        return data._replace(columns=columns)
