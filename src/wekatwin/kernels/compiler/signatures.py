"""What a kernel's machine code depends on: its source, and the kinds of its arguments."""

import hashlib
import re
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy import ndarray

_KERNELS = Path(__file__).parent.parent
_NUMBERS = frozenset([int, float, bool])
_IMPORT = re.compile(r"from wekatwin\.kernels([\w.]*) import (\([^)]*\)|.*)")


def source_digest(file: str) -> str | None:
    """Return a hash of a file and of every kernel file that it imports, directly or not."""
    if _read(file) is None:
        return None
    reached, digest = [file], hashlib.sha256()
    for each in reached:  # which grows meanwhile
        if found := _read(each):
            digest.update(found[0])
            reached += [imported for imported in found[1] if imported not in reached]
    return digest.hexdigest()


@cache
def _read(file: str) -> tuple[bytes, list[str]] | None:
    """Return a file's hash, and the kernel files that it may import; None if there is no file."""
    try:
        text = Path(file).read_bytes()
    except OSError:
        return None
    imported: list[str] = []
    for module, names in _IMPORT.findall(text.decode(errors="replace")):
        imported += _files_of(module, names)
    return hashlib.sha256(text).digest(), list(dict.fromkeys(imported))


@cache
def _files_of(module: str, names: str) -> list[str]:
    path = _KERNELS.joinpath(*module.split("."))
    if path.is_dir():
        return [f"{path / name}.py" for name in re.findall(r"\w+", names)]
    return [f"{path}.py"]


def signature(value: Any) -> str:
    """Describe an argument as far as Numba's type for it goes, alike in every process."""
    if isinstance(value, ndarray):
        layout = "C" if value.flags.c_contiguous else "F" if value.flags.f_contiguous else "A"
        return f"{value.dtype}[{value.ndim}, {layout}, writeable={value.flags.writeable}]"
    if isinstance(value, tuple):
        fields = getattr(value, "_fields", "")
        return f"{type(value).__name__}{fields}({', '.join(map(signature, value))})"
    if isinstance(value, int | float | np.number | np.bool_):
        return str(np.asarray(value).dtype)
    if value is None:
        return "None"
    raise TypeError(
        f"A kernel takes arrays, numbers, None and tuples of those, not {type(value).__name__}."
    )


def survey(values: tuple[Any, ...]) -> tuple[tuple[Any, ...], int]:
    """Return a key that differs whenever `signature` does, and the size of the largest array.

    Every call of a kernel pays for this, hence the one pass. Arrays in tuples have no size here.
    """
    key: list[Any] = []
    largest = 0
    for value in values:
        kind = type(value)
        if kind in _NUMBERS:
            key.append(kind)
        elif isinstance(value, ndarray):
            key += value.dtype, value.ndim, value.flags.num
            if value.size > largest:
                largest = value.size
        else:
            key += kind, survey(value)[0] if isinstance(value, tuple) else None
    return tuple(key), largest
