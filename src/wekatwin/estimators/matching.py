"""Fit the columns and labels of a new data set to those that a model was trained on, by name.

This needs neither scikit-learn nor pandas, so that `wekatwin predict` starts quickly.
"""

from collections.abc import Sequence
from difflib import get_close_matches
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from wekatwin.data.csv.cells import NUMBER, is_missing_word
from wekatwin.data.dataset import Dataset
from wekatwin.data.dates import parse_date
from wekatwin.data.examples import Examples
from wekatwin.data.schema import Attribute
from wekatwin.errors import DataError
from wekatwin.learners.trained import Trained

Floats = NDArray[np.float64]
#: What becomes of a label that the model does not know.
Unseen = Literal["error", "missing"]


def matched_rows(
    data: Dataset, trained: Trained, unseen: Unseen, class_column: str | None = None
) -> Examples:
    """Return the rows of `data` as `trained` takes them.

    `class_column` is the name of the class in `data`, if that is not the model's name for it.
    """
    predictors = trained.header.predictors
    columns = np.empty((len(predictors), len(data)))
    for column, position in enumerate(_positions(data, trained, class_column)):
        columns[column] = _matched(data, position, predictors[column], unseen)
    return trained.rows(columns, data.sparse)


def matched_classes(
    data: Dataset, trained: Trained, class_column: str | None = None
) -> NDArray[np.int64]:
    """Return each row's class as the model counts them: -1 if missing, or if there is no column."""
    position = _class_position(data, trained, class_column)
    if position is None:
        return np.full(len(data), -1)
    codes = _matched(data, position, trained.header.class_attribute, "error")
    return np.nan_to_num(codes, nan=-1).astype(np.int64)


def _class_position(data: Dataset, trained: Trained, class_column: str | None) -> int | None:
    header, names = trained.header, data.schema.names
    if class_column is None and not trained.named:
        return data.schema.target if len(names) > len(header.predictors) else None
    name = header.class_attribute.name if class_column is None else class_column
    return names.index(name) if name in names else None


def _positions(data: Dataset, trained: Trained, class_column: str | None) -> list[int]:
    """Return where each of the model's predictors is in `data`."""
    target = _class_position(data, trained, class_column)
    found = {name: i for i, name in enumerate(data.schema.names) if i != target}
    wanted = [attribute.name for attribute in trained.header.predictors]
    if not trained.named:
        if len(found) != len(wanted):
            raise DataError(
                f"{data.name} has {len(data.schema.names)} columns. The model was trained on "
                f"{len(wanted)} without names, so it takes that many, and perhaps the class."
            )
        return list(found.values())

    extra = sorted(found.keys() - wanted, key=found.__getitem__)
    if absent := [name for name in wanted if name not in found]:
        near = get_close_matches(absent[0], extra, 1)
        hint = f" Is {near[0]!r} meant to be {absent[0]!r}?" if near else ""
        raise DataError(f"{data.name} lacks {_columns(absent)}, which the model needs.{hint}")
    ignored = {*trained.ignored, *(p.strip() for item in trained.ignored for p in item.split(","))}
    if extra := [name for name in extra if not {name, str(found[name])} & ignored]:
        raise DataError(
            f"{data.name} has {_columns(extra)}, which the model does not know. Leave a column "
            "out with --ignore (in Python, Dataset.drop), or name it as the class with --target."
        )
    return [found[name] for name in wanted]


def _matched(data: Dataset, position: int, wanted: Attribute, unseen: Unseen) -> Floats:
    found, cells = data.schema.attributes[position], data.values[:, position]
    try:
        return _recoded(cells, found, wanted, unseen)
    except DataError as error:
        raise DataError(f"{data.name}: column {found.name!r} {error}") from None


def _recoded(cells: Floats, found: Attribute, wanted: Attribute, unseen: Unseen) -> Floats:
    """A CSV file declares no types, so its numbers may be labels and its labels numbers."""
    known, result = ~np.isnan(cells), np.full(len(cells), np.nan)
    if not known.any():
        return result
    words = [label for label in wanted.labels if is_missing_word(label)]
    if words and found.kind == "numeric" and not known.all():
        raise DataError(
            f"was read as numbers with gaps, and a gap may be the model's label {words[0]!r}. "
            "Put the column's labels in quotes."
        )
    distinct, codes = np.unique(cells[known], return_inverse=True)
    if found.kind in ("nominal", "string"):
        values = _from_texts([found.labels[int(code)] for code in distinct], wanted, unseen)
    elif found.kind == "numeric" and wanted.kind == "nominal":
        values = codes_of_numbers(distinct, wanted, unseen)
    elif found.kind == wanted.kind:
        values = None
    else:
        raise DataError(f"is {found.kind}, but in the model it is {wanted.kind}.")
    result[known] = cells[known] if values is None else np.take(values, codes)
    if np.isinf(result).any():
        raise DataError("holds infinity. Give a number, or mark the value as missing.")
    return result


def _from_texts(texts: list[str], wanted: Attribute, unseen: Unseen) -> list[float]:
    if wanted.kind == "nominal":
        index = {label: float(code) for code, label in enumerate(wanted.labels)}
        return [index[text] if text in index else _unseen(text, wanted, unseen) for text in texts]
    values = []
    for text in texts:
        if wanted.kind == "date":
            try:
                values.append(parse_date(text, wanted.date_format))
            except ValueError:
                raise DataError(
                    f"holds {text!r}, but in the model it is a date ({wanted.date_format})."
                ) from None
        elif NUMBER.fullmatch(text) or is_missing_word(text):
            values.append(np.nan if is_missing_word(text) else float(text))
        else:
            raise DataError(f"holds {text!r}, but in the model it is numeric.")
    return values


def codes_of_numbers(numbers: Floats, wanted: Attribute, unseen: Unseen) -> list[float]:
    """Return the code of the label that spells each number, as "01" and "1.0" spell 1."""
    spellings: dict[float, list[int]] = {}
    for code, label in enumerate(wanted.labels):
        if NUMBER.fullmatch(label):
            spellings.setdefault(float(label), []).append(code)
    if wanted.labels and not spellings:
        raise DataError(f"holds numbers, but the model's labels are {_listed(wanted.labels)}.")
    values = []
    for number in numbers.tolist():
        codes, text = spellings.get(number, []), str(number).removesuffix(".0")
        if len(codes) > 1:
            labels = _listed([wanted.labels[code] for code in codes])
            raise DataError(
                f"holds the number {text}, which may be any of the labels {labels}. "
                "Give the labels as text (in CSV, in quotes)."
            )
        values.append(float(codes[0]) if codes else _unseen(text, wanted, unseen))
    return values


def _unseen(text: str, wanted: Attribute, unseen: Unseen) -> float:
    if unseen == "error":
        raise DataError(
            f"has the label {text!r}, which the model does not know "
            f"(it knows {_listed(wanted.labels) or 'none'})."
        )
    return np.nan


def _columns(names: Sequence[str]) -> str:
    return f"the column{'s' * (len(names) > 1)} {_listed(names)}"


def _listed(texts: Sequence[str], most: int = 8) -> str:
    more = f" and {len(texts) - most} more" if len(texts) > most else ""
    return ", ".join(map(repr, texts[:most])) + more
