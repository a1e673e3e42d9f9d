"""What the linear models show: coefficients for the columns as they were given."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wekatwin.arrays import Floats
from wekatwin.estimators.base import Twin
from wekatwin.filters.transforms import Chain, Indicate, Scale, Take


class Terms(NamedTuple):
    #: Outputs × columns.
    coefficients: Floats
    intercepts: Floats
    names: NDArray[Any]


class LinearTerms(Twin):
    """A subclass gives its coefficients for the columns that its model's filters make."""

    def _filtered_terms(self, model: Any) -> tuple[Floats, Floats]:
        """Return outputs × columns, and each output's intercept."""
        raise NotImplementedError

    @property
    def _terms(self) -> Terms:
        """Undo the scaling, and give a 0 to each column that a filter left out."""
        header, model = self._fitted.header, self._fitted.model
        transform = getattr(model, "transform", None)
        if not isinstance(transform, Chain):
            raise AttributeError("The training rows had one class, so there are no coefficients.")
        coefficients, intercepts = self._filtered_terms(model)
        names = np.array([column.name for column in transform.header(header).predictors], object)
        sources = np.arange(len(names))
        for step in reversed(transform.steps):
            if isinstance(step, Scale):  # SMO's last filter
                coefficients = coefficients / step.unit
                intercepts = intercepts - coefficients @ step.centre
            elif isinstance(step, Indicate | Take):
                sources = (step.kept if isinstance(step, Take) else step.source)[sources]
        left_out = np.setdiff1d(np.arange(len(header.predictors)), sources)
        places = sources.searchsorted(left_out)
        names = np.insert(names, places, [header.predictors[column].name for column in left_out])
        return Terms(np.insert(coefficients, places, 0.0, axis=1), intercepts, names)

    @property
    def coef_(self) -> Floats:
        """Outputs × `coef_names_`, in the units of the columns as given."""
        return self._terms.coefficients

    @property
    def intercept_(self) -> Any:
        return self._terms.intercepts

    @property
    def coef_names_(self) -> NDArray[Any]:
        """The columns of `coef_`. A nominal column has become columns of 0 and 1, as in WEKA."""
        return self._terms.names
