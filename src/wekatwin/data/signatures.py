"""Tell what a file is by how it starts. This imports no NumPy, so that commands start quickly."""

import gzip
import re
import zlib
from pathlib import Path

GZIP, JAVA_OBJECT, ZIP = b"\x1f\x8b", b"\xac\xed", b"PK"

_MODELS = {
    ZIP + rb"\x03\x04.*manifest\.npy": "a wekatwin model",
    JAVA_OBJECT + rb"\x00\x05(?!sr\x00.weka\.core\.Instances)": "a WEKA model",
}
_CONVERT = "WEKA converts it: wekatwin run {}Loader {{name}} > data.arff"
_NOT_DATA = {
    **{
        start: f"{kind}, not data. Give it as --model (in Python, to load_model)"
        for start, kind in _MODELS.items()
    },
    JAVA_OBJECT + rb"\x00\x05": "a serialized Java object. Have WEKA save the data as ARFF",
    ZIP + rb"\x03\x04.*(xl/|docProps/|opendocument)|\xd0\xcf\x11\xe0": (
        "an Excel or ODS workbook, not text. Save the sheet as CSV"
    ),
    ZIP + rb"\x03\x04": "a zip archive. Unpack it first",
    GZIP: "compressed with gzip. Unpack it, or end its name in .gz",
    rb"(\xef\xbb\xbf)?\s*+<(\?xml.*<(!DOCTYPE )?)?dataset\b": (
        f"XRFF, not ARFF. {_CONVERT.format('XRFF')}"
    ),
    rb"[-+.0-9eE]++([ \t]++[0-9]++:[-+.0-9eE]++)++[ \t0-9:]*+([\r\n#]|\Z)": (
        f"LibSVM's format, not ARFF. {_CONVERT.format('LibSVM')}"
    ),
}


def other_format(start: bytes, name: str) -> str | None:
    """Say what a file that is mistaken for ARFF or CSV is, and what to do with it."""
    words = _first_match(_NOT_DATA, start)
    return words and words.format(name=f'"{name}"' if " " in name else name)


def model_kind(path: Path) -> str | None:
    """Say in words which kind of model `path` holds; None if it is no model, or no file."""
    try:
        if not path.is_file():  # reading a pipe would take its first bytes from the next reader
            return None
        with path.open("rb") as file:
            is_packed = file.peek(2).startswith(GZIP)
            start = (gzip.GzipFile(fileobj=file) if is_packed else file).read(100)
    except (OSError, EOFError, zlib.error):
        return None
    return _first_match(_MODELS, start)


def _first_match(table: dict[bytes, str], start: bytes) -> str | None:
    return next((words for sign, words in table.items() if re.match(sign, start, re.DOTALL)), None)
