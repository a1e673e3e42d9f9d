"""Java's serialization stream, parsed by javaobj within limits. Nothing that it names is run."""

import gzip
import io
import logging
import re
import struct
from typing import IO, Any, NamedTuple

from javaobj.constants import ClassDescFlags, TerminalCode
from javaobj.v2.beans import JavaClassDesc, JavaString
from javaobj.v2.core import JavaStreamParser
from javaobj.v2.stream import DataStreamReader

from wekatwin.data.signatures import GZIP, JAVA_OBJECT
from wekatwin.storage.archive import MAX_RATIO, MAX_UNPACKED
from wekatwin.storage.weka.objects import JavaArray, JavaObject
from wekatwin.storage.weka.refusal import Refusal
from wekatwin.threads import on_new_thread

MAX_BYTES = 2**28
#: Objects, their fields, and the items of their lists: parsing costs by these, and not by bytes.
MAX_PARTS = 10_000_000
#: A small file that is gzipped may have this many, or ten for each of its bytes.
_PARTS_OF_ANY_FILE = 1_000_000
#: Objects and arrays within each other. Each level of a tree takes two.
MAX_DEPTH = 4000
_MAX_SUPERCLASSES = 32
#: A level takes five of Python's frames.
_LEVELS_PER_THREAD = 100
#: Java's letter for each type of number, and `struct`'s.
_NUMBERS = {"Z": "?", "B": "b", "C": "H", "S": "h", "I": "i", "J": "q", "F": "f", "D": "d"}
_SILENT = logging.Logger("silent", logging.CRITICAL + 1)  # not registered, so no one else's


class Stream(NamedTuple):
    contents: list[Any]
    #: The fields of each class that occurs.
    classes: dict[str, set[str]]
    #: Every Remove filter, wherever it lies. They are a sign of the release.
    removes: list[JavaObject]


def unpacked(file: IO[bytes]) -> bytes:
    """Return the bytes of `file`, which may be gzipped."""
    size = file.seek(0, io.SEEK_END)
    if size > MAX_BYTES:
        raise Refusal(f"it is larger than the limit of {MAX_BYTES:,} bytes")
    file.seek(0)
    content = file.read()
    if not content.startswith(GZIP):
        return content
    limit = min(max(MAX_UNPACKED, MAX_RATIO * size), MAX_BYTES)
    with gzip.open(io.BytesIO(content)) as stream:
        if stream.seek(limit + 1) > limit:  # which keeps nothing
            raise Refusal(
                f"it unpacks to more than the limit of {limit:,} bytes. "
                "If that is intended, unpack it first"
            )
        stream.seek(0)
        return stream.read()


def first_class(content: bytes) -> str | None:
    """Return the class of the object that the stream starts with, without parsing it."""
    start = re.match(JAVA_OBJECT + rb"\x00\x05sr\x00(.)", content, re.DOTALL)
    if start is None or len(name := content[start.end() :][: ord(start[1])]) < ord(start[1]):
        return None
    return name.decode(errors="replace")


def parse(content: bytes, file_size: int) -> Stream:
    with _Whole(content) as file:  # closing it also ends the threads, after Ctrl-C
        parser = _Parser(file, min(max(_PARTS_OF_ANY_FILE, 10 * file_size), MAX_PARTS))
        try:
            return Stream(parser.run(), parser.classes, parser.removes)
        except EOFError:
            raise ValueError("it ends too soon") from None


def lone_text(content: bytes) -> JavaString:
    """Return the text that is all of a stream."""
    if content[4:5] not in (b"t", b"|"):
        raise ValueError("a label is not text")
    return _Parser(_Whole(content[5:]), 0)._read_new_string(content[4])


class _Whole(io.BytesIO):
    """The library takes a text or a block that is cut short for a whole one."""

    def __init__(self, content: bytes) -> None:
        super().__init__(content)
        self._size = len(content)

    def expect(self, size: int) -> None:
        if not 0 <= size <= self._size - self.tell():
            raise EOFError

    def exactly(self, size: int) -> bytes:
        self.expect(size)
        return self.read(size)


class _Layout(NamedTuple):
    """How one class's fields lie in the stream: numbers, objects, and whatever else it writes."""

    numbers: struct.Struct
    number_names: list[str]
    object_names: list[str]
    has_extras: bool

    @staticmethod
    def of(described: JavaClassDesc) -> "_Layout":
        codes = [_NUMBERS[kind] for kind in map(chr, described.fields_types) if kind in _NUMBERS]
        names, flags = described.fields_names, described.desc_flags
        has_extras = flags & (ClassDescFlags.SC_WRITE_METHOD | ClassDescFlags.SC_EXTERNALIZABLE)
        numbers = struct.Struct(">" + "".join(codes))
        return _Layout(numbers, names[: len(codes)], names[len(codes) :], bool(has_extras))


