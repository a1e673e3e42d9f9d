import pytest

from wekatwin.data.mapping import InputMapping
from wekatwin.errors import DataError


@pytest.mark.parametrize(
    ("given", "cause"),
    [(["age", "Net_Pay"], "'net-pay', but has 'Net_Pay'"), (["x", "y"], "none of the model's")],
)
def test_a_misspelt_column_is_not_taken_for_an_absent_one(given, cause):
    with pytest.raises(DataError, match=cause):
        InputMapping(trim=False, ignore_case=False).positions(["age", "net-pay"], given)
