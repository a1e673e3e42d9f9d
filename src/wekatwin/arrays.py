"""The kinds of array that the package passes around."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]
#: Row numbers and class codes. Unsigned, so that a kernel's indexing skips the test for a negative.
Codes = NDArray[np.uint32]
