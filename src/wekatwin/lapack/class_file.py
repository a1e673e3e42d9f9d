"""Reads a Java class file (The Java Virtual Machine Specification, chapter 4)."""

import io
import re
import struct
from typing import Any, NamedTuple

from wekatwin.errors import WekatwinError

# The tags of the constant pool, and how each entry is laid out.
_TEXT, _INT, _FLOAT, _LONG, _DOUBLE, _CLASS, _STRING = 1, 3, 4, 5, 6, 7, 8
_FIELD, _METHOD, _INTERFACE_METHOD, _NAME_AND_TYPE = 9, 10, 11, 12
_NUMBERS = {_INT: "i", _FLOAT: "f", _LONG: "q", _DOUBLE: "d"}


class UnsupportedError(WekatwinError):
    """Bytecode outside the part of Java that `dsyevr` uses."""


class Member(NamedTuple):
    """A method or a field. Methods are overloaded, so the descriptor is part of the name.

    >>> Member("java/lang/Math", "max", "(DD)D").parameters
    ['D', 'D']
    """

    owner: str
    name: str
    descriptor: str

    def __str__(self) -> str:
        return f"{self.owner}.{self.name}{self.descriptor}"

    @property
    def parameters(self) -> list[str]:
        """The descriptors of a method's parameters."""
        return re.findall(r"\[*(?:L[^;]+;|\w)", self.descriptor.partition(")")[0])

    @property
    def result(self) -> str:
        """The descriptor of what a method returns, or of what a field holds."""
        return self.descriptor.rpartition(")")[2]


class ClassFile(NamedTuple):
    """A class's constants by their index, and the bytecode of its methods."""

    constants: dict[int, int | float | str | Member]
    methods: dict[Member, bytes]


class _Reader(io.BytesIO):
    def number(self, layout: str = "H") -> Any:
        return struct.unpack(">" + layout, self.read(struct.calcsize(">" + layout)))[0]


def read_class(content: bytes) -> ClassFile:
    """Read the parts of a class that running its static methods needs."""
    reader = _Reader(content)
    reader.read(8)  # the magic number and the version
    pool = _read_pool(reader)
    reader.number()  # access flags
    owner = pool[reader.number()]
    reader.number()  # the superclass
    reader.read(2 * reader.number())  # interfaces
    _read_members(reader, owner, pool)  # fields
    return ClassFile(pool, _read_members(reader, owner, pool))


def _read_pool(reader: _Reader) -> dict[int, Any]:
    """Read the constant pool, and follow its references."""
    values: dict[int, Any] = {}
    texts, pairs, members = {}, {}, {}
    index, count = 1, reader.number()
    while index < count:
        tag = reader.number("B")
        if tag == _TEXT:
            values[index] = reader.read(reader.number()).decode()
        elif tag in _NUMBERS:
            number = reader.number(_NUMBERS[tag])
            if tag in (_INT, _DOUBLE):  # `dsyevr` has no use for the other two types
                values[index] = number
        elif tag in (_CLASS, _STRING):
            texts[index] = reader.number()
        elif tag == _NAME_AND_TYPE:
            pairs[index] = reader.number(), reader.number()
        elif tag in (_FIELD, _METHOD, _INTERFACE_METHOD):
            members[index] = reader.number(), reader.number()
        else:
            raise UnsupportedError(f"A class has a constant of the unknown kind {tag}.")
        index += 2 if tag in (_LONG, _DOUBLE) else 1
    for index, text in texts.items():
        values[index] = values[text]
    for index, (owner, pair) in members.items():
        name, descriptor = pairs[pair]
        values[index] = Member(values[owner], values[name], values[descriptor])
    return values


def _read_members(reader: _Reader, owner: str, pool: dict[int, Any]) -> dict[Member, bytes]:
    """Read a table of fields or of methods, and return the bytecode in it."""
    found = {}
    for _ in range(reader.number()):
        reader.number()  # access flags
        member = Member(owner, pool[reader.number()], pool[reader.number()])
        for _ in range(reader.number()):
            name = pool[reader.number()]
            attribute = _Reader(reader.read(reader.number("I")))
            if name == "Code":
                attribute.read(4)  # the sizes of the stack and of the locals
                found[member] = attribute.read(attribute.number("I"))
    return found
