"""FilteredClassifier with AddNoise: WEKA's way to corrupt training rows and not test rows.

With any other filter it only stands for a model that was opened from one of WEKA's files.
"""

import re
import shlex
from dataclasses import dataclass, replace
from typing import Any, TypeGuard

from wekatwin.data.examples import Examples, Header
from wekatwin.data.sampling.bags import in_place_of_weights
from wekatwin.data.sampling.java_text import data_generator
from wekatwin.data.sampling.noise import noisy_values, with_class_noise
from wekatwin.errors import USE_REAL_WEKA, DataError, SchemeError
from wekatwin.kernels import java_random
from wekatwin.learners.base import Context, Learner, in_quotes
from wekatwin.learners.meta import filters
from wekatwin.learners.meta.ensemble import Wrapper
from wekatwin.learners.model import Model
from wekatwin.learners.trees.j48 import J48
from wekatwin.release import Release
from wekatwin.schemes.options import SEED, Given, Inert, Member, Option, Switch, Whole, option

ADD_NOISE = "weka.filters.unsupervised.attribute.AddNoise"


class _Column(Option):
    """As WEKA counts: "first", "last", or a position from 1 among all columns."""

    def checked(self, value: Any) -> str:
        column = str(value).lower()
        if column not in ("first", "last") and not (column.isdecimal() and int(column) > 0):
            raise ValueError('"first", "last" or a position counted from 1')
        return column


class _Filter(Option):
    def checked(self, value: Any) -> str:
        if not (isinstance(value, str) and re.fullmatch(r"[\w.,+\- ]+", value)):
            raise ValueError("None, or the command line of a filter")
        return value


class _Percent(Whole):
    def read(self, given: Given) -> int:
        return int(float(given[0][1]))  # AddNoise cuts a fraction off


@dataclass(frozen=True)
class FilteredClassifier(Wrapper):
    """The flags that start with "AddNoise" stand within the value of -F."""

    weka_class = "weka.classifiers.meta.FilteredClassifier"
    models = (
        filters.DiscretizeModel,
        filters.NormalizeModel,
        filters.RemoveModel,
        filters.ReplaceMissingValuesModel,
    )
    inert = (
        Inert("-doNotCheckForModifiedClassAttribute"),
        Inert("AddNoise -output-debug-info"),
        Inert("AddNoise -do-not-check-capabilities"),
    )

    noise_column: str = option(_Column("AddNoise -C", "last"))
    noise: int = option(_Percent("AddNoise -P", 10, low=0, high=100, examples=(0, 30, 100)))
    noise_seed: int = option(replace(SEED, flag="AddNoise -S"))
    use_missing: bool = option(Switch("AddNoise -M"))
    #: The command line of a filter that takes AddNoise's place.
    filter: str | None = option(_Filter(None, None))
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
        if not f".{ADD_NOISE}".endswith(f".{name}"):
            raise SchemeError(
                f"FilteredClassifier: the filter {name} is not implemented; AddNoise is. "
                + USE_REAL_WEKA
            )
        spread = [f"AddNoise {word}" if re.match("-[A-Za-z]", word) else word for word in own]
        return [*words[:at], *spread, *words[at + 2 :]]

    def words(self, release: Release, short: bool) -> list[str]:
        noise = ["AddNoise" if short else ADD_NOISE]
        noise += ["-C", self.noise_column, "-P", str(self.noise), "-S", str(self.noise_seed)]
        noise += ["-M"] * self.use_missing
        inner = noise if self.filter is None else [self.filter]
        bare = FilteredClassifier(random_state=self.random_state, estimator=self.estimator)
        name, *others = Wrapper.words(bare, release, short)
        return [name, "-F", in_quotes(inner), *others]

    def shows(self, name: str, release: Release) -> bool:
        return name == "random_state" and super().shows(name, release)

    def takes_seed(self, release: Release) -> bool:
        return release.seeded_wrappers

    def takes_weights(self, release: Release) -> bool:
        return release.seeded_wrappers

    def could_build(self, model: Model) -> bool:
        return self.estimator.could_build(model.member if self._is_own(model) else model)

    def inside(self, model: Model, header: Header) -> tuple[Model, Header]:
        """Return the member's model, and the columns that it sees."""
        if self._is_own(model):
            return model.member, model.member_header(header)
        return model, header

    def _is_own(self, model: Model) -> TypeGuard[filters.FilterModel]:
        """A filter that changes only training rows leaves nothing but its member's model."""
        name = (self.filter or "").split(" ")[0]
        return isinstance(model, filters.FilterModel) and name.endswith(f".{model.kind}")

    def check(self, header: Header | None, release: Release) -> None:
        """A numeric class will do, unless it is to get the noise."""
        if header is None or self.filter is not None:  # behind that filter lie other columns
            super().check(None, release)
        elif self._position(header) == header.target:
            super().check(header, release)
        else:
            super().check(None, release)
            self.estimator.check(header, release)

    def _position(self, header: Header) -> int:
        ends = {"first": 1, "last": len(header.predictors) + 1}
        return int(ends.get(self.noise_column, self.noise_column)) - 1

    def build(self, data: Examples, context: Context) -> Model:
        if self.filter is not None:
            raise SchemeError(
                f"FilteredClassifier cannot be fitted with the filter {self.filter!r}: wekatwin "
                "applies that filter in a model that WEKA has trained, but trains only AddNoise. "
                f"{USE_REAL_WEKA}"
            )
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
        position = self._position(header)
        if position >= width:
            raise DataError(f"AddNoise -C {self.noise_column}: the data has {width} columns.")
        if position == header.target:
            return with_class_noise(data, self.noise, seed, self.use_missing)
        column, columns = position - (position > header.target), data.columns.copy()
        columns[column] = noisy_values(
            columns[column], header.predictors[column], self.noise, seed, self.use_missing
        )
        return data._replace(columns=columns)
