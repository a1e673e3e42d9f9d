"""WEKA seeds its ensembles from the data: from the hash of one printed row."""

import numpy as np
from numpy.typing import NDArray

from wekatwin.data.examples import Examples
from wekatwin.data.sampling.java_text import row_text
from wekatwin.errors import DataError
from wekatwin.kernels import java_random
from wekatwin.release import Release


def text_hash(text: str) -> int:
    """Java's `String.hashCode`, over UTF-16 code units."""
    return java_random.string_hash(np.frombuffer(text.encode("utf-16-le", "surrogatepass"), "<u2"))


def data_generator(
    data: Examples, seed: int, release: Release, rows: NDArray[np.uint32] | None = None
) -> NDArray[np.int64]:
    """WEKA's `Instances.getRandomNumberGenerator`: `seed` plus the hash of a row that it picks.

    With `rows`, the table is just those rows of `data`, in that order.
    """
    among = range(len(data.y)) if rows is None else rows
    if len(among) == 0:
        raise DataError("There are no training rows with a known class.")
    row = int(among[java_random.below(java_random.generator(seed), len(among))])
    return java_random.generator(text_hash(row_text(data, row, release)) + seed)
