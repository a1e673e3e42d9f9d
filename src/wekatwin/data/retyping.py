"""Turn a column's numbers into labels, or its labels into numbers."""

from dataclasses import replace
from typing import Literal

import numpy as np

from wekatwin.arrays import Floats
from wekatwin.data.arff.tokens import number_of
from wekatwin.data.schema import Attribute, label_text
from wekatwin.errors import DataError

ClassKind = Literal["nominal", "numeric"]

#: Up to so many different whole numbers are labels, and more than so many are amounts.
FEW_VALUES, MANY_VALUES = 10, 100


def usual_kind(n_different: int, n_rows: int) -> ClassKind | None:
    """Return what whole numbers are when nothing declares it. None if they may well be either.

    >>> [usual_kind(n_different, 400) for n_different in (10, 11, 100, 101)]
    ['nominal', None, None, 'numeric']
    """
    if n_different <= FEW_VALUES:
        return "nominal"
    return "numeric" if n_different > min(MANY_VALUES, n_rows / 2) else None


def as_nominal(attribute: Attribute, values: Floats) -> tuple[Attribute, Floats]:
    """Numbers become labels in rising order, as in WEKA's NumericToNominal."""
    if attribute.kind in ("date", "relational"):
        raise DataError(f"the {attribute.kind} column {attribute.name!r} cannot be nominal")
    if attribute.kind != "numeric":
        return replace(attribute, kind="nominal"), values
    known, codes = ~np.isnan(values), values.copy()
    numbers, codes[known] = np.unique(values[known], return_inverse=True)
    return replace(attribute, kind="nominal", labels=tuple(map(label_text, numbers))), codes


def as_numeric(attribute: Attribute, values: Floats) -> tuple[Attribute, Floats]:
    """Labels become the numbers that they spell, and dates milliseconds since 1970."""
    if attribute.kind == "relational":
        raise DataError(f"the relational column {attribute.name!r} cannot be numeric")
    numbers = [number_of(label.replace("−", "-")) for label in attribute.labels]
    if None in numbers:
        label = attribute.labels[numbers.index(None)]
        raise DataError(f"column {attribute.name!r} cannot be numeric: {label!r} is no number")
    if numbers:
        values = np.array([*numbers, np.nan])[np.nan_to_num(values, nan=-1).astype(np.int64)]
    return Attribute(attribute.name, weight=attribute.weight), values
