"""Fit the columns and labels of a new data set to those that a model was trained on, by name.

This needs neither scikit-learn nor pandas, so that `wekatwin predict` starts quickly.
"""

from collections.abc import Sequence
from difflib import get_close_matches
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from wekatwin.data.csv_cells import NUMBER, is_missing_word
from wekatwin.data.dataset import Dataset
from wekatwin.data.dates import parse_date
from wekatwin.data.examples import Examples
from wekatwin.data.schema import Attribute
from wekatwin.errors import DataError
from wekatwin.learners.trained import Trained

Floats = NDArray[np.float64]
#: What becomes of a label that the model does not know.
Unseen = Literal["error", "missing"]


def matched_rows(data: Dataset, trained: Trained, unseen: Unseen) -> Examples:
    """Return the rows of `data` as `trained` takes them."""
    predictors = trained.header.predictors
    columns = np.empty((len(predictors), len(data)))
    for column, position in enumerate(_positions(data, trained)):
        columns[column] = _matched(data, position, predictors[column], unseen)
    return trained.rows(columns, data.sparse)


def matched_classes(data: Dataset, trained: Trained) -> NDArray[np.int64]:
    """Return each row's class as the model counts them: -1 if missing, or if there is no column."""
    wanted, names = trained.header.class_attribute, data.schema.names
    if not trained.named and len(names) > len(trained.header.predictors):
        position = len(names) - 1
    elif trained.named and wanted.name in names:
        position = names.index(wanted.name)
    else:
        return np.full(len(data), -1)
    return np.nan_to_num(_matched(data, position, wanted, "error"), nan=-1).astype(np.int64)


def _positions(data: Dataset, trained: Trained) -> Sequence[int]:
    """Return where each of the model's predictors is in `data`."""
    header, found = trained.header, {name: i for i, name in enumerate(data.schema.names)}
    wanted = [attribute.name for attribute in header.predictors]
    if not trained.named:
        if len(found) - len(wanted) not in (0, 1):
            raise DataError(
                f"{data.name} has {len(found)} columns. The model was trained on {len(wanted)} "
                "without names, so it takes that many, in order, and perhaps the class after them."
            )
        return range(len(wanted))

    known = {*wanted, header.class_attribute.name}
    extra = [name for name in found if name not in known]
    if absent := [name for name in wanted if name not in found]:
        near = get_close_matches(absent[0], extra, 1)
        hint = f" Is {near[0]!r} meant to be {absent[0]!r}?" if near else ""
        raise DataError(f"{data.name} lacks {_columns(absent)}, which the model needs.{hint}")
    ignored = {*trained.ignored, *(p.strip() for item in trained.ignored for p in item.split(","))}
    if extra := [name for name in extra if not {name, str(found[name])} & ignored]:
        raise DataError(
            f"{data.name} has {_columns(extra)}, which the model does not know. "
            "Leave out what it should not see with --ignore (in Python, ignore= or Dataset.drop)."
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
    if found.kind == "numeric" and not known.all() and any(map(is_missing_word, wanted.labels)):
        word = next(filter(is_missing_word, wanted.labels))
        if known.any():
            raise DataError(
                f"was read as numbers with gaps, and a gap may be the model's label {word!r}. "
                "Put the column's labels in quotes."
            )
    if not known.any():
        return result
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
