"""Models that stay open between requests, and that predicting leaves as they were."""

from collections.abc import Iterator
from typing import Any

import jpype

from . import Refusal, tables
from .jvm import Java, deep_copy, java, set_field

_DISTANCE = "weka.core.NormalizableDistance"
_HOLDERS = (
    "classifiers.Classifier",
    "filters.Filter",
    "core.neighboursearch.NearestNeighbourSearch",
)
#: When the open models' files hold more than this, those unused the longest are closed.
_MOST_BYTES = 2**26
_open: dict[str, "OpenModel"] = {}


class OpenModel:
    """A classifier, with what predicting may change in it as that was in its file."""

    def __init__(self, saved: bytes) -> None:
        self.classifier, self.size = objects_in(saved)[0], len(saved)
        self._header: Java = None
        may_change = _DISTANCE.encode() in saved or b"java.util.Random" in saved
        fields = list(_fields_within(self.classifier)) if may_change else []
        #: Some classifiers break a tie by a draw.
        self._generators = [
            (owner, field, deep_copy(value))
            for owner, field, value in fields
            if isinstance(value, java("java.util.Random"))
        ]
        #: IBk and LWL widen a distance's ranges by each row that they predict.
        self._ranges = [
            (value, value.getRanges())
            for _, _, value in fields
            if isinstance(value, java(_DISTANCE)) and value.getInstances() is not None
        ]

    @property
    def has_ranges(self) -> bool:
        return bool(self._ranges)

    def rows(self, table: dict[str, Any]) -> Java:
        """A table without "attributes" has those of the last one."""
        if "attributes" in table:
            rows = tables.from_arrays(**table)
            self._header = java("weka.core.Instances")(rows, 0)
            return rows
        return tables.with_rows(java("weka.core.Instances")(self._header, 0), **table)

    def restore_generators(self) -> None:
        for owner, field, generator in self._generators:
            field.set(owner, deep_copy(generator))

    def restore_ranges(self) -> None:
        for distance, ranges in self._ranges:
            set_field(distance, "m_Ranges", deep_copy(ranges))


def find(key: str, saved: bytes | None) -> OpenModel:
    """Refuse as "closed" if the model is not open, and its file was not sent."""
    model = _open.pop(key, None)
    if model is None:
        if saved is None:
            raise Refusal("closed", "the model is not open")
        model = OpenModel(saved)
        while _open and model.size + sum(each.size for each in _open.values()) > _MOST_BYTES:
            del _open[next(iter(_open))]
    _open[key] = model
    return model


def objects_in(saved: bytes) -> list[Java]:
    stream = java("java.io.ByteArrayInputStream")(saved)
    return list(java("weka.core.SerializationHelper").readAll(stream))


def _fields_within(model: Java) -> Iterator[tuple[Java, Java, Java]]:
    """Each object, Field and value of a model, and of the classifiers and filters within it."""
    holders = tuple(java(f"weka.{name}") for name in _HOLDERS)
    seen, pending = java("java.util.IdentityHashMap")(), [model]
    while pending:
        thing = pending.pop()
        if isinstance(thing, holders) and seen.put(thing, thing) is None:
            for field in _fields_of(thing):
                yield thing, field, (value := field.get(thing))
                pending.append(value)
        elif isinstance(thing, jpype.JObject[:]):
            pending += thing
        elif isinstance(thing, java("java.util.ArrayList")):
            pending += thing.toArray()


def _fields_of(thing: Java) -> Iterator[Java]:
    is_static, owner = java("java.lang.reflect.Modifier").isStatic, thing.getClass()
    while not str(owner.getName()).startswith("java."):
        for field in owner.getDeclaredFields():
            if not (field.getType().isPrimitive() or is_static(field.getModifiers())):
                field.setAccessible(True)
                yield field
        owner = owner.getSuperclass()
