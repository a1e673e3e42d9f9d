"""From what users name as a classifier to a Learner."""

import shlex
from typing import Any

from wekatwin.errors import SchemeError
from wekatwin.learners.base import Learner
from wekatwin.learners.command_line import read_options
from wekatwin.learners.ensemble import Wrapper
from wekatwin.learners.filtered import FilteredClassifier
from wekatwin.learners.foreign import Foreign
from wekatwin.learners.ibk import IBk
from wekatwin.learners.j48 import J48
from wekatwin.learners.naive_bayes import NaiveBayes
from wekatwin.learners.options import EVERY_CLASSIFIER, Value
from wekatwin.learners.random_subspace import RandomSubSpace
from wekatwin.learners.reptree import REPTree
from wekatwin.learners.rotation_forest import RotationForest
from wekatwin.release import Release, release_named

LEARNERS: tuple[type[Learner], ...] = (
    RandomSubSpace,
    RotationForest,
    J48,
    NaiveBayes,
    IBk,
    REPTree,
    FilteredClassifier,
)


def as_learner(classifier: Any) -> Learner:
    """Take a command line, a Learner, one of our estimators, or any scikit-learn classifier."""
    if isinstance(classifier, Learner):
        return classifier
    if isinstance(classifier, str):
        return parse(classifier)
    if isinstance(classifier, type):
        raise SchemeError(f"Pass an instance, {classifier.__name__}(), and not the class.")
    if hasattr(classifier, "_as_learner"):
        return classifier._as_learner()
    return Foreign(classifier)


def release_of(classifier: Any, weka_version: str | None = None) -> Release:
    """Return the release that is named, or else the classifier's own, or else 3.9."""
    own = getattr(classifier, "weka_version", "3.9")
    return release_named(own if weka_version is None else weka_version)


def parse(command: str) -> Learner:
    """Read a WEKA command line, with or without package names.

    >>> parse("meta.RandomSubSpace -P 0.3 -num-slots 1 -W IBk -- -K 3 -W 0").label
    'RandomSubSpace -P 0.3 -W IBk -- -K 3'
    """
    try:
        words = shlex.split(command.replace("\\\n", " "))
    except ValueError as error:
        raise SchemeError(f"Cannot read the scheme {command!r}: {error}.") from None
    if not words:
        raise SchemeError("The scheme is empty. Name a classifier, such as RotationForest.")
    return _read(_learner_class(words[0]), words[1:])


def _learner_class(name: str) -> type[Learner]:
    for kind in LEARNERS:
        if f".{kind.weka_class}".endswith(f".{name}"):
            return kind
    known = ", ".join(kind.__name__ for kind in LEARNERS)
    raise SchemeError(
        f"The classifier {name!r} is unknown or not implemented (implemented: {known}). "
        'The WEKA engine (--engine weka, or engine="weka") runs any WEKA classifier.'
    )


def _read(kind: type[Learner], words: list[str]) -> Learner:
    options = (*kind.weka_options, *EVERY_CLASSIFIER)
    if not issubclass(kind, Wrapper):
        return kind(**read_options(kind.__name__, words, options))

    end = words.index("--") if "--" in words else len(words)
    member_option = Value("-W", "estimator", _learner_class)
    fields = read_options(kind.__name__, words[:end], (*options, member_option))
    member = fields.get("estimator") or type(kind().estimator)  # type: ignore[call-arg]
    fields["estimator"] = _read(member, words[end + 1 :])
    if kind is FilteredClassifier:
        if "filter" not in fields:
            raise SchemeError(
                'FilteredClassifier needs -F "AddNoise ...": its default filter is not implemented.'
            )
        fields |= fields.pop("filter")
    return kind(**fields)
