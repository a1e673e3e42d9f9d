"""SMO as a scikit-learn estimator."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from wekatwin.arrays import Floats
from wekatwin.estimators.base import Seed, WekaClassifier
from wekatwin.estimators.functions.linear import LinearTerms
from wekatwin.learners.functions import smo

#: scikit-learn's names for WEKA's kernels.
_KERNELS = {"linear": "PolyKernel", "poly": "PolyKernel", "rbf": "RBFKernel"}


@dataclass(repr=False, eq=False, kw_only=True)
class SMO(WekaClassifier, LinearTerms, learner=smo.SMO):
    """WEKA's support vector classifier, with a machine for each pair of classes.

    A missing value counts as its column's mean or mode. Once it is fitted, `str` gives WEKA's text.

    Parameters
    ----------
    C : float, default=1.0
        ``-C``. The cost of a row on the wrong side of the margin.
    kernel : str, default="PolyKernel"
        ``-K``. "linear", "poly" or "rbf", or a kernel's command line, such as "RBFKernel -G 0.1" or
        "PolyKernel -E 2 -L". PolyKernel's exponent is 1 unless it is given.
    degree : {1, 2}, optional
        PolyKernel's ``-E``, in place of any that `kernel` has. Only real WEKA has other exponents.
    gamma : float, optional
        RBFKernel's ``-G``, in place of any that `kernel` has. WEKA's default is 0.01.
    scaling : {"normalize", "standardize", "none"}, default="normalize"
        ``-N 0``, ``1`` or ``2``. What is done to the columns first.
    probability : bool, default=False
        ``-M``. Fit a Logistic to each machine's outputs. Otherwise `predict_proba` gives the
        shares of the machines' votes, which with two classes are 0 and 1.
    calibration_folds : int, default=-1
        ``-V``. Take those outputs from a cross-validation, and not from the training rows.
    tol : float, default=0.001
        ``-L``. How far a row may be from the conditions for the optimum.
    epsilon : float, default=1e-12
        ``-P``. A step that is relatively smaller is taken for a rounding error.
    random_state : int, RandomState or None, default=1
        ``-W``. It shuffles the rows. As in WEKA, an ensemble does not change it.
    weka_version : str, default="3.9"
        The release to match, such as "3.8.6" or "3.6".

    Attributes
    ----------
    coef_, intercept_, coef_names_
        Only with the linear kernel. As in scikit-learn's SVC, there is a row for each pair of
        `classes_`. They are for the columns as given; WEKA's text has them for the scaled ones.
    classes_, n_features_in_, feature_names_in_
        As everywhere in scikit-learn.

    Examples
    --------
    >>> import wekatwin as wt
    >>> machine = wt.SMO(kernel="rbf", gamma=1.0).fit([[0], [1], [2], [8], [9]], list("aaabb"))
    >>> machine.predict([[7]]).tolist(), bool(machine.decision_function([[7]])[0] > 0)
    (['b'], True)
    """

    C: float = 1.0
    kernel: str = "PolyKernel"
    degree: int | None = None
    gamma: float | None = None
    scaling: str = "normalize"
    probability: bool = False
    calibration_folds: int = -1
    tol: float = 0.001
    epsilon: float = 1e-12
    random_state: Seed = 1
    weka_version: str = "3.9"

    def _options(self) -> dict[str, Any]:
        """As in scikit-learn, a kernel passes over the parameter of another, so grids may mix."""
        kernel = smo.SMO(kernel=_KERNELS.get(self.kernel, self.kernel)).kernel  # type: ignore[arg-type]
        degree = None if self.kernel == "linear" else self.degree
        given: dict[str, Any] = {"degree": degree, "gamma": self.gamma}
        own = {name: given[name] for name in kernel.options() if given.get(name) is not None}
        return super()._options() | {"kernel": replace(kernel, **own)}

    def decision_function(self, X: Any) -> Floats:
        """With two classes, return the machine's output, which is above 0 for ``classes_[1]``.

        With more, return rows × `classes_`. The whole part of a score is the class's votes, and the
        rest grows with its machines' outputs. The highest is the class that the votes predict.
        """
        rows, model = self._rows(X), self._fitted.model
        n_classes, order = len(self.classes_), self._fitted.classes.argsort()
        if not isinstance(model, smo.SMOModel):
            return np.ones((len(rows.y), 1))  # there is one class
        outputs = model.outputs(rows)
        if n_classes == 2:
            return outputs[0] if order[1] == 1 else -outputs[0]
        margins = np.zeros((len(rows.y), n_classes))
        for pair, output in zip(model.pairs, outputs, strict=True):
            margins[:, pair.first] -= output
            margins[:, pair.second] += output
        # Between equal votes, WEKA takes the class that was declared first.
        ranks = np.arange(n_classes)[::-1] + 0.5 + margins / (3 * (abs(margins) + 1))
        return (model.votes(outputs, n_classes) + ranks / n_classes)[:, order]

    def _filtered_terms(self, model: Any) -> tuple[Floats, Floats]:
        if model.formula is not None:
            raise AttributeError("Only an SMO with the linear kernel has coefficients.")
        n_classes, width = len(self.classes_), model.pairs[0].machine.vectors.shape[1]
        in_favour = np.zeros((n_classes, n_classes, width + 1))  # of the first class named
        for pair in model.pairs:
            terms = np.append(pair.machine.vectors[0], -pair.machine.bias)
            in_favour[pair.second, pair.first], in_favour[pair.first, pair.second] = terms, -terms
        first, second = self._fitted.classes.argsort()[np.array(np.triu_indices(n_classes, 1))]
        terms = in_favour[second, first] if n_classes == 2 else in_favour[first, second]
        return terms[:, :-1], terms[:, -1]
