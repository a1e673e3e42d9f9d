"""`weka_filter`: any of WEKA's filters, on its twin or on real WEKA."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, overload

from wekatwin.api.engines import announce, chosen_release, on_engine, real_weka
from wekatwin.bridge.tables import from_arrays
from wekatwin.data.columns import Column
from wekatwin.data.dataset import Dataset, target_of
from wekatwin.data.sources import DataLike, as_dataset, is_frame
from wekatwin.errors import DataError, NoTwinError, SchemeError
from wekatwin.files import PathLike, listed_paths
from wekatwin.filters.base import Filter
from wekatwin.filters.datasets import as_later_batch, filtered_batches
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
    target: Column | None = None,
    test: DataLike | None = None,
    engine: str = "auto",
    weka_version: str | None = None,
    jars: Iterable[PathLike] = (),
    timeout: float | None = None,
) -> Dataset | tuple[Dataset, Dataset]:
    """Run one of WEKA's filters, and return the filtered Dataset.

    Parameters
    ----------
    data : Dataset, DataFrame, path or bundled name
        The filter is told its class, as in the Explorer. If the filter removes the class, the
        result has none.
    scheme : str
        The filter's command line. Package names may be left out, at any depth.
    target : str or int, optional
        The class column. By default a Dataset's own, a file's last, and none for a DataFrame.
    test : Dataset, DataFrame, path or bundled name, optional
        Also apply the filter, as fitted on `data`, to these rows, and return both, as WEKA's batch
        mode (``-b``) does. Columns and labels are matched by name. The class may be left out.
    engine : {"auto", "python", "weka"}, default="auto"
        "auto" takes the twin if there is one, and then starts no Java. Otherwise it runs real WEKA,
        and says so on standard error. The other two insist.
    weka_version, jars, timeout
        As in `cross_validate`.

    Examples
    --------
    >>> weka_filter("labor", "SMOTE -P 200").shape
    (97, 17)
    """
    if not isinstance(scheme, str):
        raise SchemeError(f"A filter's command line is text, not a {type(scheme).__name__}.")
    if target is None and is_frame(data) and "wekatwin" not in getattr(data, "attrs", {}):
        target = False  # or Standardize would silently pass over the last column
    train = as_dataset(data, target=target)
    batches, jars = [train], listed_paths(jars)
    if test is not None:
        batches.append(as_later_batch(as_dataset(test, like=train.schema), train))

    def on_twin() -> list[Dataset]:
        release = chosen_release(scheme, weka_version, jars) or RELEASES["3.9"]
        return filtered_batches(parse_scheme(Filter, scheme), batches, release)

    def on_weka(lack: NoTwinError | None) -> list[Dataset]:
        weka = real_weka(scheme, weka_version, jars, timeout=timeout, guarded=lack is not None)
        tables = weka.filter(plain_command(scheme), batches)
        if lack:  # only now, since a misspelling is no reason to announce WEKA
            announce(lack, scheme, weka)
        target = _class_position(tables[0], train, scheme)
        return [from_arrays(table | {"target": target}) for table in tables]

    first, *later = on_engine(engine, on_twin, on_weka)
    first = replace(first, id_columns=train.id_columns)
    return (first, later[0]) if later else first


def _class_position(table: dict[str, Any], given: Dataset, scheme: str) -> int:
    """Where the filter says that the class is, or else where its name is; -1 if it is gone."""
    names = [attribute["name"] for attribute in table["attributes"]]
    if not names:
        raise DataError(f"{given.name}: {scheme!r} leaves no column.")
    if table["target"] < 0 and target_of(given) in names:
        return names.index(target_of(given))
    return table["target"]
