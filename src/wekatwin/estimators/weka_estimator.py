"""`WekaEstimator`: any classifier of real WEKA, as a scikit-learn estimator."""

import gzip
import re
import zlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass, replace
from pathlib import Path
from typing import Any, Self, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import RegressorTags, Tags
from sklearn.utils.metaestimators import available_if

from wekatwin.arrays import Floats
from wekatwin.bridge.learner import RealWeka, RealWekaModel
from wekatwin.bridge.tables import as_arrays, from_arrays
from wekatwin.data.columns import Column
from wekatwin.data.dataset import Dataset
from wekatwin.data.examples import Examples, Header, check_class, check_weights
from wekatwin.data.frames import as_pandas
from wekatwin.data.schema import TEXT_KINDS, Schema
from wekatwin.data.signatures import GZIP, JAVA_OBJECT
from wekatwin.data.sources import DataLike, as_dataset, training_data
from wekatwin.errors import DataError, ModelFileError, WekatwinError
from wekatwin.estimators import inputs
from wekatwin.estimators.base import Twin, WekaClassifier
from wekatwin.files import PathLike, replacing
from wekatwin.learners.base import Learner
from wekatwin.learners.trained import Trained
from wekatwin.release import release_named

#: Of the pickled state. Every format must open in every later release.
FORMAT = 1
_READS_TEXT = re.compile(r"StringToWordVector|NaiveBayesMultinomialText|SGDText")


