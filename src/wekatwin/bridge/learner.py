"""A classifier of real WEKA as a Learner, so that ensembles seed and weight it as WEKA's do."""

from __future__ import annotations

import hashlib
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import NDArray

from wekatwin.arrays import Floats, Ints
from wekatwin.data.columns import positions_of
from wekatwin.data.examples import Examples, Header
from wekatwin.errors import DataError, ModelFileError, SchemeError
from wekatwin.learners.base import Learner
from wekatwin.learners.model import Model
from wekatwin.learners.schemes import command_line_of
from wekatwin.release import Release, release_named
from wekatwin.schemes.options import Spelling
from wekatwin.schemes.scheme import Context

if TYPE_CHECKING:
    from wekatwin.bridge.engine import Traits, WekaEngine


@dataclass(frozen=True, eq=False)
class RealWekaModel(Model):
    #: An unfitted WekaEstimator, which knows the WEKA that trained it.
    classifier: Any
    #: The bytes of WEKA's model file.
    saved: NDArray[np.uint8]

    def _ask(self, action: str, data: Examples | None = None, **others: Any) -> Any:
        learner, rows = RealWeka(self.classifier), data and data.unlabelled().to_dataset()
        saved = self.saved.tobytes()
        return learner.engine().ask_model(action, learner.command, saved, rows, **others)

    @cached_property
    def _key(self) -> str:
        return hashlib.sha256(self.saved.data).hexdigest()

    def _answers(self, method: str, data: Examples, in_sequence: bool) -> Floats:
        if in_sequence:
            return self._ask("predict_in_sequence", data, method=method)
        learner = RealWeka(self.classifier)
        return learner.engine().predict(learner.command, self._key, self.saved.data, data, method)

    def predict(self, data: Examples, in_sequence: bool) -> Floats:
        outputs = self._answers("distributionForInstance", data, in_sequence)
        return outputs.reshape(-1, data.header.n_outputs)

    def labels(self, data: Examples, in_sequence: bool) -> Ints:
        labels = self._answers("classifyInstance", data, in_sequence)
        return np.nan_to_num(labels, nan=-1).astype(np.int64)

    def after_predicting(self, data: Examples) -> Model:
        return replace(self, saved=np.frombuffer(self._ask("after_predicting", data), np.uint8))

    def text(self, header: Header) -> str:
        return self._ask("text")

    def check(self, header: Header) -> None:
        raise ValueError("a model file cannot hold a model of real WEKA")


@dataclass(frozen=True)
class RealWeka(Learner):
    models = (RealWekaModel,)
    regresses = True
    reads_text = True
    #: An unfitted WekaEstimator. Only its parameters are read.
    classifier: Any
    #: What an ensemble gave it, in place of the command line's.
    seed: int | None = None

    def __post_init__(self) -> None:
        if command_line_of(scheme := getattr(self.classifier, "scheme", None)) is None:
            raise SchemeError(f"scheme must be a WEKA command line, not {scheme!r}.")

    @property
    def command(self) -> str:
        return str(command_line_of(self.classifier.scheme))

    def engine(self, release: Release | None = None) -> WekaEngine:
        from wekatwin.bridge.engine import shared_engine  # which is slow to import

        release = release or release_named(self.classifier.weka_version)
        return shared_engine(release, self.classifier.jars, self.classifier.timeout)

    def traits(self, release: Release | None = None) -> Traits:
        return self.engine(release).traits(self.command)

    def under(self, weka_version: str) -> Self:
        """Return the learner with its own copy of the parameters, set to this release."""
        parameters = self.classifier.get_params() | {"weka_version": weka_version}
        return replace(self, classifier=type(self.classifier)(**parameters))

    def with_strings(self, header: Header) -> Header:
        """Return `header` with the `text_columns` as string columns."""
        predictors = list(header.predictors)
        names = [attribute.name for attribute in predictors]
        for position in positions_of(self.classifier.text_columns, names):
            column = predictors[position]
            if column.kind not in ("nominal", "string"):
                raise DataError(f"text_columns names {column.name!r}, which is {column.kind}.")
            predictors[position] = replace(column, kind="string")
        return header._replace(predictors=tuple(predictors))

    @property
    def name(self) -> str:
        return type(self.classifier).__name__

    def takes_class(self, kind: str) -> bool:
        return self.traits().regresses if kind == "numeric" else self.traits().classifies

    def check(self, header: Header | None, release: Release) -> None:
        if header and self.with_strings(header).predictors != header.predictors:
            raise SchemeError(
                "A WekaEstimator with text_columns cannot be part of one of our ensembles or "
                "studies, which take no string columns. Name the ensemble in its scheme instead."
            )

    def check_savable(self) -> None:
        raise ModelFileError(
            "A wekatwin model file holds no code, so it cannot hold a WekaEstimator. Its own "
            "save_weka_model(path) writes a file for WEKA; pickle or joblib saves it for Python, "
            "alone or within an ensemble."
        )

    def takes_seed(self, release: Release) -> bool:
        return self.traits(release).takes_seed

    def takes_weights(self, release: Release) -> bool:
        return self.traits(release).takes_weights

    def reseeded(self, seed: int) -> Self:
        return replace(self, seed=int(seed))

    def words(self, spelling: Spelling) -> list[str]:
        if spelling.style == "short":
            return self.command.split(maxsplit=1)
        return self.traits(spelling.release).command.split(maxsplit=1)

    def build(self, data: Examples, context: Context) -> Model:
        own = self.under(context.release.name)
        saved = own.engine().train(own.command, self.seed, data.to_dataset())
        return RealWekaModel(own.classifier, np.frombuffer(saved, np.uint8))
