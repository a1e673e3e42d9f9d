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
    from wekatwin.data.csv.cells import label_field
    from wekatwin.data.text_files import writing
    from wekatwin.estimators.matching import matched_classes, matched_rows
    from wekatwin.evaluation.metrics import predicted_classes
    from wekatwin.storage.model_file import read_model

    trained = read_model(args.model)
    data = options.read_one(args.data, args)
    options.check_output(args.out, [data])
    if args.out and args.out.exists() and args.out.samefile(args.model):
        raise DataError(f"{args.out} is the model; name another file, so that nothing is lost.")
    class_column = None if args.target is None else data.schema.class_attribute.name
    rows = matched_rows(data, trained, args.unseen, class_column)
    actual = matched_classes(data, trained, class_column)
    proba = trained.model.proba(rows, in_sequence=args.cumulative_ranges)
    predicted = predicted_classes(proba)

    labels = trained.header.class_attribute.labels
    names = [*map(label_field, labels), "?"]  # -1, for no class, finds the last
    shares = [label_field(f"p_{label}") for label in labels]
    with writing(args.out or sys.stdout) as file:
        file.write(",".join(["row", "actual", "predicted", *shares]) + "\n")
        for row, answer in enumerate(predicted):
            cells = [row, names[actual[row]], names[answer], *proba[row].tolist()]
            file.write(",".join(map(str, cells)) + "\n")
    return 0
