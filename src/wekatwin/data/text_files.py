"""Open a data file as text, whether it is a path, a gzipped path or an open file."""

import codecs
import gzip
import io
import os
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import IO, Any

from wekatwin.errors import DataError
from wekatwin.files import PathLike, replacing

File = PathLike | IO[str] | IO[bytes] | gzip.GzipFile

#: A compressed file may unpack to this many bytes, or to MAX_RATIO times its size if that is more.
MAX_UNPACKED = 2**28
MAX_RATIO = 20

_CHUNK = 2**16
_MODEL = "not data. Give it as --model (in Python, to load_model)"
_SHEET = "not text. Save the sheet as CSV"
#: How files that are mistaken for data begin, and what to say of each.
_NOT_TEXT = {
    rb"PK\x03\x04.*manifest\.npy": f"a wekatwin model, {_MODEL}",
    rb"\xac\xed\x00\x05.*weka\.classifiers": f"a WEKA model, {_MODEL}",
    rb"\xac\xed\x00\x05": "a serialized Java object. Have WEKA save the data as ARFF",
    rb"PK\x03\x04.*(xl/|docProps/|opendocument)": f"an Excel or ODS workbook, {_SHEET}",
    rb"\xd0\xcf\x11\xe0": f"an Excel workbook, {_SHEET}",
    rb"PK\x03\x04": "a zip archive. Unpack it first",
    rb"\x1f\x8b": "compressed with gzip. Unpack it, or end its name in .gz",
}


class UnreadableError(DataError):
    """Bytes that cannot be unpacked or decoded. The reader adds the file's name."""


def path_of(file: File) -> Path | None:
    return Path(file) if isinstance(file, str | os.PathLike) else None


def name_of(file: File) -> str:
    """Return what messages call `file`."""
    return str(path_of(file) or getattr(file, "name", None) or "the input")


def format_of(path: Path) -> str:
    """Return the suffix that gives the format, in lower case: ".arff" for "a.ARFF.gz"."""
    return Path(path.name.lower().removesuffix(".gz")).suffix


def stem_of(path: Path) -> str:
    """Return the name without its format: "a" for "a.arff.gz"."""
    return Path(path.stem).stem if path.suffix.lower() == ".gz" else path.stem


def read_chunks(file: File, encoding: str) -> Iterator[str]:
    """Yield the text of `file` in pieces, without a byte order mark.

    Bytes that do not decode come as lone surrogates, so that the reader can name their line.
    """
    try:
        "x".encode(encoding)  # unlike a lookup, this refuses codecs that are not for text
    except (LookupError, ValueError):
        raise DataError(f"unknown encoding {encoding!r}; try utf-8, latin-1 or utf-16") from None
    try:
        with _opened(file) as stream:
            chunks = iter(lambda: stream.read(_CHUNK), empty := stream.read(0))
            if isinstance(empty, bytes):
                start = next(chunks, b"")
                for signature, what in _NOT_TEXT.items():
                    if re.match(signature, start, re.DOTALL):
                        raise UnreadableError(f"this is {what}")
                chunks = codecs.iterdecode(chain([start], chunks), encoding, "surrogateescape")
            yield next(chunks, "").removeprefix("\ufeff")
            yield from chunks
    except UnicodeError as error:
        raise UnreadableError(f"{error}; name the encoding with encoding= or --encoding") from None
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise UnreadableError(f"it cannot be unpacked: {error}") from None


@contextmanager
def _opened(file: File) -> Iterator[Any]:
    path = path_of(file)
    if path is None:
        if not hasattr(file, "read"):
            raise DataError(f"expected a path or an open file, not a {type(file).__name__}")
        yield file
    elif path.suffix.lower() == ".gz":
        limit = max(MAX_UNPACKED, MAX_RATIO * path.stat().st_size)
        with gzip.open(path) as stream:
            # Unpacking once and keeping nothing costs far less than parsing up to the limit.
            if stream.seek(limit + 1) > limit:
                raise UnreadableError(
                    f"it unpacks to more than the limit of {limit:,} bytes; if that is intended, "
                    "unpack it first"
                )
            stream.seek(0)
            yield stream
    else:
        with path.open("rb") as plain:
            yield plain


@contextmanager
def writing(file: File) -> Iterator[Any]:
    """Yield something to write text to. A path is replaced only when the block succeeds."""
    path = path_of(file)
    try:
        if path is None:
            stream: Any = file
            yield file if hasattr(file, "encoding") else codecs.getwriter("utf-8")(stream)
            return
        with replacing(path) as temporary, temporary.open("wb") as stream:
            if path.suffix.lower() == ".gz":
                # No name and no time in the header, so that equal data gives equal bytes.
                stream = gzip.GzipFile("", "wb", 6, stream, mtime=0)
            with io.TextIOWrapper(stream, "utf-8", newline="") as text:
                yield text
    except UnicodeEncodeError as error:
        raise DataError(f"{name_of(file)}: some text cannot be written: {error}") from None
