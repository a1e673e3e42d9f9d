"""`wekatwin info`: describe a data set as WEKA's Preprocess tab does, or a model file."""

from __future__ import annotations

import argparse
from collections import Counter
from math import isfinite, isnan, nan
from pathlib import Path
from typing import TYPE_CHECKING, Any

from wekatwin.cli.commands.predict import add_saved_by_option
from wekatwin.cli.options import DATA_HELP, add_data_options, read_all
from wekatwin.data.signatures import model_kind
from wekatwin.errors import DataError
from wekatwin.text_table import table

if TYPE_CHECKING:
    from wekatwin.arrays import Floats
    from wekatwin.data.dataset import Dataset
    from wekatwin.data.schema import Attribute
    from wekatwin.learners.model import Model
    from wekatwin.learners.trained import Trained

_LABELS_SHOWN = 20


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "data",
        metavar="DATA|MODEL",
        nargs="+",
        help=f"{DATA_HELP}; a folder; or a model file, ours or WEKA's",
    )
    parser.add_argument(
        "--all-labels",
        action="store_true",
        help=f"list every label, not only a column's first {_LABELS_SHOWN}",
    )
    add_saved_by_option(parser)
    add_data_options(parser)


def run(args: argparse.Namespace) -> int:
    descriptions = [parts for source in args.data for parts in _describe(source, args)]
    print("\n\n".join(part for parts in descriptions for part in parts if part))
    return 0


def _describe(source: str, args: argparse.Namespace) -> list[list[str]]:
    most = None if args.all_labels else _LABELS_SHOWN
    if model_kind(Path(source)) is None:
        datasets = map(_with_usual_class, read_all([source], args))
        return [[_overview(data), _columns(data), _labels(data, most)] for data in datasets]
    from wekatwin.storage.model_file import read_model

    trained = read_model(source, args.weka_version)
    return [[_model_overview(trained, Path(source), most), _model_columns(trained, most)]]


def _with_usual_class(data: Dataset) -> Dataset:
    from wekatwin.data.dataset import with_class_kind

    try:
        return with_class_kind(data)
    except DataError:
        return data


def _model_overview(trained: Trained, path: Path, most: int | None) -> str:
    from wekatwin.learners.rivals import span
    from wekatwin.release import full_version

    header, target = trained.header, trained.header.class_attribute
    releases = (
        f"{span(trained.saved_by)}, where they agree"
        if trained.rivals
        else full_version(trained.release)
    )
    rows = [
        ["File:", f"{_text(str(path))} ({model_kind(path)}, {path.stat().st_size:,} bytes)"],
        ["Scheme:", _text(trained.learner.describe(trained.release))],
        ["Trained with:", _listed(trained.lacking, None)],
        ["Predicts as:", f"WEKA {releases}"],
        ["Size:", _size_in_words(trained.model)],
        ["Predictors:", str(len(header.predictors) or "none, so it takes any columns")],
        ["Ignored:", _listed(trained.ignored, most)],
        ["Class:", f"{_text(target.name)} ({target.kind})"],
        ["Classes:", _listed(target.labels, most)],
    ]
    return table([row for row in rows if row[1]], "<<")


def _model_columns(trained: Trained, most: int | None) -> str:
    rows = [
        [str(position), _text(column.name), column.kind, _listed(column.labels, most)]
        for position, column in enumerate(trained.header.schema.attributes)
    ]
    return table([["", "Name", "Type", "Labels"], *rows], "><<<")


def _listed(texts: tuple[str, ...], most: int | None) -> str:
    shown = [repr(text) if "," in text else _text(text) for text in texts[:most]]
    more = len(texts) - len(shown)
    return f"{', '.join(shown)} ({more} more: --all-labels)" if more else ", ".join(shown)


