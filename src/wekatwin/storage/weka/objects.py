"""A Java object as a file holds it: a class name and fields. Each accessor checks the type."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from javaobj.v2.beans import JavaInstance, JavaString
from numpy.typing import NDArray

from wekatwin.arrays import Flags, Floats, Ints

LISTS = ("java.util.ArrayList", "java.util.Vector", "weka.core.FastVector")


class JavaArray:
    """Much smaller than the library's. The parser asks for `is_exception` and `validate`."""

    __slots__ = ("content", "kind")
    is_exception = False

    def __init__(self, kind: str, content: bytes | list[Any]) -> None:
        #: Java's letter for the type of its items, such as "D" for double.
        self.kind = kind
        #: Numbers stay as the file has them.
        self.content = content

    def validate(self) -> None:
        pass


class JavaObject(JavaInstance):
    """The fields of its superclasses are among its own."""

    is_exception = False
    fields: dict[str, Any]
    #: What its class wrote after the fields, such as an ArrayList's items.
    extras: Sequence[Any] = ()

    def __init__(self) -> None:
        """The library's own layout takes several times the memory."""

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(name)  # the library would look among the fields

    @property
    def java_class(self) -> str:
        return str(self.classdesc.name)

    @property
    def name(self) -> str:
        return self.java_class.rpartition(".")[2]

    def has(self, field: str) -> bool:
        """Whether the field is there, and is neither null nor false."""
        value = self.fields.get(field)
        return value is not None and value is not False

    def _typed(self, field: str, kind: type, default: Any = None) -> Any:
        value = self.fields.get(field, default)
        if type(value) is not kind:
            raise ValueError(f"its {self.name!r} has no valid {field}")
        return value

    def flag(self, field: str, default: bool = False) -> bool:
        """`default` is for the releases that lack the field."""
        return self._typed(field, bool, default)

    def whole(self, field: str, default: int | None = None) -> int:
        return self._typed(field, int, default)

    def number(self, field: str, default: float | None = None) -> float:
        return self._typed(field, float, default)

    def text(self, field: str) -> str:
        return self._typed(field, JavaString).value

    def number_or_text(self, field: str) -> float | str:
        value = self.fields.get(field)
        return value if isinstance(value, int | float) else self.text(field)

    def child(self, field: str) -> JavaObject:
        return self._typed(field, JavaObject)

    def array(self, field: str) -> list[Any]:
        """Return an array of objects or of arrays, whose items are not yet checked."""
        return items(self._typed(field, JavaArray))

    def children(self, field: str) -> list[JavaObject]:
        return objects(self.array(field))

    def listed(self, field: str) -> list[Any]:
        return self.child(field).as_list()

    def as_list(self) -> list[Any]:
        """Return the items of one of LISTS."""
        if "m_Objects" in self.fields:
            found, size = self.array("m_Objects"), self.whole("m_Size")
        elif "elementData" in self.fields:
            found, size = self.array("elementData"), self.whole("elementCount")
        else:
            found, size = list(self.extras[1:]), self.whole("size")  # its capacity comes first
        if not 0 <= size <= len(found):
            raise ValueError(f"a {self.name} is not as long as it says")
        return found[:size]

    def floats(self, field: str, length: int | None = None) -> Floats:
        return floats(self._typed(field, JavaArray), length)

    def ints(self, field: str) -> Ints:
        return ints(self._typed(field, JavaArray))

    def flags(self, field: str, length: int) -> Flags:
        values = np.frombuffer(_bytes(self._typed(field, JavaArray), "Z"), np.uint8) != 0
        if len(values) != length:
            raise ValueError(f"an array has {len(values)} flags, not {length}")
        return values

    def characters(self, field: str, length: int) -> str:
        """Return the start of an array of Java's chars, as in a StringBuffer."""
        units = _bytes(self._typed(field, JavaArray), "C")
        return units[: 2 * length].decode("utf-16-be", "replace")

    def raw(self, field: str) -> bytes:
        return _bytes(self._typed(field, JavaArray), "B")


def items(array: Any) -> list[Any]:
    if type(array) is not JavaArray or not isinstance(array.content, list):
        raise ValueError("an array has the wrong type")
    return array.content


def objects(found: list[Any]) -> list[JavaObject]:
    if not all(type(item) is JavaObject for item in found):
        raise ValueError("a list lacks one of its objects")
    return list(found)


def floats(array: Any, length: int | None = None) -> Floats:
    values = np.frombuffer(_bytes(array, "D"), ">f8").astype(np.float64)
    if length not in (None, len(values)):
        raise ValueError(f"an array has {len(values)} numbers, not {length}")
    return values


def ints(array: Any) -> Ints:
    return np.frombuffer(_bytes(array, "I"), ">i4").astype(np.int64)


def _bytes(array: Any, kind: str) -> bytes:
    if type(array) is not JavaArray or array.kind != kind or isinstance(array.content, list):
        raise ValueError("an array has the wrong type")
    return array.content


def range_text(columns: JavaObject) -> str:
    """Return one of WEKA's Ranges of columns as a command line has it."""
    parts = columns.listed("m_RangeStrings")
    if not all(isinstance(part, JavaString) and len(part.value) < 30 for part in parts):
        raise ValueError("a range of columns is not valid")
    return ",".join(part.value.strip() for part in parts)


def joined(parts: Sequence[NDArray[Any]], dtype: type) -> NDArray[Any]:
    """Return the parts one after another, as our flat records hold Java's ragged arrays."""
    return np.concatenate([np.empty(0, dtype), *parts])


def bounds_of(parts: Sequence[NDArray[Any]]) -> Ints:
    """Return where each part starts once they are joined, and where the last ends."""
    return np.cumsum([0, *map(len, parts)], dtype=np.int64)
