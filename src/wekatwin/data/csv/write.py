"""Write CSV in UTF-8: data sets, predictions and tables. No text in them runs as a formula."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from math import isnan
from typing import TYPE_CHECKING, Any

from numpy.typing import NDArray

from wekatwin.data.arff.write import cell_writer
from wekatwin.data.csv.cells import folded, is_missing_word, label_field
from wekatwin.data.dataset import Dataset, has_weights
from wekatwin.data.schema import Attribute
from wekatwin.data.text_files import File, writing
from wekatwin.errors import DataError

if TYPE_CHECKING:
    import pandas as pd


def write_csv(data: Dataset, file: File) -> None:
    """Write `data` so that `read_csv` gives the same numbers and label texts."""
    attributes = data.schema.attributes
    writers = [_cell_writer(attribute, attribute is attributes[-1]) for attribute in attributes]
    if has_weights(data):
        raise DataError(
            f"{data.name}: CSV has no place for the weights. Write ARFF, or say --drop-weights."
        )
    rows = (zip(writers, row.tolist(), strict=True) for row in data.values)
    _write(file, data.schema.names, (["" if isnan(v) else f(v) for f, v in row] for row in rows))


def _cell_writer(attribute: Attribute, is_last: bool) -> Callable[[float], str]:
    if attribute.kind == "relational":
        raise DataError(f"CSV cannot hold the relational column {attribute.name!r}; use --ignore")
    if is_last and attribute.kind == "numeric":
        return repr  # the class on reading, where 1 may be a label and 1.0 is a number
    # Out of quotes, Yes and yes would be read as one label, and - perhaps as missing.
    spellings = Counter(map(folded, attribute.labels))

    def field(text: str) -> str:
        return label_field(text, in_quotes=is_missing_word(text) or spellings[folded(text)] > 1)

    return cell_writer(attribute, field)


def write_predictions(
    file: File,
    places: Mapping[str, Iterable[Any]],
    labels: Sequence[str],
    actual: NDArray[Any],
    predicted: NDArray[Any],
    proba: NDArray[Any],
) -> None:
    """Write a line a prediction: the columns in `places`, both classes, and the probabilities.

    Without `labels` the class is numeric, and has no probabilities.
    """
    if not labels:
        numbers = ([str(n).replace("nan", "?") for n in each.flat] for each in (actual, predicted))
        lines = zip(*places.values(), *numbers, strict=True)
        _write(file, [*places, "actual", "predicted"], (list(map(str, line)) for line in lines))
        return
    fields = dict(enumerate(map(label_field, labels)))
    classes = [[fields.get(code, "?") for code in codes.flat] for codes in (actual, predicted)]
    rows = zip(*places.values(), *classes, *proba.reshape(-1, len(labels)).T, strict=True)
    names = [*places, "actual", "predicted", *(f"p_{label}" for label in labels)]
    _write(file, names, (list(map(str, row)) for row in rows))


def write_table(frame: pd.DataFrame, file: File) -> None:
    """Write a table of results, without its index."""
    cells = frame.astype(object).where(frame.notna(), "").to_numpy()
    rows = ([label_field(c) if c and isinstance(c, str) else str(c) for c in row] for row in cells)
    _write(file, map(str, frame.columns), rows)


def _write(file: File, names: Iterable[str], rows: Iterable[list[str]]) -> None:
    with writing(file) as text:
        text.write(",".join(map(label_field, names)) + "\n")
        for fields in rows:
            # A row of empty cells would be taken for a blank line.
            text.write(",".join(fields if any(fields) else ["?"] * len(fields)) + "\n")
