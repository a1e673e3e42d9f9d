"""Fit the columns and labels of a new data set to those that a model was trained on, by name.

This needs neither scikit-learn nor pandas, so that `wekatwin predict` starts quickly.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from difflib import get_close_matches
from typing import Literal

import numpy as np

from wekatwin.arrays import Floats
from wekatwin.data.arff.dates import parse_date
from wekatwin.data.csv.cells import NUMBER, folded, is_missing_word
from wekatwin.data.dataset import Dataset, declared
from wekatwin.data.examples import Examples, Header, as_classes
from wekatwin.data.schema import TEXT_KINDS, Attribute, Schema, label_text
from wekatwin.errors import DataError

#: What becomes of a label that the model does not know. With "mostly missing" it is missing, but
#: a column in which no label is known is an error.
Unseen = Literal["error", "missing", "mostly missing"]


def matched_columns(
    data: Dataset,
    header: Header,
    unseen: Unseen,
    named: bool = True,
    ignored: Sequence[str] = (),
    class_column: str | None = None,
) -> Floats:
    """Return the cells of `data` as predictors × rows under `header`.

    Unless `named`, only the columns' order counts. `ignored` columns may be there or not.
    `class_column` is the name of the class in `data`, if that is not the header's name for it.
    """
    if header.mapping:
        names = [attribute.name for attribute in header.predictors]
        positions = header.mapping.positions(names, data.schema.names)
        unseen = "mostly missing" if unseen == "error" else unseen
    else:
        target = _class_position(data, header, named, class_column)
        positions = _positions(data, header, named, ignored, target)
    columns = np.full((len(header.predictors), len(data)), np.nan)
    unread = _unread_texts(header, ignored)
    for column, position in enumerate(positions):
        wanted = header.predictors[column]
        if position is None:
            continue
        is_text = wanted.kind == "string" and data.schema.attributes[position].labels
        if is_text or wanted.name not in unread:  # unread, it may hold anything; -p prints texts
            columns[column] = _matched(data, position, wanted, unseen)
    if unseen == "mostly missing":
        refuse_unknown_columns(columns, header, lambda column: _labels_in(data, positions[column]))
    return columns


def _unread_texts(header: Header, ignored: Sequence[str]) -> set[str]:
    texts = {each.name for each in header.predictors if each.kind in TEXT_KINDS}
    return texts.intersection(ignored)


def _labels_in(data: Dataset, position: int | None) -> tuple[Sequence[str], int]:
    if position is None:
        return (), 0
    cells = data.values[:, position]
    cells = cells[~np.isnan(cells)]
    return data.schema.attributes[position].labels or [*map(label_text, set(cells))], len(cells)


def matched_classes(
    data: Dataset, header: Header, unseen: Unseen, named: bool = True, column: str | None = None
) -> Floats:
    """Return each row's class, as a label's code or a number. NaN where `data` gives none."""
    position = _class_position(data, header, named, column)
    if position is None:
        return np.full(len(data), np.nan)
    found, wanted = data.schema.attributes[position], header.class_attribute
    if unseen == "missing" and not _may_spell(found, wanted):
        return np.full(len(data), np.nan)  # a dummy, such as 0 for words
    return _matched(data, position, wanted, unseen)


def _may_spell(found: Attribute, wanted: Attribute) -> bool:
    """False if one column holds numbers and the other only words."""
    if (found.kind == "numeric") == (wanted.kind == "numeric"):
        return True
    return any(map(NUMBER.fullmatch, found.labels + wanted.labels))


def spare_columns(names: Sequence[str], header: Header, ignored: Sequence[str]) -> set[int]:
    """Return the positions in `names` of the columns that were `ignored` in training."""
    given = {*ignored, *(part.strip() for item in ignored for part in item.split(","))}
    needed = {attribute.name for attribute in (*header.predictors, header.class_attribute)}
    return {
        position
        for position, name in enumerate(names)
        if name not in needed and given & {name, str(position), str(position - len(names))}
    }


def named_as_in(data: Dataset, header: Header) -> Dataset:
    """Give columns without names the header's, in its order. The class may be left out."""
    names = [attribute.name for attribute in header.predictors]
    if len(data.schema.attributes) == len(names) + 1:
        names.insert(header.target, header.class_attribute.name)
    if len(data.schema.attributes) != len(names):
        raise _wrong_width(data, header)
    pairs = zip(data.schema.attributes, names, strict=True)
    attributes = tuple(replace(attribute, name=name) for attribute, name in pairs)
    return replace(data, schema=Schema(attributes, data.schema.target))


def _wrong_width(data: Dataset, header: Header) -> DataError:
    return DataError(
        f"{data.name} has {len(data.schema.names)} columns. Without names to go by, the model "
        f"takes the {len(header.predictors)} that it was trained on, and perhaps the class."
    )


def matched_examples(
    data: Dataset, header: Header, unseen: Unseen, named: bool = True, ignored: Sequence[str] = ()
) -> Examples:
    """Return `matched_columns` with the rows' classes and weights."""
    columns = matched_columns(data, header, unseen, named, ignored)
    y = matched_classes(data, header, unseen, named)
    own = with_own_contents(header, data, named)
    return Examples(own, columns, as_classes(y, header.class_attribute), data.weights, data.sparse)


