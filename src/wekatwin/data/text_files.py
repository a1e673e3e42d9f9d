"""Open a data file as text, whether it is a path, a gzipped path or an open file."""

import codecs
import gzip
import io
import os
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Any

from wekatwin.data.signatures import other_format
from wekatwin.errors import DataError
from wekatwin.files import PathLike, replacing

File = PathLike | IO[str] | IO[bytes] | gzip.GzipFile

#: A compressed file may unpack to this many bytes, or to MAX_RATIO times its size if that is more.
MAX_UNPACKED = 2**28
MAX_RATIO = 20

_CHUNK = 2**16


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
        with _opened(file, encoding) as text:
            yield text.read(_CHUNK).removeprefix("\ufeff")
            yield from iter(lambda: text.read(_CHUNK), "")
    except LookupError:
        raise DataError(f"unknown encoding {encoding!r}; try utf-8, latin-1 or utf-16") from None
    except UnicodeError as error:
        raise UnreadableError(f"{error}; name the encoding with encoding= or --encoding") from None
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise UnreadableError(f"it cannot be unpacked: {error}") from None


@contextmanager
def _opened(file: File, encoding: str) -> Iterator[Any]:
    with ExitStack() as cleanup:
        stream: Any = file
        if path := path_of(file):
            stream = cleanup.enter_context(path.open("rb"))
            if path.suffix.lower() == ".gz":
                stream = _unpacked(stream, path.stat().st_size)
            if what := other_format(stream.peek(_CHUNK), str(path)):
                raise UnreadableError(f"this is {what}")
        elif not hasattr(file, "read"):
            raise DataError(f"expected a path or an open file, not a {type(file).__name__}")
        if isinstance(stream.read(0), bytes):
            stream = io.TextIOWrapper(stream, encoding, "surrogateescape", newline="")
            cleanup.callback(stream.detach)  # or it would close the user's file
        yield stream


def _unpacked(packed: IO[bytes], size: int) -> gzip.GzipFile:
    stream, limit = gzip.GzipFile(fileobj=packed), max(MAX_UNPACKED, MAX_RATIO * size)
    # Unpacking once and keeping nothing costs far less than parsing up to the limit.
    if stream.seek(limit + 1) > limit:
        raise UnreadableError(
            f"it unpacks to more than the limit of {limit:,} bytes; if that is intended, "
            "unpack it first"
        )
    stream.seek(0)
    return stream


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
