"""What the readers share while one file is read: its release, its limits, and each other."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, reduce
from typing import Any, NamedTuple

import numpy as np

from wekatwin.arrays import Floats
from wekatwin.data.examples import Header
from wekatwin.discovery import import_all
from wekatwin.filters.base import Filter, RowFilter
from wekatwin.filters.transforms import IDENTITY, Chain, Transform
from wekatwin.learners.base import Learner
from wekatwin.learners.model import Model
from wekatwin.release import Release
from wekatwin.schemes.classifier import Classifier
from wekatwin.schemes.nested import Members, Nested
from wekatwin.schemes.options import Name, Option, Switch
from wekatwin.schemes.ranges import Range
from wekatwin.schemes.registry import Kind, every
from wekatwin.schemes.scheme import MOST_LEVELS, Scheme
from wekatwin.storage.weka.objects import JavaObject, floats, range_text
from wekatwin.storage.weka.options import SOURCES, USUAL_SOURCES, Source
from wekatwin.storage.weka.refusal import Refusal

#: References and sparse rows let a small file describe a large model. These take 800 MB.
MAX_NUMBERS = 100_000_000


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
    #: What it learnt from the columns of the header.
    model: Callable[[JavaObject, Header, Reading], Model]
    #: Where it may keep the header that it was trained on, as "m_root.m_train".
    headers: tuple[str, ...] = ()
    #: Its fields with classifiers that see the same columns, and so may keep that header.
    members: tuple[str, ...] = ()
    #: Whether it lets a ZeroR answer if the data had nothing but the class.
    falls_back: bool = False
    #: Works out the options that have no entry in `SOURCES`, and notes or refuses those we lack.
    options: Callable[[JavaObject, Reading], dict[str, Any]] = lambda *_: {}

    def fallback(self, java: JavaObject) -> JavaObject | None:
        """Return the ZeroR that answers in the classifier's place, if there is one."""
        fields = ("m_ZeroR", "m_zeroR") if self.falls_back else ()
        return next((java.child(field) for field in fields if java.has(field)), None)


class FilterReader(NamedTuple):
    """How one of WEKA's filters of columns is read."""

    #: Its class, after "weka.filters.".
    name: str
    #: What it does to later rows with the columns of the header.
    transform: Callable[[JavaObject, Header, Reading], Transform]


@cache
def _readers(package: str) -> dict[str, Any]:
    modules = import_all(f"wekatwin.storage.weka.{package}")
    found = [reader for module in modules for reader in vars(module)["READERS"]]
    return {f"weka.{package}.{reader.name}": reader for reader in found}


def reader_of(java_class: str) -> Reader:
    if java_class not in _readers("classifiers"):
        raise Refusal(f"it holds a {java_class!r}, which is not one of wekatwin's classifiers")
    return _readers("classifiers")[java_class]


@cache
def _twin(kind: type[Kind], java_class: str) -> type[Kind]:
    for each in (kind, *every(kind)):
        if vars(each).get("weka_class") == java_class:
            return each
    raise Refusal(f"its {kind.noun} {java_class!r} is not implemented")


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
        """Return a classifier's options. An ensemble's untrained template has these too."""
        with self._within(java) as reader:
            self.once(java, "learner")
            if java.name == "InputMappedClassifier":  # which trains as its member does
                return self.learner(java.child("m_Classifier"))
            return self.scheme(java, Learner, **reader.options(java, self))

    def scheme(self, java: JavaObject, kind: type[Kind], **options: Any) -> Kind:
        """Return the twin of `java`, with these `options` and those that have a source."""
        twin = _twin(kind, java.java_class)
        sources = {**USUAL_SOURCES, **SOURCES.get(twin.short_name(), {})}
        for name, declared in twin.all_options().items():
            if name in sources and name not in options:
                options[name] = self._option(java, declared, sources[name])
        return twin(**options)

    def _option(self, java: JavaObject, declared: Option, source: Source) -> Any:
        if callable(source):
            return source(java)
        *holders, field = source.removeprefix("not ").split(".")
        java = reduce(JavaObject.child, holders, java)
        came_later = declared.since or declared.cosmetic or isinstance(declared, Switch)
        if came_later and field not in java.fields:
            return declared.default
        match declared:
            case Members():
                return tuple(self._held(each, declared.kind) for each in java.children(field))
            case Nested():
                return self._held(java.child(field), declared.kind)
            case Switch():
                return java.flag(field) != source.startswith("not ")
            case Name():  # WEKA keeps its place among the names
                return dict(enumerate(declared.names)).get(java.whole(field), "unknown")
            case Range():
                return range_text(java.child(field))
        return java.number_or_text(field)

    def _held(self, java: JavaObject, kind: type[Scheme]) -> Scheme:
        if issubclass(kind, Classifier):
            return self.learner(java)
        if issubclass(kind, Filter):  # which may hold others
            self.once(java, "filter")
        return self.scheme(java, kind)

    def model(self, java: JavaObject, header: Header) -> Model:
        with self._within(java) as reader:
            self.once(java)
            self.spend(len(header.predictors) + header.n_outputs)
            if zero_r := reader.fallback(java):
                return reader_of("weka.classifiers.rules.ZeroR").model(zero_r, header, self)
            return reader.model(java, header, self)

    def transform(self, java: JavaObject, header: Header) -> Transform:
        """Return what a fitted filter does to later rows, checked against `header`."""
        self.once(java, "transform")
        self.spend(len(header.predictors))
        if issubclass(_twin(Filter, java.java_class), RowFilter):
            return IDENTITY
        if java.java_class not in _readers("filters"):
            raise Refusal(f"its filter {java.java_class!r} is not implemented")
        transform = _readers("filters")[java.java_class].transform(java, header, self)
        transform.check(header)
        return transform

    def chain(self, filters: Iterable[JavaObject], header: Header) -> tuple[Chain, Header]:
        """Return what these filters do in turn, and the columns that they make."""
        steps = []
        for each in filters:
            steps.append(self.transform(each, header))
            header = steps[-1].header(header)
        return Chain(tuple(steps)), header

    @contextmanager
    def _within(self, java: JavaObject) -> Iterator[Reader]:
        reader = reader_of(java.java_class)
        if self._depth == MOST_LEVELS:
            raise Refusal(f"its classifiers lie deeper than the limit of {MOST_LEVELS}")
        self._depth += 1
        yield reader
        self._depth -= 1

    def table(self, rows: Sequence[Any], height: int, width: int) -> Floats:
        """Return Java's arrays of doubles as the rows of one array, which must have this shape."""
        if len(rows) != height:
            raise ValueError(f"a table has {len(rows)} rows, not {height}")
        self.spend(height * width)
        return np.array([floats(row, width) for row in rows], np.float64).reshape(height, width)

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
