"""A model file's container: an `.npz` archive of plain arrays, one of which is a JSON manifest.

`numpy.load` opens it too, but believes every size that a file claims. This reader does not.
"""

import io
import json
import math
import zipfile
import zlib
from pathlib import Path
from typing import Any

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray

from wekatwin.files import replacing

Arrays = dict[str, NDArray[Any]]

#: We do not compress. An archive that someone else has may unpack to this many bytes, or to
#: MAX_RATIO times its size if that is more.
MAX_UNPACKED = 2**24
MAX_RATIO = 20

#: What reading raises for bytes that are not what they claim. An encrypted entry and a manifest
#: nested too deep are RuntimeErrors; NumPy reads an array's header as a Python literal.
DAMAGE = (
    zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, SyntaxError,
    ValueError, TypeError, LookupError, OverflowError,
)  # fmt: skip


def write_archive(path: Path, manifest: dict[str, Any], arrays: Arrays) -> None:
    """Replace `path`. The same model always gives the same bytes."""
    entries = {"manifest": np.array(json.dumps(manifest), "<U")} | arrays
    with replacing(path) as temporary, zipfile.ZipFile(temporary, "w") as archive:
        for name, array in entries.items():
            with archive.open(zipfile.ZipInfo(f"{name}.npy"), "w", force_zip64=True) as entry:
                npy.write_array(entry, np.asarray(array, order="C"), (1, 0), allow_pickle=False)


class Archive:
    """Reads an array only when it is asked for, and only as much as the file really holds."""

    def __init__(self, content: bytes) -> None:
        self._zip = zipfile.ZipFile(io.BytesIO(content))
        entries, limit = self._zip.infolist(), max(MAX_UNPACKED, MAX_RATIO * len(content))
        if sum(entry.file_size for entry in entries) > limit:
            raise ValueError(f"it unpacks to more than the limit of {limit:,} bytes")

    def manifest(self) -> Any:
        """Return None if there is none."""
        if "manifest.npy" not in self._zip.namelist():
            return None
        return json.loads(self.array("manifest", "U").tobytes().decode("utf-32").rstrip("\0"))

    def array(self, name: str, kinds: str = "biuf") -> NDArray[Any]:
        """Raise KeyError if there is none of this name."""
        entry = self._zip.getinfo(f"{name}.npy")
        # Python bounds what it unpacks for these two methods, and not for bzip2 or LZMA.
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ValueError(f"the array {name} is compressed in an unknown way")
        with self._zip.open(entry) as stream:
            content = stream.read(entry.file_size)  # reaching the end checks the CRC
        header = io.BytesIO(content)
        if npy.read_magic(header) != (1, 0):
            raise ValueError(f"the array {name} has an unknown header")
        shape, fortran, dtype = npy.read_array_header_1_0(header)
        if dtype.kind not in kinds:
            raise ValueError(f"the array {name} holds {dtype}")
        if math.prod(shape) * dtype.itemsize != len(content) - header.tell():
            raise ValueError(f"the array {name} is not as large as its shape {shape} says")
        values = np.frombuffer(content, dtype, offset=header.tell())
        shaped = values.reshape(shape, order="F" if fortran else "C")
        return shaped.astype(dtype.newbyteorder("="), order="C")
