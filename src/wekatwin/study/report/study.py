"""A study's stored results, as DataFrames and as a report."""

from functools import cached_property
from pathlib import Path

import pandas as pd

from wekatwin.data.csv.write import write_table
from wekatwin.data.sources import write_arff
from wekatwin.files import PathLike, write_text
from wekatwin.study.paper import departures
from wekatwin.study.report import tables
from wekatwin.study.report.claims import judge_claims
from wekatwin.study.report.experimenter import experiment
from wekatwin.study.report.latex import latex_tables
from wekatwin.study.report.ratios import ratio_curves
from wekatwin.study.report.sheets import LAYOUTS, Sheet, lay_out
from wekatwin.study.scores import load_scores
from wekatwin.text_table import table


class Study:
    """The results in a study's folder. Get one from `run_study` or `load_study`.

    Examples
    --------
    >>> import tempfile
    >>> import wekatwin as wt
    >>> with tempfile.TemporaryDirectory() as out:
    ...     study = wt.run_study("labor", out, schemes="J48", noise=[0, 20], report=False)
    >>> study.results.groupby("noise").n_test.sum().to_dict()
    {0: 570, 20: 570}
    >>> list(study.tables["mean_accuracy"])
    ['scheme', 'noise', 'accuracy', 'low', 'high']
    """

    def __init__(self, folder: PathLike) -> None:
        self.folder = Path(folder)
        self._scores = load_scores(self.folder)
        self._curves = ratio_curves(self._scores)
        self._claims = judge_claims(self._curves)

    def __repr__(self) -> str:
        done = self._scores.done
        return f"<Study {str(self.folder)!r}: {done.sum()} of {done.size} cells>"

    @cached_property
    def results(self) -> pd.DataFrame:
        """One row a fold, as in ``results.csv``."""
        return tables.results(self._scores)

    @cached_property
    def tables(self) -> dict[str, pd.DataFrame]:
        """The report's tables by name, as in ``tables/NAME.csv``."""
        return tables.all_tables(self._scores, self._curves, self._claims)

    @cached_property
    def failures(self) -> pd.DataFrame:
        """The cells that failed: dataset, scheme, noise and error."""
        return tables.failures(self._scores)

    def write_report(self) -> Path:
        """Write the results, tables, figures and page into the folder, and return the page."""
        from wekatwin.study.report.figures import write_figures  # Matplotlib is slow to import
        from wekatwin.study.report.page import render_page

        folder, scores = self.folder, self._scores
        for name in ("tables", "figures"):
            (folder / name).mkdir(exist_ok=True)
        write_table(self.results, folder / "results.csv")
        write_arff(experiment(scores), folder / "experiment.arff")

        sheets = self._sheets
        for name in LAYOUTS:
            csv, tex = (folder / "tables" / f"{name}.{suffix}" for suffix in ("csv", "tex"))
            if name in sheets:
                write_table(self.tables[name], csv)
                write_text(tex, latex_tables(sheets[name]))
            else:  # left by an earlier grid
                csv.unlink(missing_ok=True)
                tex.unlink(missing_ok=True)

        figures = write_figures(scores, self._curves, self.tables["ranking"], folder / "figures")
        write_text(folder / "report.html", render_page(scores, sheets, figures, self._claims))
        return folder / "report.html"

    @cached_property
    def _sheets(self) -> dict[str, list[Sheet]]:
        design, terms = self._scores.design, self.tables["diversity"]
        complete = self.tables["datasets"].dataset[self._scores.complete]
        return lay_out(design, self.tables | {"diversity": terms[terms.dataset.isin(complete)]})


def load_study(folder: PathLike) -> Study:
    """Open the results in `folder`, finished or not. The data files are not needed.

    Examples
    --------
    >>> import tempfile
    >>> import wekatwin as wt
    >>> with tempfile.TemporaryDirectory() as out:
    ...     _ = wt.run_study("labor", out, schemes="J48", noise=0, repeats=1, report=False)
    ...     len(wt.load_study(out).results)
    10
    """
    return Study(folder)


def problems(study: Study) -> list[str]:
    """Say which cells failed, and how many did not run."""
    scores = study._scores
    lines = [f"{where} failed: {why}" for why, where in scores.failures_by_message.items()]
    if scores.not_run:
        count = f"{scores.not_run} of {scores.done.size} cells"
        lines.append(f"{count} did not run yet. Running the study again finishes them.")
    return lines


def summary_text(study: Study) -> str:
    """The report's main tables and verdicts as plain text, and where the report is."""
    sheets, lines = study._sheets, []
    for sheet in sheets.get("mean_accuracy", []) + sheets.get("headline", []):
        rows = [[entry.text for entry in row] for row in sheet.rows]
        align = sheet.align.replace("l", "<").replace("r", ">")
        lines += [sheet.caption, table([sheet.header, *rows], align), ""]
    lines += [sheet.caption for sheet in sheets.get("claims", [])]
    if "claims" in sheets and (found := departures(study._scores.design)):
        lines.append(f"This is not the paper's exact grid. It differs in: {', '.join(found)}.")
    return "\n".join([*lines, f"Report: {study.folder / 'report.html'}"])
