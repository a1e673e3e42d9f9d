"""`wekatwin evaluate`: cross-validate one scheme, and print WEKA's figures."""

from __future__ import annotations

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from wekatwin.cli import options
from wekatwin.cli.console import print_json
from wekatwin.text_table import table

if TYPE_CHECKING:
    from wekatwin.evaluation.engine import Result


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("data", metavar="DATA", help=options.DATA_HELP)
    parser.add_argument(
        "--scheme", required=True, action=options.Once, help=options.CLASSIFIER_HELP
    )
    parser.add_argument(
        "--engine",
        choices=["python", "weka"],
        default="python",
        help="our code (the default), or real WEKA, which runs any of its classifiers",
    )
    parser.add_argument(
        "--predictions", metavar="FILE", type=Path, help="write every prediction as CSV"
    )
    parser.add_argument("--json", action="store_true", help="print the figures as one object")
    options.add_plan_options(parser)
    options.add_data_options(parser)
    options.add_weka_options(parser)


def run(args: argparse.Namespace) -> int:
    from wekatwin.api.cross_validation import cross_validate

    data = options.read_one(args.data, args)
    options.check_output(args.predictions, [data])
    settings = options.plan_arguments(args) | options.weka_arguments(args)
    classifier = options.classifier_named(args.scheme)
    result = cross_validate(classifier, data, engine=args.engine, progress=True, **settings)
    if args.predictions:
        _write_predictions(result, args.predictions)
    if args.json:
        about = {"dataset": data.name, "scheme": result.scheme, "engine": args.engine}
        about |= options.plan_arguments(args) | {"weka_version": result.weka_version}
        figures = {"accuracy": result.accuracy, "classes": result.classes}
        print_json(about | figures | result.metrics._asdict())
        return 0
    rows = "all" if args.noise_on == "all" else "training"
    noise = f", {args.noise}% class noise in {rows} rows" if args.noise else ""
    engine = "WEKA" if args.engine == "weka" else "wekatwin, as WEKA"
    heading = [
        ["Scheme:", result.scheme],
        ["Data:", f"{data.name}, {len(data)} rows"],
        ["Test mode:", f"{args.repeats} x {args.folds} folds, seed {args.seed}{noise}"],
        ["Engine:", f"{engine} {result.weka_version}"],
    ]
    print(f"{table(heading, '<<')}\n\n{result.summary()}")
    return 0


def _write_predictions(result: Result, path: Path) -> None:
    import numpy as np

    from wekatwin.data.csv.write import write_predictions

    repeat, row = np.indices(result.fold.shape)
    places = {"repeat": repeat.ravel(), "row": row.ravel(), "fold": result.fold.ravel()}
    write_predictions(path, places, result.classes, result.labels, result.predicted, result.proba)
