"""Lay the tables out for reading. The page and the LaTeX files show the same sheets."""

import math
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any, NamedTuple

import pandas as pd

from wekatwin.study.design import Design, SchemeInfo
from wekatwin.study.metrics import METRICS, Metric

MISSING = "–"
#: A DataFrame. The types of its columns are beyond the type checker.
Table = Any
#: The characters that fit across the page at 1,200 pixels, even in a wide font.
_PAGE_WIDTH = 138


class Entry(NamedTuple):
    text: str
    #: Set smaller, after the text: a deviation, an interval or the paper's value.
    aside: str = ""
    best: bool = False
    #: "better" or "worse", if a test says so.
    mark: str = ""


class Sheet(NamedTuple):
    caption: str
    #: "l" or "r" for each column.
    align: str
    header: list[str]
    rows: list[list[Entry]]
    #: The level, for a table that has one sheet a level.
    noise: int | None = None


def lay_out(design: Design, tables: Mapping[str, pd.DataFrame]) -> dict[str, list[Sheet]]:
    """Return the sheets of each table that has rows."""
    return {
        name: [part for sheet in LAYOUTS[name](design, table) for part in _fitted(sheet)]
        for name, table in tables.items()
        if len(table)
    }


def run_by(scheme: SchemeInfo) -> str:
    if scheme.engine == "weka":
        return f"WEKA {scheme.weka_version}"
    is_twin = scheme.text.startswith("weka.")
    return f"wekatwin, as WEKA {scheme.weka_version}" if is_twin else "scikit-learn"


def _fitted(sheet: Sheet) -> Iterable[Sheet]:
    """Cut a sheet of numbers that is too wide into equal parts, each with the first column."""
    widths = [
        # A heading breaks between words, and so does a long entry in the first column.
        2 + max(*map(len, title.split()), *(min(_width(entry), 30) for entry in column))
        for title, column in zip(sheet.header, zip(*sheet.rows, strict=True), strict=True)
    ]
    others = range(1, len(widths))
    for size in (math.ceil(len(others) / count) for count in others):
        parts = [[0, *others[start : start + size]] for start in range(0, len(others), size)]
        if all(sum(widths[column] for column in part) <= _PAGE_WIDTH for part in parts):
            break
    for part in parts:
        yield sheet._replace(
            caption=sheet.caption if part is parts[0] else "Continued.",
            align="".join(sheet.align[column] for column in part),
            header=[sheet.header[column] for column in part],
            rows=[[row[column] for column in part] for row in sheet.rows],
        )


def _width(entry: Entry) -> int:
    return len(entry.text) + len(entry.aside) + 1


def _number(value: Any, digits: int = 2) -> str:
    return MISSING if pd.isna(value) else f"{value:z.{digits}f}".replace("-", "−")


def _interval(row: Any, digits: int) -> str:
    return "" if pd.isna(row.low) else f"({row.low:.{digits}f}–{row.high:.{digits}f})"


def _records(table: Table, *keys: str) -> dict[tuple[Any, ...], Any]:
    return {tuple(getattr(row, key) for key in keys): row for row in table.itertuples()}


def _datasets(design: Design, table: Table) -> Iterable[Sheet]:
    def size(row: Any, name: str) -> Entry:
        ours, printed = getattr(row, name), getattr(row, f"paper_{name}", None)
        return Entry(str(ours), "" if pd.isna(printed) else f"[{printed}]")

    rows = [
        [
            Entry(row.dataset, "weighted" if row.weighted else ""),
            *(size(row, name) for name in ("rows", "nominal", "numeric", "classes")),
            Entry(f"{row.missing:.1%}"),
            Entry(row.digest[:12]),
        ]
        for row in table.itertuples()
    ]
    caption = "The data sets." + (" The paper's Table 1 is in brackets." if design.paper else "")
    header = ["Data set", "Rows", "Nominal", "Numeric", "Classes", "Missing", "Content hash"]
    yield Sheet(caption, "lrrrrrr", header, rows)


def _schemes(design: Design, table: Table) -> Iterable[Sheet]:
    rows = [[Entry(row.scheme), Entry(row.command_line)] for row in table.itertuples()]
    yield Sheet("The schemes, with every option.", "ll", ["Scheme", "Command line"], rows)


