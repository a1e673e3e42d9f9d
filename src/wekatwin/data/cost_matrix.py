"""WEKA's cost matrices. Entry [i, j] is the cost of predicting class j for a row of class i."""

import math
import re
from pathlib import Path
from typing import Any

import numpy as np

from wekatwin.arrays import Floats
from wekatwin.data.sampling.java_text import aligned, double_text
from wekatwin.data.text_files import UnreadableError, read_chunks
from wekatwin.errors import USE_REAL_WEKA, DataError, NoTwinError
from wekatwin.files import PathLike
from wekatwin.release import RELEASES, Release

#: A line's number, and its words.
_Line = tuple[int, list[str]]


def as_cost_matrix(matrix: Any, n_classes: int) -> Floats:
    """Take an array, WEKA's text such as "[0 5; 1 0]", or the path of a cost file."""
    if isinstance(matrix, str) and matrix.lstrip().startswith("["):
        costs = parse_cost_matrix(matrix)
    elif isinstance(matrix, str | Path):
        return read_cost_matrix(matrix, n_classes)
    else:
        try:
            costs = np.array(matrix, float)
        except (TypeError, ValueError):
            raise DataError("A cost matrix is a square table of numbers.") from None
        if not np.isfinite(costs).all():
            raise DataError("A cost matrix has no missing or infinite entries.")
    _check_shape(costs.shape, n_classes, "The cost matrix")
    return costs


def parse_cost_matrix(text: str) -> Floats:
    """Read the text of -cost-matrix. As in WEKA, a short row ends with the usual costs.

    >>> parse_cost_matrix("[0 5; 1 0]").tolist()
    [[0.0, 5.0], [1.0, 0.0]]
    """
    place = f"The cost matrix {text!r}"
    inside = re.fullmatch(r"\s*\[([^,]*)\]\s*", text)
    rows = [row.split() for row in inside[1].split(";") if row.strip()] if inside else []
    if not rows:
        raise DataError(f"{place} is not written as [0 5; 1 0] is: with spaces, and no commas.")
    costs = 1 - np.eye(len(rows))
    for number, row in enumerate(rows):
        if len(row) > len(rows):
            raise DataError(f"{place} has {len(rows)} rows, but {len(row)} entries in one.")
        costs[number, : len(row)] = [_cost(word, place) for word in row]
    return costs


def read_cost_matrix(path: PathLike, n_classes: int) -> Floats:
    """Read a cost file: a line `K K` and K rows, or else WEKA's older lines of `i j cost`."""
    try:
        text = "".join(read_chunks(path, "utf-8"))
    except UnreadableError as error:
        raise DataError(f"{path}: {error}.") from None
    numbered = enumerate((line.partition("%")[0].split() for line in text.splitlines()), 1)
    lines = [(number, words) for number, words in numbered if words]
    if not lines:
        raise DataError(f"{path} holds no costs.")
    first = lines[0][1]
    is_older = len(first) == 3 and first[0] != first[1]
    return (_from_entries if is_older else _from_rows)(lines, n_classes, path)


def _from_rows(lines: list[_Line], n_classes: int, path: PathLike) -> Floats:
    (number, sizes), *rows = lines
    if len(sizes) < 2 or not sizes[0].isdecimal() or sizes[0] != sizes[1]:
        raise DataError(f"{path}, line {number}: expected the size, `{n_classes} {n_classes}`.")
    _check_shape((int(sizes[0]),) * 2, n_classes, str(path))
    if len(rows) != n_classes:
        raise DataError(f"{path} has {len(rows)} rows of costs, and should have {n_classes}.")
    costs = []
    for number, words in rows:
        if len(words) < n_classes:
            raise DataError(f"{path}, line {number}: expected {n_classes} costs, not {len(words)}.")
        costs.append([_cost(word, f"{path}, line {number}") for word in words[:n_classes]])
    return np.array(costs)


def _from_entries(lines: list[_Line], n_classes: int, path: PathLike) -> Floats:
    costs, classes = 1 - np.eye(n_classes), set(map(str, range(n_classes)))
    for number, words in lines:
        place = f"{path}, line {number}"
        if len(words) != 3 or len(classes & set(words[:2])) != 2 or _cost(words[2], place) <= 0:
            raise DataError(
                f"{place}: expected two different classes, from 0 to {n_classes - 1}, and a cost "
                f"above 0. A file of rows starts with the line `{n_classes} {n_classes}`."
            )
        costs[int(words[0]), int(words[1])] = float(words[2])
    return costs


def _cost(word: str, place: str) -> float:
    if re.search(r"\b[aA]\d", word):
        raise NoTwinError(
            f"{place}: a formula, such as {word}, is not implemented. {USE_REAL_WEKA}",
            "A formula in a cost matrix",
        )
    try:
        cost = float(word)
    except ValueError:
        cost = math.nan
    if not math.isfinite(cost):
        raise DataError(f"{place}: {word!r} is not a number.")
    return cost


def _check_shape(shape: tuple[int, ...], n_classes: int, name: str) -> None:
    if not n_classes:
        raise DataError("A cost matrix needs a nominal class, and this one is numeric.")
    if shape != (n_classes, n_classes):
        size = " × ".join(map(str, shape)) or "one number"
        raise DataError(f"{name} is {size}, but there are {n_classes} classes.")


def inline_text(costs: Floats) -> str:
    """The reverse of `parse_cost_matrix`, as WEKA writes it."""
    return "[" + "; ".join(" ".join(map(double_text, row)) for row in costs.tolist()) + "]"


def table_text(costs: Floats, release: Release = RELEASES["3.9"]) -> str:
    """A line for each row, as WEKA prints a matrix."""
    sizes = np.where(costs < 0, -11 * costs, costs)  # which leaves room for the sign
    decimals = 2 if (np.abs(sizes - sizes.round()) >= 0.01).any() else 0
    width = 0
    if sizes.any():
        width = int(math.log(sizes.max()) / math.log(10) + (4 if decimals else 1))
    rows = (
        "".join(f" {aligned(cost, width, decimals, release)}" for cost in row)
        for row in costs.tolist()
    )
    return "".join(f"{row}\n" for row in rows)
