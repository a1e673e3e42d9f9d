"""FilteredClassifier with AddNoise: WEKA's way to corrupt training rows and not test rows."""

import re
import shlex
from dataclasses import dataclass, replace
from typing import Any

from wekatwin.data.examples import Examples
from wekatwin.data.sampling.bags import in_place_of_weights
from wekatwin.data.sampling.java_text import data_generator
from wekatwin.data.sampling.noise import noisy_values, with_class_noise
from wekatwin.errors import USE_REAL_WEKA, DataError, SchemeError
from wekatwin.kernels import java_random
from wekatwin.learners.base import Context, Learner, in_quotes
from wekatwin.learners.meta.ensemble import Wrapper
from wekatwin.learners.model import Model
from wekatwin.learners.options import SEED, Given, Inert, Member, Option, Switch, Whole, option
from wekatwin.learners.trees.j48 import J48
from wekatwin.release import Release

_ADD_NOISE = "weka.filters.unsupervised.attribute.AddNoise"


class _Column(Option):
    """As WEKA counts: "first", "last", or a position from 1 among all columns."""

    def checked(self, value: Any) -> str:
        column = str(value).lower()
        if column not in ("first", "last") and not (column.isdecimal() and int(column) > 0):
            raise ValueError('"first", "last" or a position counted from 1')
        return column


class _Percent(Whole):
    def read(self, given: Given) -> int:
        return int(float(given[0][1]))  # AddNoise cuts a fraction off


@dataclass(frozen=True)
class FilteredClassifier(Wrapper):
    """The flags that start with "AddNoise" stand within the value of -F."""

    weka_class = "weka.classifiers.meta.FilteredClassifier"
    inert = (
        Inert("-doNotCheckForModifiedClassAttribute"),
        Inert("AddNoise -output-debug-info"),
        Inert("AddNoise -do-not-check-capabilities"),
    )

    noise_column: str = option(_Column("AddNoise -C", "last"))
    noise: int = option(_Percent("AddNoise -P", 10, low=0, high=100, examples=(0, 30, 100)))
    noise_seed: int = option(replace(SEED, flag="AddNoise -S"))
    use_missing: bool = option(Switch("AddNoise -M"))
    random_state: int = option(replace(SEED, since="3.8.2"))
    estimator: Learner = option(Member("-W", J48()))

    @classmethod
    def flat_words(cls, words: list[str]) -> list[str]:
        if "-F" not in words[:-1]:
            raise SchemeError(
                'FilteredClassifier needs -F "AddNoise ...": its default filter is not '
                f"implemented. {USE_REAL_WEKA}"
            )
        at = words.index("-F")
        try:
            name, *own = shlex.split(words[at + 1])
        except ValueError:
            raise SchemeError(f"FilteredClassifier: cannot read -F {words[at + 1]!r}.") from None
        if not f".{_ADD_NOISE}".endswith(f".{name}"):
            raise SchemeError(
                f"FilteredClassifier: the filter {name} is not implemented; AddNoise is. "
                + USE_REAL_WEKA
            )
        spread = [f"AddNoise {word}" if re.match("-[A-Za-z]", word) else word for word in own]
        return [*words[:at], *spread, *words[at + 2 :]]

    def words(self, release: Release, short: bool) -> list[str]:
        noise = ["AddNoise" if short else _ADD_NOISE]
        noise += ["-C", self.noise_column, "-P", str(self.noise), "-S", str(self.noise_seed)]
        noise += ["-M"] * self.use_missing
        bare = FilteredClassifier(random_state=self.random_state, estimator=self.estimator)
        name, *others = Wrapper.words(bare, release, short)
        return [name, "-F", in_quotes(noise), *others]

    def shows(self, name: str, release: Release) -> bool:
        return name == "random_state" and super().shows(name, release)

    def takes_seed(self, release: Release) -> bool:
        return release.seeded_wrappers

    def takes_weights(self, release: Release) -> bool:
        return release.seeded_wrappers

    def could_build(self, model: Model) -> bool:
        return self.estimator.could_build(model)  # it leaves only its member's model

    def build(self, data: Examples, context: Context) -> Model:
        release, learner, seed = context.release, self.estimator, self.noise_seed
        if not release.wrappers_keep_unlabelled:
            data = data.labelled()
        if release.seeded_wrappers:  # the wrapper's seed overrides both inner ones
            state = data_generator(data, self.random_state, release)
            data = in_place_of_weights(data, state)  # AddNoise takes no weights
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
