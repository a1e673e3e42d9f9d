"""From a WEKA command line to an estimator."""

from typing import Any

from wekatwin.errors import SchemeError
from wekatwin.estimators.base import estimator_of
from wekatwin.learners.command_line import parse
from wekatwin.learners.schemes import command_line_of
from wekatwin.release import release_named


def from_weka(command: str, weka_version: str = "3.9", *, regression: bool = False) -> Any:
    """Return the unfitted classifier that a WEKA command line describes.

    Parameters
    ----------
    command : str
        With or without package names. The long line that WEKA's GUI copies is taken as it is.
    weka_version : str, default="3.9"
        The release to match, such as "3.8.6" or "3.6".
    regression : bool, default=False
        Return the regressor, for a numeric class.

    Raises
    ------
    SchemeError
        For a classifier or an option that is unknown or not implemented.

    Examples
    --------
    >>> from_weka("RandomSubSpace -P 0.3 -W IBk -- -K 3")
    RandomSubSpace(estimator=IBk(n_neighbors=3), subspace_size=0.3)
    """
    if (plain := command_line_of(command)) is None:
        raise SchemeError(f"A WEKA command line is text, not a {type(command).__name__}.")
    learner = parse(plain)
    learner.check(None, release_named(weka_version))
    return estimator_of(learner, weka_version, regression)
