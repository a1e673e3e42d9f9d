"""Read a data file again, for the columns that -p shows."""

import argparse

import numpy as np

from wekatwin.cli import options
from wekatwin.data.arff.read import read_arff
from wekatwin.data.csv.read import text_columns
from wekatwin.data.dataset import Dataset
from wekatwin.data.schema import Attribute
from wekatwin.data.sources import is_csv
from wekatwin.evaluation.text.predictions import Column


def every_column(data: Dataset, args: argparse.Namespace) -> list[Column]:
    """Return the columns of the file that `data` is from, with those that were left out."""
    assert data.source
    path, encoding = data.source.path, data.source.encoding
    if not is_csv(path, encoding):
        return columns_of(read_arff(path, encoding=encoding))
    typed = text_columns(path, encoding, options.data_arguments(args)["header"])
    if len(typed) == len(data.schema.names):
        return columns_of(data)
    kept = dict(zip(data.schema.names, columns_of(data), strict=True))
    return [kept.get(name) or _as_text(name, cells) for name, cells in typed]


def columns_of(data: Dataset) -> list[Column]:
    return list(zip(data.schema.attributes, data.values.T, strict=True))


def _as_text(name: str, cells: list[str]) -> Column:
    codes = {text: code for code, text in enumerate(dict.fromkeys(cells))}
    values = np.array([np.nan if text in ("", "?") else codes[text] for text in cells], float)
    return Attribute(name, "string", tuple(codes)), values