def with_own_contents(header: Header, data: Dataset, named: bool = True) -> Header:
    """Return `header` with the texts and bags of `data`, to which its matched cells still point."""
    attributes = list(header.schema.attributes)
    if not any(attribute.kind in TEXT_KINDS for attribute in attributes):
        return header
    own = data if named else named_as_in(data, header)
    found = dict(zip(own.schema.names, own.schema.attributes, strict=True))
    for position, wanted in enumerate(attributes):
        given = found.get(wanted.name, wanted)
        if wanted.kind == "string":
            attributes[position] = replace(wanted, labels=given.labels)
        elif wanted.attributes and given.kind == "relational":
            if declared(given.attributes) != declared(wanted.attributes):
                raise DataError(
                    f"{data.name}: column {wanted.name!r} declares other columns or labels within "
                    "it than it did in training."
                )
            attributes[position] = replace(given, weight=wanted.weight)
    return Header.of(Schema(tuple(attributes), header.schema.target))


def _class_position(data: Dataset, header: Header, named: bool, column: str | None) -> int | None:
    names = data.schema.names
    if column is None and not named:
        return data.schema.target if len(names) > len(header.predictors) else None
    name = header.class_attribute.name if column is None else column
    return names.index(name) if name in names else None


def _positions(
    data: Dataset, header: Header, named: bool, ignored: Sequence[str], target: int | None
) -> list[int | None]:
    """Return where each of the model's predictors is in `data`."""
    found = {name: i for i, name in enumerate(data.schema.names) if i != target}
    wanted = [attribute.name for attribute in header.predictors]
    if not wanted:  # such as a ZeroR that WEKA saved without its header
        return []
    if not named:
        if len(found) != len(wanted):
            raise _wrong_width(data, header)
        return [*found.values()]

    extra = sorted(found.keys() - wanted, key=found.__getitem__)
    optional = _unread_texts(header, ignored)
    if absent := [name for name in wanted if name not in found and name not in optional]:
        near = get_close_matches(absent[0], extra, 1)
        hint = f" Is {near[0]!r} meant to be {absent[0]!r}?" if near else ""
        raise DataError(f"{data.name} lacks {_columns(absent)}, which the model needs.{hint}")
    spare = spare_columns(data.schema.names, header, ignored)
    if extra := [name for name in extra if found[name] not in spare]:
        raise DataError(
            f"{data.name} has {_columns(extra)}, which the model does not know. Leave a column "
            "out with --ignore (in Python, Dataset.drop), or name it as the class with --target."
        )
    return [found.get(name) for name in wanted]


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
    if found.kind in ("nominal", "string") and wanted.kind == "string":
        values = None
    elif found.kind in ("nominal", "string"):
        values = _from_texts([found.labels[int(code)] for code in distinct], wanted, unseen)
    elif found.kind == "numeric" and wanted.kind == "nominal":
        values = codes_of_texts([*map(label_text, distinct)], wanted, unseen, are_numbers=True)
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
        return codes_of_texts(texts, wanted, unseen)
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


def codes_of_texts(
    texts: Sequence[str], wanted: Attribute, unseen: Unseen, are_numbers: bool = False
) -> list[float]:
    """Return the code of the label that each text is or, failing that, spells in another way.

    Texts that `are_numbers` have lost their spelling: 1 may be the label "01" as well as "1".
    """
    codes = {label: float(code) for code, label in enumerate(wanted.labels)}
    if not are_numbers and codes.keys() >= set(texts):
        return [codes[text] for text in texts]
    meaning, spellings = _value if are_numbers else _plain, defaultdict(list)
    for label in wanted.labels:
        spellings[meaning(label)].append(label)
    if are_numbers and spellings.keys() == {None}:
        raise DataError(f"holds numbers, but the model's labels are {_listed(wanted.labels)}.")
    values = []
    for text in texts:
        labels = [text] if text in codes and not are_numbers else spellings[meaning(text)]
        if len(labels) > 1:
            raise DataError(
                f"holds {text!r}, which may be any of the labels {_listed(labels)}. Give it as "
                "text (in CSV, in quotes), spelt as in training."
            )
        values.append(codes[labels[0]] if labels else _unseen(text, wanted, unseen))
    return values


def _plain(label: str) -> object:
    """Leave out what differs between two spellings of a label: case, spacing, and 1.0 for 1."""
    text = folded(label)
    return text.removesuffix(".0") if NUMBER.fullmatch(text) else text


def _value(label: str) -> object:
    return float(label) if NUMBER.fullmatch(label) else None


def refuse_unknown_columns(
    columns: Floats, header: Header, given: Callable[[int], tuple[Sequence[str], int]]
) -> None:
    """Refuse nominal columns in which no label is known. One value alone is just a new label.

    `given` returns the labels of a predictor as the user gave it, and how many cells hold one.
    """
    n_unknown = 0
    for position in np.flatnonzero(header.is_nominal & np.isnan(columns).all(axis=1)).tolist():
        wanted, (labels, n_cells) = header.predictors[position], given(position)
        if set(map(_plain, labels)).isdisjoint(map(_plain, wanted.labels)):
            n_unknown += n_cells
        if n_unknown > 1:
            raise DataError(
                f"The model knows none of the labels in column {wanted.name!r}: it holds "
                f"{_listed(labels)}, and training had {_listed(wanted.labels)}. Spell them as in "
                "training or, if they are all new, give them as missing values."
            )


def _unseen(text: str, wanted: Attribute, unseen: Unseen) -> float:
    if unseen == "error":
        raise DataError(
            f"has the label {text!r}, which the model does not know "
            f"(it knows {_listed(wanted.labels) or 'none'})."
        )
    return np.nan


def _columns(names: Sequence[str]) -> str:
    return f"the {'columns' if len(names) > 1 else 'column'} {_listed(names)}"


def _listed(texts: Sequence[str], most: int = 8) -> str:
    more = f" and {len(texts) - most} more" if len(texts) > most else ""
    return ", ".join(map(repr, texts[:most])) + more