def _summary(design: Design, table: Table) -> Iterable[Sheet]:
    columns = [metric for name, metric in METRICS.items() if name in table]
    compared = len(table) > 1
    if compared:
        columns.append(Metric("mean_rank", "mean rank", digits=2, sign=-1))
    rows = [[Entry(label)] for label in table.scheme]
    for column in columns:
        merits = column.sign * table[column.name].round(9)
        for row, value, merit in zip(rows, table[column.name], merits, strict=True):
            row.append(
                Entry(_number(value, column.digits), best=compared and merit == merits.max())
            )
    for row, scheme in zip(rows, design.schemes, strict=True):
        row.append(Entry("ensemble" if scheme.is_ensemble else "single"))
        row.append(Entry(run_by(scheme)))
    header = ["Scheme", *(column.heading for column in columns), "Kind", "Run by"]
    caption = f"Means over the data sets {_at_lowest_noise(design)}."
    yield Sheet(caption, "l" + "r" * len(columns) + "ll", header, rows)


def _at_lowest_noise(design: Design) -> str:
    return f"at {design.noise[0]}% noise" if design.noise[0] else "without noise"


def _headline(design: Design, table: Table) -> Iterable[Sheet]:
    header = ["Member", "RF", "RS", "Single", "Error ratio RF/RS"]
    rows = []
    for row in table.itertuples():
        means = pd.Series([row.rf, row.rs, row.single])
        entries = [Entry(_number(mean), best=mean == means.max()) for mean in means]
        rows.append([Entry(row.member), *entries, Entry(_number(row.ratio, 4), _interval(row, 3))])
        if design.paper:
            printed = _number(row.paper_rf), _number(row.paper_rs), _number(row.paper_ratio, 4)
            rows[-1] += map(Entry, printed)
    where = _at_lowest_noise(design)
    caption = f"Mean accuracy in % {where}, and the error ratio. Below 1, RF is better."
    if design.paper:
        header += ["Paper: RF", "Paper: RS", "Paper: ratio"]
        caption += " The last three columns are the paper's Table 2."
    header = [*map(design.spelled, header)]
    yield Sheet(design.spelled(caption), "l" + "r" * (len(header) - 1), header, rows)


def _ratios(design: Design, table: Table) -> Iterable[Sheet]:
    for comparison, part in table.groupby("comparison", sort=False):
        names, found = [*part.member.unique()], _records(part, "noise", "member")
        rows = [
            [Entry(f"{noise}%")]
            + [
                Entry(_number(row.ratio, 3), _interval(row, 3)) if row else Entry(MISSING)
                for row in (found.get((noise, name)) for name in names)
            ]
            for noise in design.noise
        ]
        which = "against the first scheme" if comparison == "other/first" else comparison
        caption = f"The geometric-mean error ratio {which}."
        yield Sheet(caption, "l" + "r" * len(names), ["Noise", *names], rows)


def _by_scheme(
    design: Design,
    caption: str,
    corner: str,
    lines: Mapping[Any, str],
    found: Mapping[tuple[Any, ...], Any],
    entry: Callable[[Any], Entry],
    score: Callable[[Any], float] | None = None,
) -> Sheet:
    """One column a scheme. `found` is keyed by line and scheme; the highest `score` is bold."""
    labels, rows = [scheme.label for scheme in design.schemes], []
    for line, title in lines.items():
        records = [found.get((line, label)) for label in labels]
        entries = [entry(record) if record else Entry(MISSING) for record in records]
        if score and len(labels) > 1:
            values = [round(score(record), 9) if record else -math.inf for record in records]
            for column, value in enumerate(values):
                entries[column] = entries[column]._replace(best=value == max(values) > -math.inf)
        rows.append([Entry(title), *entries])
    return Sheet(caption, "l" + "r" * len(labels), [corner, *labels], rows)


def _means(metric: Metric, design: Design, table: Table) -> Iterable[Sheet]:
    def entry(row: Any) -> Entry:
        margin = "" if pd.isna(row.high) else f"±{row.high - row.value:.{metric.digits}f}"
        return Entry(_number(row.value, metric.digits), margin)

    caption = f"Mean {metric.words}{metric.in_unit} over the data sets."
    lines = {noise: f"{noise}%" for noise in design.noise}
    found = _records(table.rename(columns={metric.name: "value"}), "noise", "scheme")
    yield _by_scheme(design, caption, "Noise", lines, found, entry, lambda r: metric.sign * r.value)


def _by_dataset(metric: Metric, design: Design, table: Table) -> Iterable[Sheet]:
    def entry(row: Any) -> Entry:
        deviation = f"±{_number(row.fold_sd, metric.digits - 1)}"
        return Entry(
            _number(row.fold_mean, metric.digits), deviation, mark=_mark(row.against_first)
        )

    def merit(row: Any) -> Any:
        return metric.sign * row.fold_mean

    lines = {data.name: data.name for data in design.datasets}
    what = "Percent correct" if metric.name == "accuracy" else metric.heading
    for noise, part in table.groupby("noise"):
        caption = f"{what} at {noise}% noise: mean ± deviation over folds."
        if len(design.schemes) > 1:
            first = design.schemes[0].label
            caption += f" v: significantly better than {first}; *: significantly worse."
        found = _records(part, "dataset", "scheme")
        sheet = _by_scheme(design, caption, "Data set", lines, found, entry, merit)
        yield sheet._replace(noise=noise)