def _overview(data: Dataset) -> str:
    target, n_sparse = data.schema.class_attribute, data.sparse.sum()
    kind = "whole numbers: say --nominal or --numeric" if data.undecided_class else target.kind
    rows = [
        ["Relation:", _text(data.relation)],
        ["Instances:", f"{len(data)} ({n_sparse} sparse)" if n_sparse else str(len(data))],
        ["Attributes:", str(len(data.schema.attributes))],
        ["Sum of weights:", _number(data.weights.sum())],
        ["Class:", f"{_text(target.name)} ({kind})"],
    ]
    return table(rows, "<<")


def _columns(data: Dataset) -> str:
    import numpy as np

    rows = [["", "Name", "Type", "Missing", "Distinct", "Unique", "Min", "Max", "Mean", "StdDev"]]
    for position, attribute in enumerate(data.schema.attributes):
        known = ~np.isnan(data.values[:, position])
        values = data.values[known, position]
        _, sizes = np.unique(values, return_counts=True)
        missing, unique = _share((~known).sum(), len(data)), _share((sizes == 1).sum(), len(data))
        with np.errstate(all="ignore"):  # Infinity is a value in ARFF
            spread = _spread(values, data.weights[known])
        figures = [""] * 4
        if attribute.kind == "numeric":
            figures = [_number(value) for value in spread]
        elif attribute.kind == "date":
            figures[:3] = [_date(value, attribute) for value in spread[:3]]
        about = [str(position), _text(attribute.name), attribute.kind]
        rows.append([*about, missing, str(len(sizes)), unique, *figures])
    return table(rows, "><<>>>>>>>")


def _spread(values: Floats, weights: Floats) -> list[float]:
    """Return the minimum, maximum, mean and deviation. A weight counts as so many rows."""
    counted, weights = values[weights != 0], weights[weights != 0]
    if not len(counted):
        return [nan] * 4
    total = weights.sum()
    mean = (counted * weights).sum() / total
    variance = (weights * (counted - mean) ** 2).sum() / (total - 1) if total > 1 else nan
    return [counted.min(), counted.max(), mean, variance**0.5]


def _labels(data: Dataset, most: int | None) -> str:
    import numpy as np

    rows = []
    for attribute, column in zip(data.schema.attributes, data.values.T, strict=True):
        if attribute.kind != "nominal":
            continue
        labels = attribute.labels
        known = ~np.isnan(column)
        codes = column[known].astype(np.intp)
        counts = np.bincount(codes, minlength=len(labels))
        weights = np.bincount(codes, data.weights[known], len(labels))
        for code, label in enumerate(labels[:most]):
            name = "" if code else _text(attribute.name)
            rows.append([name, _text(label), str(counts[code]), _number(weights[code])])
        if most is not None and len(labels) > most:
            rows.append(["", f"({len(labels) - most} more: --all-labels)", "", ""])
    return table([["Name", "Label", "Count", "Weight"], *rows], "<<>>") if rows else ""


def _text(text: str) -> str:
    """Quote what would be invisible, or would act on the terminal."""
    return text if text and text.isprintable() and text == text.strip() else repr(text)


def _share(count: int, rows: int) -> str:
    return f"{count} ({int(100 * count / rows + 0.5)}%)" if count else "0"


def _number(value: float) -> str:
    if isnan(value):
        return "?"
    if value and not 0.001 <= abs(value) < 1e12:
        return f"{value:.4g}"
    return f"{value:.3f}".rstrip("0").rstrip(".")


def _date(value: float, attribute: Attribute) -> str:
    from wekatwin.data.arff.dates import format_date

    return _text(format_date(value, attribute.date_format)) if isfinite(value) else "?"


def _size_in_words(model: Model) -> str:
    """Return a text such as "10 members, 210 nodes, 110 leaves, 1,890 numbers"."""
    from wekatwin.storage.fields import flatten

    arrays: dict[str, Any] = {}
    flatten(model, "model", arrays)
    counts = model.sizes() + Counter(numbers=sum(array.size for array in arrays.values()))
    singular = {"leaves": "leaf"}
    return ", ".join(
        f"{count:,} {what if count > 1 else singular.get(what, what[:-1])}"
        for what, count in counts.items()
    )
