"""`weka_filter`: any of WEKA's filters, on its twin or on real WEKA."""

from collections.abc import Iterable
from contextlib import nullcontext, suppress
from dataclasses import replace
from typing import Any, overload

import numpy as np

from wekatwin.api.engines import chosen_release
from wekatwin.bridge.engine import shared_engine
from wekatwin.bridge.tables import from_arrays
from wekatwin.data.dataset import Dataset, target_of
from wekatwin.data.examples import Header
from wekatwin.data.matching import matched_classes, matched_columns, with_own_contents
from wekatwin.data.sources import DataLike, as_dataset
from wekatwin.errors import DataError, NoTwinError, SchemeError
from wekatwin.files import PathLike
from wekatwin.filters.base import Filter
from wekatwin.filters.datasets import filtered_batches
from wekatwin.release import RELEASES
from wekatwin.schemes.parser import parse_scheme
from wekatwin.schemes.pasted import plain_command


@overload
def weka_filter(data: DataLike, scheme: str, *, test: None = None, **weka: Any) -> Dataset: ...
@overload
def weka_filter(
    data: DataLike, scheme: str, *, test: DataLike, **weka: Any
) -> tuple[Dataset, Dataset]: ...
def weka_filter(  # type: ignore[misc]
    data: DataLike,
    scheme: str,
    *,
    test: DataLike | None = None,
    engine: str = "auto",
    weka_version: str | None = None,
    jars: Iterable[PathLike] = (),
    timeout: float | None = None,
) -> Dataset | tuple[Dataset, Dataset]:
    """Run one of WEKA's filters, and return the filtered Dataset.

    Parameters
    ----------
    data : Dataset, path or bundled name
        The filter is told its class, as in the Explorer. If the filter removes the class, the
        result has none.
    scheme : str
        The filter's command line. Package names may be left out, at any depth.
    test : Dataset, path or bundled name, optional
        Also apply the filter, as fitted on `data`, to these rows, and return both, as WEKA's batch
        mode (``-b``) does. Columns and labels are matched by name. The class may be left out.
    engine : {"auto", "python", "weka"}, default="auto"
        "auto" takes the twin if there is one, and otherwise real WEKA, which needs Java.
    weka_version, jars, timeout
        As in `cross_validate`.

    Examples
    --------
    >>> scheme = 'AttributeSelection -E InfoGainAttributeEval -S "Ranker -N 2"'
    >>> weka_filter("labor", scheme).schema.names
    ['wage-increase-first-year', 'wage-increase-second-year', 'class']
    """
    if not isinstance(scheme, str):
        raise SchemeError(f"A filter's command line is text, not a {type(scheme).__name__}.")
    train = as_dataset(data)
    batches = [train]
    if test is not None:
        batches.append(_matched(as_dataset(test, like=train.schema), train))
    release = chosen_release(scheme, weka_version, jars) or RELEASES["3.9"]
    if engine not in ("auto", "python", "weka"):
        raise SchemeError(f'engine must be "auto", "python" or "weka", not {engine!r}.')
    filtered = []
    if engine != "weka":
        with suppress(NoTwinError) if engine == "auto" else nullcontext():
            filtered = filtered_batches(parse_scheme(Filter, scheme), batches, release)
    if not filtered:
        tables = shared_engine(release, jars, timeout).filter(plain_command(scheme), batches)
        target = _class_position(tables[0], train, scheme)
        filtered = [from_arrays(table | {"target": target}) for table in tables]
    return filtered[0] if test is None else (filtered[0], filtered[1])


def _matched(test: Dataset, train: Dataset) -> Dataset:
    """Return `test` under the header of `train`."""
    if test.schema.attributes != train.schema.attributes:
        has_class = train.schema.target is not None
        header = Header.of(train.schema if has_class else as_dataset(train, target=-1).schema)
        if not has_class and header.class_attribute.name not in test.schema.names:
            raise DataError(f"{test.name} lacks the column {header.class_attribute.name!r}.")
        columns, y = matched_columns(test, header, "error"), matched_classes(test, header, "error")
        values = np.insert(columns, header.target, y, axis=0).T
        test = replace(test, values=values, schema=with_own_contents(header, test).schema)
    return as_dataset(test, target=target_of(train))


def _class_position(table: dict[str, Any], given: Dataset, scheme: str) -> int:
    """Where the filter says that the class is, or else where its name is; -1 if it is gone."""
    names = [attribute["name"] for attribute in table["attributes"]]
    if not names:
        raise DataError(f"{given.name}: {scheme!r} leaves no column.")
    if table["target"] < 0 and target_of(given) in names:
        return names.index(target_of(given))
    return table["target"]
