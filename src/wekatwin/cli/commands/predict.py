"""`wekatwin predict`: apply a saved model to new rows, and write its answers as CSV."""

from __future__ import annotations

import argparse
import re
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from wekatwin.cli import options

if TYPE_CHECKING:
    from wekatwin.data.dataset import Dataset
    from wekatwin.learners.trained import Trained


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("data", metavar="DATA", help=options.DATA_HELP)
    parser.add_argument(
        "--model", required=True, metavar="FILE", type=Path, help="from train, save_model or WEKA"
    )
    add_saved_by_option(parser)
    parser.add_argument(
        "--out", metavar="FILE", type=Path, help="write the CSV here (default: standard output)"
    )
    parser.add_argument(
        "--unseen",
        choices=["error", "missing"],
        default="error",
        help="refuse a label that the model does not know (the default), "
        "or take it for a missing value",
    )
    parser.add_argument(
        "--cumulative-ranges",
        action="store_true",
        help="let earlier rows widen IBk's ranges for later ones, as in WEKA's run on a test file",
    )
    options.add_data_options(parser)


def add_saved_by_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--weka-version",
        metavar="VERSION",
        help="the release of WEKA that saved the model (needed only if it changes a prediction)",
    )


def run(args: argparse.Namespace) -> int:
    from wekatwin.data.csv.write import write_predictions
    from wekatwin.data.examples import Examples
    from wekatwin.data.matching import matched_classes, matched_columns
    from wekatwin.scores.metrics import predicted_classes
    from wekatwin.storage.model_file import read_model

    trained = read_model(args.model, args.weka_version)
    data = read_for_model(args.data, args, trained)
    options.check_output(args.out, [data], args.model)
    class_column = None if args.target is None else data.schema.class_attribute.name
    header, named = trained.header, trained.named
    columns = matched_columns(data, header, args.unseen, named, trained.unread, class_column)
    actual = matched_classes(data, header, args.unseen, named, class_column)
    rows = Examples.to_predict(header, columns, data.sparse)
    proba = trained.predict(rows, in_sequence=args.cumulative_ranges)
    places, labels = {"row": range(len(data))}, header.class_attribute.labels
    predicted = proba[:, 0] if header.is_regression else predicted_classes(proba)
    file: Any = args.out or getattr(sys.stdout, "buffer", sys.stdout)  # bytes, so always UTF-8
    write_predictions(file, places, labels, actual, predicted, proba)
    return 0


def read_for_model(source: str, args: argparse.Namespace, trained: Trained) -> Dataset:
    """Read a file without the columns that were ignored in training, which may hold anything."""
    from wekatwin.data.columns import positions_of
    from wekatwin.data.matching import named_as_in, spare_columns

    header, ignored = trained.header, trained.ignored

    def left_out(names: Sequence[str]) -> set[int]:
        return positions_of(args.ignore, names) | spare_columns(names, header, ignored)

    data = options.read_one(source, args, ignore=left_out, like=header.schema)
    numbered = all(re.fullmatch("att[0-9]+", name) for name in data.schema.names)
    return named_as_in(data, header) if numbered and args.no_header and not args.target else data
