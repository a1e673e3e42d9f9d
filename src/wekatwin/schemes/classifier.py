"""What a filter knows of a classifier that it holds. `learners.base.Learner` is the whole."""

from abc import abstractmethod
from typing import Any

from wekatwin.data.examples import Examples, Header
from wekatwin.release import Release
from wekatwin.schemes.scheme import Context, Scheme


class Classifier(Scheme):
    noun = "classifier"
    package = "wekatwin.learners"

    @abstractmethod
    def check(self, header: Header | None, release: Release) -> None:
        """Refuse options that `release` lacks, and columns that this classifier cannot use."""

    @abstractmethod
    def build(self, data: Examples, context: Context) -> Any:
        """Return a `learners.model.Model`."""
