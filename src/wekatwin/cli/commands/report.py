"""`wekatwin report`: a study's tables and figures again, from its stored results."""

from __future__ import annotations

import argparse
from typing import TYPE_CHECKING

from wekatwin.cli.console import say
from wekatwin.study.paper import departures
from wekatwin.text_table import table

if TYPE_CHECKING:
    from wekatwin.study.report.study import Study


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", help="what `wekatwin study` was given as --out")


def run(args: argparse.Namespace) -> int:
    from wekatwin.study.report.study import load_study

    study = load_study(args.folder)
    study.write_report()
    print_summary(study)
    for problem in study._problems():
        say(f"warning: {problem}")
    return 0


def print_summary(study: Study) -> None:
    """Print the report's main tables, and where the report is."""
    page, sheets = study.folder / "report.html", study._sheets
    for sheet in sheets.get("mean_accuracy", []) + sheets.get("headline", []):
        rows = [[entry.text for entry in row] for row in sheet.rows]
        align = sheet.align.replace("l", "<").replace("r", ">")
        print(sheet.caption, table([sheet.header, *rows], align), "", sep="\n")
    for sheet in sheets.get("claims", []):
        print(sheet.caption)
    if "claims" in sheets and (differences := departures(study._scores.design)):
        print(f"This is not the paper's exact grid. It differs in: {', '.join(differences)}.")
    print(f"Report: {page}")
