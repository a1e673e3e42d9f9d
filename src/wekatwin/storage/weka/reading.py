"""What the readers share while one file is read: its release, its limits, and each other."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

from wekatwin.data.examples import Header
from wekatwin.discovery import import_all
from wekatwin.filters.base import Filter
from wekatwin.filters.transforms import IDENTITY, Transform
from wekatwin.learners.base import Learner
from wekatwin.learners.model import Model
from wekatwin.release import Release
from wekatwin.schemes.scheme import MOST_LEVELS
from wekatwin.storage.weka.objects import JavaObject
from wekatwin.storage.weka.refusal import Refusal

#: References and sparse rows let a small file describe a large model. These take 800 MB.
MAX_NUMBERS = 100_000_000


#: The options that change only a model's text, and WEKA's fields for them.
_PRINTING = {
    "decimal_places": "m_numDecimalPlaces",
    "print_members": "m_printClassifiers",
    "do_not_print": "m_dontPrintModels",
    "old_layout": "m_displayModelInOldFormat",
}


def seed_of(java: JavaObject) -> int | None:
    """Return the seed that a member or a filter was given, if it takes one."""
    if java.name == "JRip":  # which keeps its own, of 64 bits
        return None
    fields = (field for field in ("m_Seed", "m_randomSeed", "m_RandomSeed") if field in java.fields)
    return next(map(java.whole, fields), None)


class Reader(NamedTuple):
    """How one of WEKA's classifiers is read."""

    #: Its class, after "weka.classifiers.".
    name: str
    #: Its options. An ensemble's untrained template has these too.
    learner: Callable[[JavaObject, Reading], Learner]
    #: What it learnt from the columns of the header.
    model: Callable[[JavaObject, Header, Reading], Model]
    #: Where it may keep the header that it was trained on, as "m_root.m_train".
    headers: tuple[str, ...] = ()
    #: Its fields with classifiers that see the same columns, and so may keep that header.
    members: tuple[str, ...] = ()
    #: Whether it lets a ZeroR answer if the data had nothing but the class.
    falls_back: bool = False

    def fallback(self, java: JavaObject) -> JavaObject | None:
        """Return the ZeroR that answers in the classifier's place, if there is one."""
        fields = ("m_ZeroR", "m_zeroR") if self.falls_back else ()
        return next((java.child(field) for field in fields if java.has(field)), None)


class FilterReader(NamedTuple):
    """How one of WEKA's filters is read."""

    #: Its class, after "weka.filters.".
    name: str
    filter: Callable[[JavaObject, Reading], Filter]
    #: What it does to later rows with the columns of the header.
    transform: Callable[[JavaObject, Header, Reading], Transform] = lambda *_: IDENTITY


@cache
def _readers(package: str) -> dict[str, Any]:
    modules = import_all(f"wekatwin.storage.weka.{package}")
    found = [reader for module in modules for reader in vars(module)["READERS"]]
    return {f"weka.{package}.{reader.name}": reader for reader in found}


def reader_of(java_class: str) -> Reader:
    if java_class not in _readers("classifiers"):
        raise Refusal(f"it holds a {java_class!r}, which is not one of wekatwin's classifiers")
    return _readers("classifiers")[java_class]


def _filter_reader(java: JavaObject) -> FilterReader:
    if java.java_class not in _readers("filters"):
        raise Refusal(f"its filter {java.java_class!r} is not implemented")
    return _readers("filters")[java.java_class]


class Reading:
    def __init__(self, release: Release) -> None:
        self.release = release
        #: The flags of `release` on which the model's predictions depend.
        self.flags: set[str] = set()
        #: Options that have shaped the model, and that our learners do not have.
        self.lacking: set[str] = set()
        self._seen: set[tuple[int, str]] = set()
        self._depth = self._n_numbers = 0

    def learner(self, java: JavaObject) -> Learner:
        with self._within(java) as reader:
            self.once(java, "learner")
            learner = reader.learner(java, self)
        known = {name: field for name, field in _PRINTING.items() if name in learner.all_options()}
        printing = {
            name: java.fields[field] for name, field in known.items() if field in java.fields
        }
        return replace(learner, **printing)

    def model(self, java: JavaObject, header: Header) -> Model:
        with self._within(java) as reader:
            self.once(java)
            self.spend(len(header.predictors) + header.n_outputs)
            if zero_r := reader.fallback(java):
                return reader_of("weka.classifiers.rules.ZeroR").model(zero_r, header, self)
            return reader.model(java, header, self)

    def filter(self, java: JavaObject) -> Filter:
        self.once(java, "filter")
        return _filter_reader(java).filter(java, self)

    def transform(self, java: JavaObject, header: Header) -> Transform:
        """Return what a fitted filter does to later rows, checked against `header`."""
        self.once(java, "transform")
        self.spend(len(header.predictors))
        transform = _filter_reader(java).transform(java, header, self)
        transform.check(header)
        return transform

    @contextmanager
    def _within(self, java: JavaObject) -> Iterator[Reader]:
        reader = reader_of(java.java_class)
        if self._depth == MOST_LEVELS:
            raise Refusal(f"its classifiers lie deeper than the limit of {MOST_LEVELS}")
        self._depth += 1
        yield reader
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
