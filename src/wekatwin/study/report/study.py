"""A study's stored results, as DataFrames and as a report."""

from dataclasses import replace
from functools import cached_property
from pathlib import Path

import pandas as pd

from wekatwin.data.csv.write import write_table
from wekatwin.data.sources import write_arff
from wekatwin.files import PathLike, write_text
from wekatwin.pages import counted, notebook_html
from wekatwin.study.design import Design
from wekatwin.study.metrics import CPU_TIME, METRICS, metric_named
from wekatwin.study.paper import departures
from wekatwin.study.report import tables
from wekatwin.study.report.claims import judge_claims
from wekatwin.study.report.experimenter import experiment
from wekatwin.study.report.layouts import LAYOUTS, lay_out, run_by
from wekatwin.study.report.ratios import ENOUGH_REPEATS, ratio_curves
from wekatwin.study.report.sheets import Sheet, latex_tables
from wekatwin.study.report.significance import sets_needed
from wekatwin.study.scores import load_scores
from wekatwin.study.store import read_design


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

    def __init__(
        self, folder: PathLike, metric: str = "accuracy", design: Design | None = None
    ) -> None:
        self.folder, self.metric = Path(folder), metric
        self._by_accuracy = load_scores(self.folder, design or read_design(self.folder))
        self._scores = replace(self._by_accuracy, metric=metric_named(metric))
        self._curves = ratio_curves(self._by_accuracy)
        spelled = self._scores.design.spelled
        self._claims = [claim.reworded(spelled) for claim in judge_claims(self._curves)]

    def __repr__(self) -> str:
        done = self._scores.done
        return f"<Study {str(self.folder)!r}: {done.sum()} of {done.size} cells>"

    def _repr_html_(self) -> str:
        design, done = self._scores.design, self._scores.done
        sizes = [
            (design.schemes, "scheme"),
            (design.datasets, "data set"),
            (design.noise, "noise level"),
        ]
        subtitle = ", ".join(counted(len(axis), noun) for axis, noun in sizes)
        facts = {
            "Folder": str(self.folder),
            "Cross-validation": f"{design.repeats} × {design.folds} folds",
            "Noise model": design.noise_model,
            "Noise goes into": "the whole file"
            if design.noise_on == "all"
            else "the training folds",
            "Cells done": f"{done.sum():,} of {done.size:,}",
            "Ranked by": self._scores.metric.words,
        }
        if self._scores.failures:
            facts["Cells failed"] = f"{len(self._scores.failures):,}"
        if self._scores.lacking:
            facts["Lacks"] = ", ".join(self._scores.lacking)
        summary = self._sheets.get("summary", [])
        shown = {sheet.caption: sheet.cells.map(str) for sheet in summary}
        return notebook_html("Study", subtitle, facts, shown)

    @property
    def metrics(self) -> list[str]:
        """The metrics that the folder holds. One of format 1 has accuracy alone."""
        return [name for name in METRICS if name not in self._scores.lacking]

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
        write_arff(experiment(self._by_accuracy), folder / "experiment.arff")

        sheets = self._sheets
        for name in LAYOUTS:
            csv, tex = (folder / "tables" / f"{name}.{suffix}" for suffix in ("csv", "tex"))
            if name in sheets:
                write_table(self.tables[name], csv)
                write_text(tex, latex_tables(sheets[name]))
            else:  # left by an earlier grid or metric
                csv.unlink(missing_ok=True)
                tex.unlink(missing_ok=True)

        figures = write_figures(scores, self._curves, self.tables, folder / "figures")
        page = render_page(scores, sheets, figures, self._claims, cautions(self))
        write_text(folder / "report.html", page)
        return folder / "report.html"

    @cached_property
    def _sheets(self) -> dict[str, list[Sheet]]:
        averaged = ("diversity", "robustness", "kappa_error", "filtering")
        whole = {name: self._scores.of_whole_sets(self.tables[name]) for name in averaged}
        return lay_out(self._scores.design, self.tables | whole)


def load_study(folder: PathLike, *, metric: str = "accuracy") -> Study:
    """Open the results in `folder`, finished or not. The data files are not needed.

    Parameters
    ----------
    folder : path
    metric : str
        What the tables and tests compare: "accuracy", "kappa", "f_measure", "roc_area",
        "root_mean_squared_error", "mcc", "balanced_accuracy" or "cpu_seconds". Nothing is fitted
        again.

    Examples
    --------
    >>> import tempfile
    >>> import wekatwin as wt
    >>> with tempfile.TemporaryDirectory() as out:
    ...     _ = wt.run_study("labor", out, schemes="J48", noise=0, repeats=1, report=False)
    ...     len(wt.load_study(out).results)
    10
    """
    return Study(folder, metric)


def problems(study: Study) -> list[str]:
    """Say which cells failed, and how many did not run."""
    scores = study._scores
    lines = [f"{where} failed: {why}" for why, where in scores.failures_by_message.items()]
    if scores.not_run:
        count = f"{scores.not_run} of {scores.done.size} cells"
        lines.append(f"{count} did not run yet. Running the study again finishes them.")
    return lines


def cautions(study: Study) -> list[str]:
    """Say what a reader should know before trusting the figures."""
    scores, lines = study._scores, []
    design, metric, sets = scores.design, scores.metric, int(scores.complete.sum())
    if scores.lacking:
        lines.append(scores.lack_in_words)
    if 1 < design.repeats < ENOUGH_REPEATS:
        lines.append(
            f"With {design.repeats} repeats the intervals are very wide, and the figures leave "
            f"them out. More repeats are needed: at least {ENOUGH_REPEATS}, and 10 is usual."
        )
    needed = sets_needed(len(design.schemes))
    if len(study.tables["post_hoc"]) and sets < needed:
        lines.append(
            f"With {sets} data sets, Wilcoxon's test cannot tell any two of {len(design.schemes)} "
            f"schemes apart, however they differ. That needs at least {needed}."
        )
    if scores.undefined_folds:
        lines.append(
            f"The {metric.words} is undefined in {counted(scores.undefined_folds, 'fold')}, as "
            "when a fold has only one class. Means and tests leave those out for every scheme."
        )
    if metric == CPU_TIME and len({*map(run_by, design.schemes)}) > 1:
        lines.append("Different programs ran the schemes, so the times compare those too.")
    return lines


def summary_text(study: Study) -> str:
    """The report's main tables and verdicts as plain text, and where the report is."""
    sheets, lines = study._sheets, []
    for name in ("summary", f"mean_{study.metric}", "headline", "sweep", "filtering"):
        lines += [sheet.to_text() + "\n" for sheet in sheets.get(name, [])]
    lines += [sheet.caption for sheet in sheets.get("claims", [])]
    if "claims" in sheets and (found := departures(study._scores.design)):
        lines.append(f"This is not the paper's exact grid. It differs in: {', '.join(found)}.")
    return "\n".join([*lines, f"Report: {study.folder / 'report.html'}"])
