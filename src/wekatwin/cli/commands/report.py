"""`wekatwin report`: a study's tables and figures again, from its stored results."""

import argparse

from wekatwin.cli.console import say


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", help="what `wekatwin study` was given as --out")


def run(args: argparse.Namespace) -> int:
    from wekatwin.study.report.study import load_study, problems, summary_text

    study = load_study(args.folder)
    study.write_report()
    print(summary_text(study))
    for problem in problems(study):
        say(f"warning: {problem}")
    return 0
