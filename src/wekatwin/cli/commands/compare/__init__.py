"""`wekatwin compare`: our code against real WEKA, with one verdict for each data set and scheme."""

import argparse
import sys
from pathlib import Path

from wekatwin.cli import options
from wekatwin.cli.console import print_json, reader_may_leave
from wekatwin.study.paper import ENSEMBLES

#: Small, and between them numeric, nominal, mixed and incomplete.
DATASETS = ("heart-s", "hepatitis", "vote")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "data",
        metavar="DATA",
        nargs="*",
        help=f"{options.DATA_HELP}, or a folder of files (default: {' '.join(DATASETS)})",
    )
    parser.add_argument(
        "--scheme",
        action="append",
        help=f"{options.CLASSIFIER_HELP} (repeatable; default: the paper's six ensembles)",
    )
    parser.set_defaults(usual_schemes=ENSEMBLES)
    parser.add_argument("--against", metavar="SCHEME", help="what WEKA runs (default: the same)")
    parser.add_argument("--json", action="store_true", help="print a list, one object a pair")
    parser.add_argument(
        "--report", metavar="FILE", type=Path, help="write one HTML page for a reviewer"
    )
    options.add_plan_options(parser)
    options.add_data_options(parser)
    options.add_weka_options(parser)


def run(args: argparse.Namespace) -> int:
    from wekatwin.cli.commands.compare.page import write_page
    from wekatwin.cli.commands.compare.pairs import compare_all, exit_code, table_text

    classifiers = [options.classifier_named(text) for text in args.scheme or ENSEMBLES]
    datasets = options.read_all(args.data or DATASETS, args)
    options.check_output(args.report, datasets)
    pairs = compare_all(datasets, classifiers, args)
    with reader_may_leave(sys.stdout):  # the page and the exit code are still due
        if args.json:
            print_json([pair.record() for pair in pairs])
        elif any(pair.comparison for pair in pairs):
            print(table_text(pairs))
    if args.report and any(pair.comparison for pair in pairs):
        write_page(args.report, pairs, args)
    return exit_code(pairs)
