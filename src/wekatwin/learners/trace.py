"""The inside of a fitted model, in a form that both our engine and real WEKA can give."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray


class Components(NamedTuple):
    """The principal components of one group of a Rotation Forest member."""

    correlation: NDArray[np.float64]
    #: In the solver's ascending order, negative ones set to 0.
    eigenvalues: NDArray[np.float64]
    #: Column k belongs to eigenvalue k.
    eigenvectors: NDArray[np.float64]


class Trace(NamedTuple):
    """A fitted model. A FilteredClassifier is traced as the classifier that it holds.

    Columns are counted from 0 among the predictors that the ensemble was given, skipping the
    class; for `groups`, among those left after useless ones are removed.
    """

    members: tuple["Trace", ...] = ()
    #: Random Subspace: per member, its columns in the order that it sees them.
    subspaces: tuple[tuple[int, ...], ...] | None = None
    #: Rotation Forest: per member, per group, its columns.
    groups: tuple[tuple[tuple[int, ...], ...], ...] | None = None
    #: Rotation Forest: per member, per group.
    components: tuple[tuple[Components, ...], ...] | None = None
    #: J48: the tree as WEKA prints it.
    text: str | None = None
