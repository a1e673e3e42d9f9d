"""From what users name as a classifier to a Learner, and to the release that it follows."""

from typing import Any

from wekatwin.data import wrapper
from wekatwin.errors import SchemeError
from wekatwin.learners.base import Learner
from wekatwin.learners.command_line import parse
from wekatwin.learners.sklearn_learner import SklearnLearner
from wekatwin.release import Release, release_named
from wekatwin.schemes.pasted import plain_command
from wekatwin.schemes.scheme import TOO_DEEP


def command_line_of(classifier: Any) -> str | None:
    """The plain command line of a text or of python-weka-wrapper3's Classifier; else None."""
    if wrapper.is_classifier(classifier):
        classifier = str(classifier.to_commandline())
    return plain_command(classifier) if isinstance(classifier, str) else None


def as_learner(classifier: Any) -> Learner:
    """Take a command line, a Learner, one of our estimators, or any scikit-learn classifier."""
    if isinstance(classifier, Learner):
        return classifier
    if (command := command_line_of(classifier)) is not None:
        return parse(command)
    if isinstance(classifier, type):
        raise SchemeError(f"Pass an instance, {classifier.__name__}(), and not the class.")
    if not hasattr(classifier, "_as_learner"):
        return SklearnLearner(classifier)
    try:
        return classifier._as_learner()
    except RecursionError:
        raise SchemeError(TOO_DEEP) from None


def release_of(classifier: Any, weka_version: str | None = None) -> Release:
    """Return the release that is named, or else the classifier's own, or else 3.9."""
    if weka_version is None and wrapper.is_classifier(classifier):
        weka_version = wrapper.running_version()
    if weka_version is None:
        weka_version = getattr(classifier, "weka_version", None)
    if weka_version is None and hasattr(classifier, "get_params"):  # it may wrap one of ours
        within = SklearnLearner(classifier).parameters("weka_version")
        weka_version = next(iter(within.values()), None)
    return release_named("3.9" if weka_version is None else weka_version)
