"""What the learners of this package share: each filters its rows into a table of numbers."""

from collections.abc import Iterable
from dataclasses import replace

from wekatwin.data.examples import Examples
from wekatwin.errors import DataError
from wekatwin.filters.base import Filter, fit_in_turn
from wekatwin.filters.transforms import Chain
from wekatwin.learners.base import DECIMAL_PLACES
from wekatwin.schemes.options import Number
from wekatwin.schemes.scheme import Context

RIDGE = Number("-R", 1e-8, examples=(0.5, 1e-3))
FOUR_DECIMALS = replace(DECIMAL_PLACES, default=4, shown="full", since="3.8.0")


def prepared(data: Examples, filters: Iterable[Filter], context: Context) -> tuple[Chain, Examples]:
    """Fit the filters in turn. Return what treats later rows, and the filtered training rows."""
    if len(data.y) == 0:
        raise DataError("There are no training rows with a known class and a weight above 0.")
    return fit_in_turn(filters, data, context)
