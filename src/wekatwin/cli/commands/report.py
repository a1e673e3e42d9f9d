"""`wekatwin report`: a study's tables and figures again, from its stored results."""

import argparse

from wekatwin.cli.console import say
from wekatwin.study.metrics import METRICS


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", help="what `wekatwin study` was given as --out")
    add_metric_option(parser)


def add_metric_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--metric",
        choices=METRICS,
        default="accuracy",
        metavar="NAME",
        help=f"what the tables and tests compare: {', '.join(METRICS)} (default: accuracy)",
    )


def run(args: argparse.Namespace) -> int:
    from wekatwin.study.report.study import cautions, load_study, problems, summary_text

    study = load_study(args.folder, metric=args.metric)
    study.write_report()
    print(summary_text(study))
    for problem in cautions(study) + problems(study):
        say(f"warning: {problem}")
    return 0
