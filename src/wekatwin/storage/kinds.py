"""Tell a model file from a data file by how it starts, without importing NumPy."""

import gzip
import re
import zlib
from pathlib import Path

_STARTS = {
    rb"PK\x03\x04.*manifest\.npy": "a wekatwin model",
    rb"\xac\xed\x00\x05(?!sr\x00.weka\.core\.Instances)": "a WEKA model",
}


def model_kind(path: Path) -> str | None:
    """Say in words which kind of model `path` holds; None if it is no model, or no file."""
    try:
        if not path.is_file():  # reading a pipe would take its first bytes from the next reader
            return None
        with path.open("rb") as file:
            is_packed = file.peek(2).startswith(b"\x1f\x8b")
            start = (gzip.GzipFile(fileobj=file) if is_packed else file).read(100)
    except (OSError, EOFError, zlib.error):
        return None
    return next((kind for sign, kind in _STARTS.items() if re.match(sign, start, re.DOTALL)), None)