class _Parser(JavaStreamParser):
    """The library's parser, with limits, and with leaner objects and arrays."""

    def __init__(self, file: _Whole, most_parts: int) -> None:
        super().__init__(file, [])
        self._log = _SILENT
        self._file, self._reader = file, DataStreamReader(file)
        self._depth = self._n_parts = self._class_depth = 0
        self._most_parts = most_parts
        #: By class description: its superclasses' layouts, and its own.
        self._layouts: dict[int, list[_Layout]] = {}
        self.classes: dict[str, set[str]] = {}
        self.removes: list[JavaObject] = []

    def _count(self, n_parts: int) -> None:
        self._n_parts += n_parts
        if self._n_parts > self._most_parts:
            problem = f"it has more than the limit of {self._most_parts:,} objects and fields"
            if self._most_parts < MAX_PARTS:
                problem += ". If that is intended, unpack it first"
            raise Refusal(problem)

    def _read_content(self, type_code: int, block_data: bool, class_desc: Any = None) -> Any:
        """The parser recurses. Python's limit on that is shared by all threads, so we never raise
        it: each thread counts its own frames, and has its own stack."""
        self._count(1 if self._depth else 1000)  # a model file has two objects at the top
        self._depth += 1
        try:
            if self._depth % _LEVELS_PER_THREAD:
                return super()._read_content(type_code, block_data)
            if self._depth >= MAX_DEPTH:
                raise Refusal(f"its objects lie deeper than the limit of {MAX_DEPTH:,}")
            return on_new_thread(super()._read_content, type_code, block_data)
        finally:
            self._depth -= 1

    def _create_instance(self, class_desc: JavaClassDesc) -> JavaObject:
        if id(class_desc) not in self._layouts:
            raise ValueError("an object lies within the description of its own class")
        instance = JavaObject()
        if class_desc.name == "weka.filters.unsupervised.attribute.Remove":
            self.removes.append(instance)
        return instance

    def _read_class_data(self, instance: Any) -> None:
        """The library reads numbers one by one, which took most of the time."""
        fields = instance.fields = {}
        for numbers, number_names, object_names, has_extras in self._layouts[
            id(instance.classdesc)
        ]:
            self._count(1 + len(number_names))
            values = numbers.unpack(self._file.exactly(numbers.size))
            fields.update(zip(number_names, values, strict=True))
            for name in object_names:
                fields[name] = self._next_object()
            if has_extras:
                instance.extras = self._read_class_annotations()

    def _next_object(self) -> Any:
        return self._read_content(self._reader.read_byte(), False)

    def _do_classdesc(self, type_code: int) -> Any:
        if type_code == TerminalCode.TC_REFERENCE:
            return super()._do_classdesc(type_code)
        if type_code == TerminalCode.TC_PROXYCLASSDESC:  # no model has one, and the library logs
            raise ValueError("it holds a proxy class")
        self._class_depth += 1
        if self._class_depth > _MAX_SUPERCLASSES:
            raise ValueError("a class has too many superclasses")
        described = super()._do_classdesc(type_code)
        self._class_depth -= 1
        if described:
            self._note_class(described)
        return described

    def _note_class(self, described: JavaClassDesc) -> None:
        parent = described.super_class
        inherited = self._layouts.get(id(parent)) if parent else []  # None in a ring
        if inherited is None or len(inherited) >= _MAX_SUPERCLASSES:
            raise ValueError("a class has too many superclasses")
        self._count(10 * (1 + len(described.fields)))
        self._layouts[id(described)] = [*inherited, _Layout.of(described)]
        self.classes[str(described.name)] = set(described.fields_names)

    def _read_new_string(self, type_code: int) -> JavaString:
        """The library's decoder is slow, and refuses Korean from U+D000 on."""
        if type_code not in (TerminalCode.TC_STRING, TerminalCode.TC_LONGSTRING):
            if type_code != TerminalCode.TC_REFERENCE:
                raise ValueError("a text is missing")
            return super()._read_new_string(type_code)
        is_short = type_code == TerminalCode.TC_STRING
        raw = self._file.exactly(self._reader.read(">H" if is_short else ">q")[0])
        halves = raw.replace(b"\xc0\x80", b"\0").decode("utf-8", "surrogatepass")
        text = JavaString(self._new_handle(), b"")
        text.value = halves.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        self._set_handle(text.handle, text)
        return text

    def _do_block_data(self, type_code: int) -> Any:
        is_short = type_code == TerminalCode.TC_BLOCKDATA
        self._file.exactly(self._reader.read(">B" if is_short else ">i")[0])
        return None  # no reader needs one

    def _do_exception(self, type_code: int) -> Any:
        raise ValueError("Java failed while it wrote the file")

    def _reset(self) -> None:
        self._count(100)  # the library keeps a table for each
        super()._reset()  # type: ignore[no-untyped-call]

    def _do_array(self, type_code: int) -> Any:
        described = self._read_classdesc()
        kind = ((described and described.name) or "")[1:2]  # "[D" is double[]
        array, size = JavaArray(kind, []), self._reader.read_int()
        self._set_handle(self._new_handle(), array)  # type: ignore[arg-type]
        if kind in _NUMBERS:
            array.content = self._file.exactly(size * struct.calcsize(">" + _NUMBERS[kind]))
        else:
            self._file.expect(size)
            self._count(size)
            array.content = [self._next_object() for _ in range(size)]
        return array
