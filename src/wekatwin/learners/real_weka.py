"""A WekaEstimator as a Learner, so that ensembles seed and weight it as WEKA's do.

The bridge lies above this layer. It is reached through the estimator's `_engine`.
"""

from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from wekatwin.arrays import Floats, Ints
from wekatwin.data.examples import Examples, Header
from wekatwin.errors import ModelFileError, SchemeError
from wekatwin.learners.base import Context, Learner
from wekatwin.learners.model import Model
from wekatwin.release import Release
from wekatwin.schemes.options import Spelling


@dataclass(frozen=True, eq=False)
class RealWekaModel(Model):
    #: An unfitted WekaEstimator, which knows the WEKA that trained it.
    classifier: Any
    #: The bytes of WEKA's model file.
    saved: NDArray[np.uint8]

    def _ask(self, action: str, data: Examples | None = None, **others: Any) -> Any:
        engine, rows = self.classifier._engine(), data and data.unlabelled().to_dataset()
        return engine.ask_model(
            action, self.classifier._command(), self.saved.tobytes(), rows, **others
        )

    def predict(self, data: Examples, in_sequence: bool) -> Floats:
        outputs = self._ask("predict", data, in_sequence=in_sequence)
        return outputs.reshape(-1, data.header.n_outputs)

    def labels(self, data: Examples, in_sequence: bool) -> Ints:
        labels = self._ask("classify", data, in_sequence=in_sequence)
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
    #: An unfitted WekaEstimator.
    classifier: Any
    #: What an ensemble gave it, in place of the command line's.
    seed: int | None = None

    def __post_init__(self) -> None:
        if not hasattr(self.classifier, "_engine"):  # so no model file can make one
            raise SchemeError(f"{self.classifier!r} is no WekaEstimator.")

    @property
    def name(self) -> str:
        return type(self.classifier).__name__

    def takes_class(self, kind: str) -> bool:
        return self.classifier._takes_class(kind)

    def check(self, header: Header | None, release: Release) -> None:
        if header and self.classifier._with_strings(header).predictors != header.predictors:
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
        return self.classifier._traits(release).takes_seed

    def takes_weights(self, release: Release) -> bool:
        return self.classifier._traits(release).takes_weights

    def reseeded(self, seed: int) -> Self:
        return replace(self, seed=int(seed))

    def words(self, spelling: Spelling) -> list[str]:
        if spelling.style == "short":
            return self.classifier._command().split(maxsplit=1)
        return self.classifier._traits(spelling.release).command.split(maxsplit=1)

    def build(self, data: Examples, context: Context) -> Model:
        own = self.classifier._unfitted(weka_version=context.release.name)
        saved = own._engine().train(own._command(), self.seed, data.to_dataset())
        return RealWekaModel(own, np.frombuffer(saved, np.uint8))
