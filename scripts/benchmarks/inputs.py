"""The data, by name, and a folder for files that lasts as long as the run."""

from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

import wekatwin as wt
from wekatwin.data.catalog import dataset_path
from wekatwin.data.schema import Attribute, Schema

_FOLDER = TemporaryDirectory()
FOLDER = Path(_FOLDER.name)


@cache
def dataset(name: str) -> wt.Dataset:
    """Take a bundled set's name, "ROWSxCOLUMNS" for made-up numbers, or "sparse" for text.

    "NAME.COLUMN" is a bundled set with that column for its class, in the last place.
    """
    if name in wt.list_datasets():
        return wt.load_dataset(name)
    if "." in name:
        original, target = name.split(".")
        table = wt.load_dataset(original).to_frame()
        table[target] = table.pop(target)
        return wt.Dataset.from_frame(table, target=target)
    random = np.random.default_rng(1)
    if name == "sparse":
        x = random.random((2_000, 20_000), np.float32) < 0.003
        y = x[:, :200].any(axis=1)
    else:  # correlated numbers, and two classes with a curved, blurred boundary
        n_rows, n_columns = map(int, name.split("x"))
        mixing, causes = random.normal(size=(8, n_columns)), random.normal(size=(n_rows, 8))
        x = (causes @ mixing + random.normal(size=(n_rows, n_columns))).round(4)
        y = causes[:, 0] + causes[:, 1] * causes[:, 2] + random.normal(0, 0.3, n_rows) > 0
    attributes = [Attribute(f"x{number}") for number in range(x.shape[1])]
    schema = Schema((*attributes, Attribute("class", "nominal", ("a", "b"))), len(attributes))
    values = np.column_stack([x, y]).astype(float)
    return wt.Dataset(values, np.ones(len(y)), np.full(len(y), name == "sparse"), schema)


@cache
def arff_file(name: str) -> Path:
    """As `dataset`; and "NAME*N" is that file with its rows N times over."""
    path, (original, _, times) = FOLDER / f"{name}.arff", name.partition("*")
    if name in wt.list_datasets():
        return dataset_path(name)
    if times:
        header, mark, rows = arff_file(original).read_text().partition("\n@data\n")
        path.write_text(header + mark + rows * int(times))
    else:
        wt.write_arff(dataset(name), path)
    return path