def _mark(outcome: Any) -> str:
    return outcome if outcome in ("better", "worse") else ""


def _wins(design: Design, table: Table) -> Iterable[Sheet]:
    def entry(row: Any) -> Entry:
        return Entry(f"{row.wins}/{row.ties}/{row.losses}")

    lines = {scheme.label: scheme.label for scheme in design.schemes}
    for noise, part in table.groupby("noise"):
        caption = f"Wins/ties/losses at {noise}% noise, of the row's scheme against the column's."
        found = _records(part, "scheme", "against")
        yield _by_scheme(design, caption, "Scheme", lines, found, entry)._replace(noise=noise)


def _ranking(design: Design, table: Table) -> Iterable[Sheet]:
    header = ["Scheme", "Wins − losses", "Wins", "Losses", "Mean rank"]
    for noise, part in table.groupby("noise"):
        rows = [
            [
                Entry(row.scheme),
                *(Entry(_number(count, 0)) for count in (row.net, row.wins, row.losses)),
                Entry(_number(row.mean_rank), best=row.mean_rank == part.mean_rank.min()),
            ]
            for row in part.itertuples()
        ]
        chi_square, p = part.friedman_chi2.iloc[0], part.friedman_p.iloc[0]
        test = (
            "The Friedman test needs two data sets and two schemes."
            if pd.isna(p)
            else f"Friedman test: chi-square = {chi_square:.2f}, df = {len(part) - 1}, p = {p:.2g}."
        )
        yield Sheet(f"Ranking at {noise}% noise. {test}", "lrrrr", header, rows, noise)


def _post_hoc(design: Design, table: Table) -> Iterable[Sheet]:
    def entry(row: Any) -> Entry:
        return Entry(
            "<0.001" if row.p_holm < 0.001 else f"{row.p_holm:.3f}", mark=_mark(row.outcome)
        )

    lines = {scheme.label: scheme.label for scheme in design.schemes}
    for noise, part in table.groupby("noise"):
        caption = (
            f"Wilcoxon's signed ranks at {noise}% noise: p after Holm's correction. "
            "v: the row's scheme is significantly better than the column's; *: significantly worse."
        )
        found = _records(part, "scheme", "against")
        yield _by_scheme(design, caption, "Scheme", lines, found, entry)._replace(noise=noise)


def _diversity(design: Design, table: Table) -> Iterable[Sheet]:
    terms = ["squared_error", "bias2", "variance", "covariance", "disagreement"]
    header = ["Scheme", "Squared error", "Bias²", "Variance", "Covariance", "Disagreement"]
    for noise, part in table.groupby("noise"):
        rows = [
            [Entry(label), *(Entry(_number(mean, 4)) for mean in cells.mean(skipna=False))]
            for label, cells in part.groupby("scheme", sort=False)[terms]
        ]
        caption = f"The squared error and its terms at {noise}% noise: means over the data sets."
        yield Sheet(caption, "lrrrrr", header, rows, noise)


def _met(holds: Any) -> Entry:
    return Entry(MISSING) if pd.isna(holds) else Entry("yes" if holds else "no")


def _claims(design: Design, table: Table) -> Iterable[Sheet]:
    for (number, text, verdict), part in table.groupby(["claim", "text", "verdict"]):
        rows = [
            [Entry(row.member), Entry(row.rule), Entry(row.figures or MISSING), _met(row.holds)]
            for row in part.itertuples()
        ]
        caption = f"Claim {number}, {verdict}: {text}"
        yield Sheet(caption, "llll", ["Member", "Rule", "Found", "Met"], rows)


LAYOUTS: dict[str, Callable[[Design, Table], Iterable[Sheet]]] = {
    "datasets": _datasets,
    "schemes": _schemes,
    "summary": _summary,
    "headline": _headline,
    "ratios": _ratios,
    **{f"mean_{name}": partial(_means, metric) for name, metric in METRICS.items()},
    **{name: partial(_by_dataset, metric) for name, metric in METRICS.items()},
    "wins": _wins,
    "ranking": _ranking,
    "post_hoc": _post_hoc,
    "diversity": _diversity,
    "claims": _claims,
}
