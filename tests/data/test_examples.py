import io

import numpy as np
import pytest

import wekatwin as wt
from wekatwin import arrays
from wekatwin.data import examples
from wekatwin.data.examples import Examples

SPARSE = """@relation r
@attribute a {p,q}
@attribute b numeric
@attribute c {p,q}
@attribute d numeric
@attribute e {p,q}
@data
{0 q,1 2.5}
{1 ?,3 -4,4 q}
{}
{2 q,4 ?}
"""


@pytest.mark.parametrize("target", ["a", "c", "e"])
@pytest.mark.parametrize("rows", [[3, 1, 1, 0, 2], []])
def test_a_large_sparse_table_gives_the_bits_of_a_small_one(target, rows, monkeypatch):
    def taken():
        data = wt.read_arff(io.StringIO(SPARSE), target=target)
        data.values[2, 1] = -0.0
        return Examples.of(data, allow_view=True).take(np.array(rows, int)).columns

    small = taken()
    monkeypatch.setattr(arrays, "MANY_CELLS", 1)
    monkeypatch.setattr(examples, "MANY_CELLS", 1)
    large = taken()
    assert large.flags.c_contiguous and large.flags.writeable
    assert (large.shape, large.tobytes()) == (small.shape, small.tobytes())
