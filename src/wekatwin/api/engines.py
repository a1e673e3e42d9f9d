"""Which WEKA runs a classifier, and in which words."""

from typing import Any

from wekatwin.bridge.jars import Jars, release_to_run
from wekatwin.learners.schemes import as_learner, release_of
from wekatwin.release import Release
from wekatwin.schemes.pasted import plain_command


def chosen_release(classifier: Any, weka_version: str | None, jars: Jars) -> Release | None:
    """The release that the argument, the classifier or the user's jars name, if any does."""
    is_asked = weka_version is not None or hasattr(classifier, "weka_version")
    return release_to_run(release_of(classifier, weka_version) if is_asked else None, jars)


def weka_command(classifier: Any, release: Release) -> str:
    """A command line in its own words, since WEKA has classifiers that we lack; else `to_weka`."""
    if isinstance(classifier, str):
        return plain_command(classifier)
    return as_learner(classifier).to_weka(release)
