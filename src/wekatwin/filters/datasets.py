"""Filters on whole Datasets, which need have no class, as on WEKA's command line."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from wekatwin.data.dataset import Dataset
from wekatwin.data.examples import Examples, Header, check_cells, no_classes
from wekatwin.data.matching import matched_classes, matched_columns, with_own_contents
from wekatwin.data.schema import Schema
from wekatwin.errors import DataError, NoTwinError
from wekatwin.filters.base import Filter
from wekatwin.release import Release
from wekatwin.schemes.scheme import Context


def filtered_batches(
    filter: Filter, batches: Sequence[Dataset], release: Release, check_rows: bool = True
) -> list[Dataset]:
    """Fit `filter` to the first of `batches`, which have one header, and return each filtered.

    WEKA's command line does not `check_rows`: it lets weights and missing classes through.
    """
    filter.check_release(release)
    first, *later = map(as_examples, batches)
    try:
        if check_rows:
            filter.check_rows(first, release)
        transform, first = filter.run(first, Context(release))
    except DataError as error:
        raise DataError(f"{batches[0].name}: {error}") from None
    if first.header.width == 0:
        raise DataError(f"{batches[0].name}: {filter.label!r} leaves no column.")
    return [
        _with_class_of(batches[0], replace(rows.to_dataset(), relation=first.header.relation))
        for rows in [first, *map(transform.apply, later)]
    ]


def as_later_batch(test: Dataset, train: Dataset) -> Dataset:
    """Return `test` under the header of `train`. Columns and labels are matched by name."""
    header = Header.of(train.schema)
    if test.schema.attributes == train.schema.attributes:
        return replace(test, schema=with_own_contents(header, test).schema)
    columns = matched_columns(test, header, "error")
    if header.has_class:
        columns = np.insert(columns, header.target, matched_classes(test, header, "error"), axis=0)
    return replace(test, values=columns.T, schema=with_own_contents(header, test).schema)


def as_examples(data: Dataset) -> Examples:
    """A class of strings or dates, which no twin can use, is taken for one more column."""
    try:
        check_cells(data)
    except DataError as error:  # such as column weights or infinity, which WEKA's filters take
        raise NoTwinError(str(error), "A filter on such data") from None
    schema = data.schema
    if schema.target is not None and schema.class_attribute.kind in ("nominal", "numeric"):
        return Examples.of(data)
    header = Header.of(Schema(schema.attributes, None), data.relation)
    columns, y = np.ascontiguousarray(data.values.T), no_classes(header, len(data))
    return Examples(header, columns, y, data.weights, data.sparse)


def _with_class_of(given: Dataset, filtered: Dataset) -> Dataset:
    """Name the class again, if the filter was not told of it and has kept it."""
    target = None if given.schema.target is None else given.schema.class_attribute
    if filtered.schema.target is not None or target not in filtered.schema.attributes:
        return filtered
    attributes = filtered.schema.attributes
    return replace(filtered, schema=Schema(attributes, attributes.index(target)))
