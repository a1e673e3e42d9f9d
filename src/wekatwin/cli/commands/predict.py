"""`wekatwin predict`: apply a saved model to new rows, and write its answers as CSV."""

import argparse
import sys
from pathlib import Path

from wekatwin.cli import options
from wekatwin.errors import DataError


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("data", metavar="DATA", help=options.DATA_HELP)
    parser.add_argument(
        "--model", required=True, metavar="FILE", type=Path, help="from train or save_model"
    )
    parser.add_argument(
        "--out", metavar="FILE", type=Path, help="write the CSV here (default: standard output)"
    )
    parser.add_argument(
        "--unseen",
        choices=["error", "missing"],
        default="error",
        help="refuse a predictor's label that the model does not know (the default), "
        "or take it for a missing value",
    )
    parser.add_argument(
        "--cumulative-ranges",
        action="store_true",
        help="let earlier rows widen IBk's ranges for later ones, as in WEKA's run on a test file",
    )
    options.add_data_options(parser)


def run(args: argparse.Namespace) -> int:
    from wekatwin.data.csv.write import write_predictions
    from wekatwin.data.matching import matched_classes, matched_columns
    from wekatwin.evaluation.metrics import predicted_classes
    from wekatwin.storage.model_file import read_model

    trained = read_model(args.model)
    data = options.read_one(args.data, args)
    options.check_output(args.out, [data])
    if args.out and args.out.exists() and args.out.samefile(args.model):
        raise DataError(f"{args.out} is the model; name another file, so that nothing is lost.")
    class_column = None if args.target is None else data.schema.class_attribute.name
    header, named = trained.header, trained.named
    columns = matched_columns(data, header, args.unseen, named, trained.ignored, class_column)
    actual = matched_classes(data, header, "error", named, class_column)
    rows = trained.rows(columns, data.sparse)
    proba = trained.model.proba(rows, in_sequence=args.cumulative_ranges)
    places, labels = {"row": range(len(data))}, header.class_attribute.labels
    file = args.out or sys.stdout
    write_predictions(file, places, labels, actual, predicted_classes(proba), proba)
    return 0
