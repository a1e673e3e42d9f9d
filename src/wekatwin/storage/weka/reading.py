"""What the converters share while one file is read: its release, its limits, and each other."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

from wekatwin.data.examples import Header
from wekatwin.learners.base import MOST_LEVELS, Learner
from wekatwin.learners.model import Model
from wekatwin.release import Release
from wekatwin.storage.weka.objects import JavaObject
from wekatwin.storage.weka.refusal import Refusal

#: References and sparse rows let a small file describe a large model. These take 800 MB.
MAX_NUMBERS = 100_000_000


class Converter(NamedTuple):
    """How one of WEKA's classifiers is read."""

    #: Its options. An ensemble's untrained template has these too.
    learner: Callable[[JavaObject, Reading], Learner]
    #: What it learnt from the columns of the header.
    model: Callable[[JavaObject, Header, Reading], Model]


class Reading:
    def __init__(self, release: Release, converters: Mapping[str, Converter]) -> None:
        self.release = release
        #: The flags of `release` on which the model's predictions depend.
        self.flags: set[str] = set()
        #: Options that have shaped the model, and that our learners do not have.
        self.lost: set[str] = set()
        self._converters = converters
        self._seen: set[tuple[int, str]] = set()
        self._depth = self._n_numbers = 0

    def learner(self, java: JavaObject) -> Learner:
        with self._within(java) as converter:
            self.once(java, "learner")
            return converter.learner(java, self)

    def model(self, java: JavaObject, header: Header) -> Model:
        with self._within(java) as converter:
            self.once(java)
            self.spend(len(header.predictors) + header.n_outputs)
            return converter.model(java, header, self)

    @contextmanager
    def _within(self, java: JavaObject) -> Iterator[Converter]:
        if java.java_class not in self._converters:
            raise unknown_classifier(java.java_class)
        if self._depth == MOST_LEVELS:
            raise Refusal(f"its classifiers lie deeper than the limit of {MOST_LEVELS}")
        self._depth += 1
        yield self._converters[java.java_class]
        self._depth -= 1

    def follows(self, flag: str) -> bool:
        """Return a flag of the release, and note that the model depends on it."""
        self.flags.add(flag)
        return getattr(self.release, flag)

    def once(self, java: JavaObject, role: str = "model") -> None:
        """Refuse a second visit. A cycle would never end, and shared parts would multiply."""
        if (id(java), role) in self._seen:
            raise ValueError(f"one {java.name!r} stands in two places")
        self._seen.add((id(java), role))

    def spend(self, n_numbers: int) -> None:
        """Call this before making so many numbers."""
        self._n_numbers += n_numbers
        if self._n_numbers > MAX_NUMBERS:
            raise Refusal(f"its model has more than the limit of {MAX_NUMBERS:,} numbers")


def unknown_classifier(java_class: str) -> Refusal:
    return Refusal(f"it holds a {java_class!r}, which is not one of wekatwin's classifiers")