@dataclass(repr=False, eq=False)
class WekaEstimator(ClassifierMixin, Twin):
    """Any classifier of real WEKA, for a nominal or a numeric class. This needs Java.

    The trained model is held here, and not in Java, so it pickles and outlives WEKA's process.

    Parameters
    ----------
    scheme : str
        WEKA's command line, such as "SMO -C 2". Package names may be left out.
    regression : bool, optional
        Whether the class is numeric. By default a Dataset or file says so, or else the scheme, if
        it takes only one kind of class. Otherwise up to 10 whole numbers are labels, and floats
        with a fraction or with very many values are numeric. Other numbers need this parameter.
    text_columns : names or positions
        The columns of `X` that WEKA gets as string attributes, for StringToWordVector and the like.
        Other text is nominal. The string columns of a Dataset or file need not be named.
    weka_version : str, default="3.9"
        The release to run. A member of one of our ensembles runs the ensemble's.
    jars : paths
        Your own weka.jar, or the jars of WEKA's packages.
    timeout : float, optional
        Seconds after which one call of `fit` or `predict` is given up, with a WekaError.

    Examples
    --------
    >>> round(WekaEstimator("SMO -C 2").fit("labor").score("labor"), 4)
    0.9825
    """

    scheme: str
    _: KW_ONLY
    regression: bool | None = None
    text_columns: Column | Sequence[Column] = ()
    weka_version: str = "3.9"
    jars: PathLike | Sequence[PathLike] = ()
    timeout: float | None = None

    def _as_learner(self) -> RealWeka:
        return RealWeka(self).under(self.weka_version)

    @inputs.refusing_target
    def fit(self, X: Any, y: Any = None, sample_weight: ArrayLike | None = None) -> Self:
        """Let WEKA train on these rows, in this order.

        `X` is a DataFrame, an array, a Dataset, a path or a bundled name; the last three bring
        their own classes and weights. `sample_weight` holds WEKA's row weights, which count rows.
        """
        X = training_data(X, self._takes_class) if inputs.stands_for_dataset(X) else X
        self._numeric_class = self._is_numeric(X, as_pandas(y))
        return super().fit(X, y, sample_weight)

    def _takes_class(self, kind: str) -> bool:
        if self.regression is None:
            return self._as_learner().takes_class(kind)
        return (kind == "numeric") == self.regression

    def _is_numeric(self, X: Any, y: Any) -> bool:
        if isinstance(X, Dataset) and self.regression is None:
            return X.schema.class_attribute.kind == "numeric"
        if self._takes_class("nominal") != self._takes_class("numeric"):
            return self._takes_class("numeric")
        if kind := inputs.kind_of_classes(y):
            return kind == "numeric"
        raise inputs.undecided_class_error(y, self.scheme)

    def _examples(self, data: Dataset) -> Examples:
        """Unlike our learners, WEKA's may take any kind of column."""
        check_class(data)
        check_weights(data)
        return Examples.unchecked(data)

    def _prepared(self, data: Examples) -> Examples:
        """Also refuse what WEKA would pass over in silence."""
        header = self._as_learner().with_strings(data.header)
        if np.ptp(data.weights) > 0 and not self._as_learner().traits().takes_weights:
            raise DataError(
                f"WEKA's {self.scheme} does not use row weights, and these rows have some. Choose "
                "a scheme that does, or drop them with sample_weight=1."
            )
        reader = _READS_TEXT.search(self.scheme)
        has_strings = any(attribute.kind == "string" for attribute in header.predictors)
        if reader and not has_strings and "NominalToString" not in self.scheme:
            raise DataError(
                f"{reader[0]} reads string columns, and was given none. Name the columns that hold "
                "free text with text_columns=."
            )
        return data._replace(header=header)

    def _refuse_class(self, data: Examples, learner: Learner) -> None:
        target = data.header.class_attribute
        raise DataError(
            f"The class {target.name!r} is {target.kind}, but regression={self.regression!r}."
        )

    def predict(self, X: Any) -> NDArray[Any]:
        """Return each row's most probable class or, for a numeric class, its value."""
        if self._is_regressor():
            return self._outputs(X)[:, 0]
        return WekaClassifier.predict(self, X)

    @available_if(lambda self: not self._is_regressor())  # type: ignore[untyped-decorator]
    def predict_proba(self, X: Any) -> Floats:
        """Return each row's probabilities, with a column for each of `classes_`."""
        return WekaClassifier.predict_proba(self, X)

    score = Twin.score

    def _is_regressor(self) -> bool:
        """Before `fit`, a scheme that takes both kinds of class counts as a classifier."""
        if self.__sklearn_is_fitted__():
            return self._trained.header.is_regression
        if self.regression is not None:
            return bool(self.regression)
        if hasattr(self, "_numeric_class"):
            return self._numeric_class
        with suppress(WekatwinError):  # `fit` will say what is wrong
            return not self._as_learner().traits().classifies
        return False

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        if self._is_regressor():
            tags.estimator_type = "regressor"
            tags.classifier_tags, tags.regressor_tags = None, RegressorTags()
        return tags

    def save_weka_model(self, path: PathLike) -> None:
        """Write a model file that WEKA's GUI and ``-l`` open. The suffix .gz compresses it."""
        saved = self._model.saved.tobytes()
        with replacing(path) as temporary:
            temporary.write_bytes(gzip.compress(saved) if Path(path).suffix == ".gz" else saved)

    @classmethod
    def load_weka_model(cls, path: PathLike, data: DataLike | None = None, **params: Any) -> Self:
        """Let Java open a model file that WEKA wrote, and return it fitted.

        **This runs code that the file chooses**, as unpickling does. Open only files that you
        trust. `load_model` runs nothing, but opens only the classifiers that wekatwin has.

        Parameters
        ----------
        path : str or path
        data : Dataset, path or bundled name, optional
            The training data, for a file that was saved without its header.
        **params
            `weka_version`, `jars` and `timeout`. Use the release that wrote the file.
        """
        saved = Path(path).read_bytes()
        try:
            saved = gzip.decompress(saved) if saved.startswith(GZIP) else saved
        except (OSError, EOFError, zlib.error) as error:
            raise ModelFileError(f"{path} is damaged: {error}.") from None
        if not saved.startswith(JAVA_OBJECT):
            raise ModelFileError(f"{path} is no model file of WEKA's. load_model opens wekatwin's.")
        estimator = cls("", **params)
        columns = None if data is None else as_dataset(data)
        engine = estimator._as_learner().engine()
        estimator.scheme, header, saved = engine.examine(saved, columns, str(path))
        check_class(header)
        return estimator._restore(
            saved, header, np.array(header.schema.class_attribute.labels, object)
        )

    @property
    def _model(self) -> RealWekaModel:
        return cast(RealWekaModel, self._fitted.model)

    def _restore(
        self, saved: bytes, header: Dataset, classes: NDArray[Any], named: bool = True, **own: Any
    ) -> Self:
        trainer = type(self)(**self.get_params() | own)
        model = RealWekaModel(trainer, np.frombuffer(saved, np.uint8))
        release, columns = release_named(trainer.weka_version), Header.of(header.schema)
        return self._hold(Trained(RealWeka(trainer), release, columns, model, classes, named))

    def __getstate__(self) -> dict[str, Any]:
        state: dict[str, Any] = BaseEstimator.__getstate__(self) | {"_format": FORMAT}
        if trained := state.pop("_trained", None):
            state["_fitted"] = {
                "saved": self._model.saved.tobytes(),
                "header": as_arrays(_without_rows(trained.header)),
                "classes": trained.classes,
                "named": trained.named,
                **self._model.classifier.get_params(),  # `set_params` may have changed its own
            }
        return state

    def __setstate__(self, state: dict[str, Any]) -> None:
        state = dict(state)
        if (number := state.pop("_format")) > FORMAT:
            raise ModelFileError(
                f"The pickle has format {number}, from a newer wekatwin. This one reads up to "
                f"format {FORMAT}: upgrade wekatwin."
            )
        fitted = state.pop("_fitted", None)
        super().__setstate__(state)
        if fitted:
            self._restore(**fitted | {"header": from_arrays(fitted["header"])})
            empty = np.flatnonzero(~np.isin(fitted["classes"], state.get("classes_", ())))
            self._hold(replace(self._trained, empty_classes=tuple(empty.tolist())))


def _without_rows(header: Header) -> Dataset:
    """The texts and bags of the training rows go too."""
    columns = tuple(
        replace(each, labels=(), bags=()) if each.kind in TEXT_KINDS else each
        for each in header.schema.attributes
    )
    schema = Schema(columns, header.target)
    return Dataset(np.empty((0, len(columns))), np.empty(0), np.empty(0, bool), schema)
