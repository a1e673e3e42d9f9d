"""`wekatwin compare`: our code against real WEKA, with one verdict for each data set and scheme."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tqdm import tqdm

from wekatwin.cli import options
from wekatwin.cli.console import print_json, reader_may_leave, say
from wekatwin.cli.pairs import Pair, exit_code, table_text
from wekatwin.errors import WekatwinError
from wekatwin.learners.paper import ENSEMBLES

if TYPE_CHECKING:
    from wekatwin.data.dataset import Dataset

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
    parser.add_argument("--against", metavar="SCHEME", help="what WEKA runs (default: the same)")
    parser.add_argument("--json", action="store_true", help="print a list, one object a pair")
    parser.add_argument(
        "--report", metavar="FILE", type=Path, help="write one HTML page for a reviewer"
    )
    options.add_plan_options(parser)
    options.add_data_options(parser)
    options.add_weka_options(parser)


def run(args: argparse.Namespace) -> int:
    classifiers = [options.classifier_named(text) for text in args.scheme or ENSEMBLES]
    datasets = options.read_all(args.data or DATASETS, args)
    options.check_output(args.report, datasets)
    pairs = list(_compare_all(datasets, classifiers, args))
    with reader_may_leave(sys.stdout):  # the page and the exit code are still due
        if args.json:
            print_json([pair.record() for pair in pairs])
        elif any(pair.comparison for pair in pairs):
            print(table_text(pairs))
    if args.report and any(pair.comparison for pair in pairs):
        from wekatwin.cli.compare_page import write_page

        write_page(args.report, pairs, args)
    return exit_code(pairs)


def _compare_all(
    datasets: Sequence[Dataset], classifiers: Sequence[Any], args: argparse.Namespace
) -> Iterator[Pair]:
    from wekatwin.api.comparison import compare
    from wekatwin.learners.schemes import as_learner, release_of

    # A mistyped scheme or version stops the command before any pair is run.
    learners = [as_learner(classifier) for classifier in classifiers]
    release = release_of(None, args.weka_version)
    settings = options.plan_arguments(args) | options.weka_arguments(args)
    work = list(product(datasets, zip(classifiers, learners, strict=True)))
    said = set()
    with tqdm(work, unit="pair", leave=False, disable=None) as bar:
        for data, (classifier, learner) in bar:
            bar.set_description(f"{data.name}, {learner.label}"[:60])
            pair = Pair(data, learner.label, learner.describe(release), args.against)
            try:
                yield pair._replace(
                    comparison=compare(classifier, data, against=args.against, **settings)
                )
            except WekatwinError as error:
                if str(error) not in said:
                    said.add(str(error))
                    say(f"error: {error}")
                yield pair._replace(error=error)
