"""Lay each table out for reading, as one or more sheets."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

import pandas as pd

from wekatwin.study.design import Design, SchemeInfo
from wekatwin.study.metrics import METRICS, Metric
from wekatwin.study.report.noise_tables import weak_shares
from wekatwin.study.report.sheets import Number, Sheet

MISSING = "–"
#: A DataFrame. The types of its columns are beyond the type checker.
Table = Any
#: More than so many do not fit across the page with their names as headings.
_MANY_SCHEMES = 9
_COLUMNS_SHOWN = 8


def lay_out(design: Design, tables: Mapping[str, pd.DataFrame]) -> dict[str, list[Sheet]]:
    """Return the sheets of each table that has rows."""
    return {
        name: [part for sheet in LAYOUTS[name](design, table) for part in sheet.in_parts()]
        for name, table in tables.items()
        if len(table)
    }


def run_by(scheme: SchemeInfo) -> str:
    if scheme.engine == "weka":
        return f"WEKA {scheme.weka_version}"
    is_twin = scheme.text.startswith("weka.")
    return f"wekatwin, as WEKA {scheme.weka_version}" if is_twin else "scikit-learn"


def _text(value: Any, digits: int = 2) -> str:
    return MISSING if pd.isna(value) else f"{value:z.{digits}f}".replace("-", "−")


def _numbers(
    values: Table, digits: int = 2, aside: Any = "", best: Any = False, mark: Any = ""
) -> list[Number]:
    """Each of the last three is one value for all, or has one for each."""
    texts = [_text(value, digits) for value in values]
    parts = pd.DataFrame({"text": texts, "aside": aside, "best": best, "mark": mark}, values.index)
    return [Number(*row) for row in parts.to_numpy()]


def _is_best(merits: Table, groups: Any = None) -> Table:
    """Mark the highest of `merits`, or the highest in each group, unless all are equal."""
    grouped = merits.round(9).groupby([0] * len(merits) if groups is None else groups)
    return (merits.round(9) == grouped.transform("max")) & (grouped.transform("nunique") > 1)


def _ratio_numbers(table: Table, digits: int) -> list[Number]:
    ends = zip(table.low, table.high, strict=True)
    intervals = ["" if pd.isna(low) else f"({low:.3f}–{high:.3f})" for low, high in ends]
    return _numbers(table.ratio, digits, intervals)


def _grid(corner: str, lines: Table, columns: Table, cells: list[Number], order: Any) -> Table:
    """Put each cell at its line and column. `order` has all lines, and all columns."""
    found = dict(zip(zip(lines, columns, strict=True), cells, strict=True))
    all_lines, all_columns = order
    if len(all_columns) > max(len(all_lines), _MANY_SCHEMES):  # long names fit only in lines
        found = {(b, a): cell for (a, b), cell in found.items()}
        corner, all_lines, all_columns = "Scheme", all_columns, all_lines
    rows = [[a, *(found.get((a, b), Number(MISSING)) for b in all_columns)] for a in all_lines]
    return pd.DataFrame(rows, columns=[corner, *all_columns])


def _labels(design: Design) -> list[str]:
    return [scheme.label for scheme in design.schemes]


def _percents(levels: Iterable[int]) -> list[str]:
    return [f"{level}%" for level in levels]


def _at_lowest_noise(design: Design) -> str:
    return f"at {design.noise[0]}% noise" if design.noise[0] else "without noise"


def _datasets(design: Design, table: Table) -> Iterable[Sheet]:
    cells = {"Data set": table.dataset.mask(table.weighted, table.dataset + " (weighted)")}
    for name in ("rows", "nominal", "numeric", "classes"):
        printed = table.get(f"paper_{name}", [None] * len(table))
        asides = ["" if pd.isna(size) else f"[{size}]" for size in printed]
        cells[name.capitalize()] = _numbers(table[name], 0, asides)
    cells["Missing"] = [Number(f"{share:.1%}") for share in table.missing]
    cells["Content hash"] = table.digest.str[:12]
    caption = "The data sets." + (" The paper's Table 1 is in brackets." if design.paper else "")
    yield Sheet(caption, pd.DataFrame(cells))


def _schemes(design: Design, table: Table) -> Iterable[Sheet]:
    cells = {"Scheme": table.scheme, "Command line": table.command_line}
    yield Sheet("The schemes, with every option.", pd.DataFrame(cells))


def _summary(design: Design, table: Table) -> Iterable[Sheet]:
    metrics = [metric for name, metric in METRICS.items() if name in table]
    if len(table) > 1:
        metrics.append(Metric("mean_rank", "mean rank", digits=2, sign=-1))
    cells = {"Scheme": table.scheme}
    for metric in metrics:
        values = table[metric.name]
        cells[metric.heading] = _numbers(values, metric.digits, best=_is_best(metric.sign * values))
    cells["Kind"] = ["ensemble" if each.is_ensemble else "single" for each in design.schemes]
    cells["Run by"] = [*map(run_by, design.schemes)]
    yield Sheet(f"Means over the data sets {_at_lowest_noise(design)}.", pd.DataFrame(cells))


def _headline(design: Design, table: Table) -> Iterable[Sheet]:
    cells, highest = {"Member": table.member}, table[["rf", "rs", "single"]].max(axis=1)
    for heading, means in {"RF": table.rf, "RS": table.rs, "Single": table.single}.items():
        cells[heading] = _numbers(means, best=means == highest)
    cells["Error ratio RF/RS"] = _ratio_numbers(table, 4)
    where = _at_lowest_noise(design)
    caption = f"Mean accuracy in % {where}, and the error ratio. Below 1, RF is better."
    if design.paper:
        cells |= {"Paper: RF": _numbers(table.paper_rf), "Paper: RS": _numbers(table.paper_rs)}
        cells["Paper: ratio"] = _numbers(table.paper_ratio, 4)
        caption += " The last three columns are the paper's Table 2."
    yield Sheet(design.spelled(caption), pd.DataFrame(cells).rename(columns=design.spelled))


def _ratios(design: Design, table: Table) -> Iterable[Sheet]:
    for comparison, part in table.groupby("comparison", sort=False):
        order = _percents(design.noise), part.member.unique()
        cells = _grid("Noise", _percents(part.noise), part.member, _ratio_numbers(part, 3), order)
        which = "against the first scheme" if comparison == "other/first" else comparison
        yield Sheet(f"The geometric-mean error ratio {which}.", cells)


def _means(metric: Metric, design: Design, table: Table) -> Iterable[Sheet]:
    values = table[metric.name]
    margins = ["" if pd.isna(m) else f"±{m:.{metric.digits}f}" for m in table.high - values]
    numbers = _numbers(values, metric.digits, margins, _is_best(metric.sign * values, table.noise))
    order = _percents(design.noise), _labels(design)
    cells = _grid("Noise", _percents(table.noise), table.scheme, numbers, order)
    yield Sheet(f"Mean {metric.words}{metric.in_unit} over the data sets.", cells)


def _by_dataset(metric: Metric, design: Design, table: Table) -> Iterable[Sheet]:
    order = [data.name for data in design.datasets], _labels(design)
    what = "Percent correct" if metric.name == "accuracy" else metric.heading
    for noise, part in table.groupby("noise"):
        caption = f"{what} at {noise}% noise: mean ± deviation over folds."
        if len(design.schemes) > 1:
            first = design.schemes[0].label
            caption += f" v: significantly better than {first}; *: significantly worse."
        deviations = [f"±{_text(each, metric.digits - 1)}" for each in part.fold_sd]
        best = _is_best(metric.sign * part.fold_mean, part.dataset)
        marks = [*map(_mark, part.against_first)]
        numbers = _numbers(part.fold_mean, metric.digits, deviations, best, marks)
        yield Sheet(caption, _grid("Data set", part.dataset, part.scheme, numbers, order), noise)


def _mark(outcome: Any) -> str:
    return outcome if outcome in ("better", "worse") else ""


def _pairs(design: Design, table: Table, numbers: list[Number]) -> Table:
    cells = _grid("Scheme", table.scheme, table.against, numbers, [_labels(design)] * 2)
    if len(cells) > _MANY_SCHEMES:  # numbered, as in WEKA's Experimenter
        cells.columns = ["Scheme", *(f"({number + 1})" for number in range(len(cells)))]
        cells["Scheme"] = cells.columns[1:] + " " + cells["Scheme"]
    return cells


def _wins(design: Design, table: Table) -> Iterable[Sheet]:
    for noise, part in table.groupby("noise"):
        caption = f"Wins/ties/losses at {noise}% noise, of the row's scheme against the column's."
        numbers = [Number(f"{row.wins}/{row.ties}/{row.losses}") for row in part.itertuples()]
        yield Sheet(caption, _pairs(design, part, numbers), noise)


def _ranking(design: Design, table: Table) -> Iterable[Sheet]:
    for noise, part in table.groupby("noise"):
        counts = {"Wins − losses": part.net, "Wins": part.wins, "Losses": part.losses}
        cells = {"Scheme": part.scheme} | {name: _numbers(each, 0) for name, each in counts.items()}
        cells["Mean rank"] = _numbers(part.mean_rank, best=_is_best(-part.mean_rank))
        chi_square, p = part.friedman_chi2.iloc[0], part.friedman_p.iloc[0]
        test = f"Friedman test: chi-square = {chi_square:.2f}, df = {len(part) - 1}, p = {p:.2g}."
        if pd.isna(p):
            test = "The Friedman test needs two data sets and two schemes."
        yield Sheet(f"Ranking at {noise}% noise. {test}", pd.DataFrame(cells), noise)


def _post_hoc(design: Design, table: Table) -> Iterable[Sheet]:
    for noise, part in table.groupby("noise"):
        caption = (
            f"Wilcoxon's signed ranks at {noise}% noise: p after Holm's correction. "
            "v: the row's scheme is significantly better than the column's; *: significantly worse."
        )
        numbers = [
            Number("<0.001" if p < 0.001 else f"{p:.3f}", mark=_mark(outcome))
            for p, outcome in zip(part.p_holm, part.outcome, strict=True)
        ]
        yield Sheet(caption, _pairs(design, part, numbers), noise)


def _diversity(design: Design, table: Table) -> Iterable[Sheet]:
    terms = {"Squared error": "squared_error", "Bias²": "bias2", "Variance": "variance"}
    terms |= {"Covariance": "covariance", "Disagreement": "disagreement"}
    for noise, part in table.groupby("noise"):
        grouped = part.groupby("scheme", sort=False)[[*terms.values()]]
        means = grouped.agg(lambda values: values.mean(skipna=False))
        cells = {heading: _numbers(means[name], 4) for heading, name in terms.items()}
        caption = f"The squared error and its terms at {noise}% noise: means over the data sets."
        yield Sheet(caption, pd.DataFrame({"Scheme": means.index} | cells), noise)


def _by_level(design: Design, table: Table, column: str, digits: int, sign: int = 0) -> Table:
    """One column's mean over the data sets. With a `sign`, the best at each level is marked."""
    means = table.groupby(["noise", "scheme"], as_index=False)[[column]].mean()
    best = _is_best(sign * means[column], means.noise) if sign else False
    labels = [label for label in _labels(design) if label in set(means.scheme)]
    numbers, order = _numbers(means[column], digits, best=best), (_percents(design.noise), labels)
    return _grid("Noise", _percents(means.noise), means.scheme, numbers, order)


def _robustness(design: Design, table: Table) -> Iterable[Sheet]:
    for name, words in {"rla": "relative", "ela": "equalized"}.items():
        caption = f"The {words} loss of accuracy, {name.upper()}: means over the data sets."
        yield Sheet(caption, _by_level(design, table, name, 3, sign=-1))


def _kappa_error(design: Design, table: Table) -> Iterable[Sheet]:
    for name, words in {"kappa": "The kappa between members", "error": "Their error"}.items():
        yield Sheet(f"{words}: means over the data sets.", _by_level(design, table, name, 3))


def _relevance(design: Design, table: Table) -> Iterable[Sheet]:
    caption = "The importance in the weak columns (%): means over the data sets."
    shares = weak_shares(table)
    n_cells = shares.groupby("dataset").share.transform("size")
    yield Sheet(caption, _by_level(design, shares[n_cells == n_cells.max()], "share", 1))
    lowest, highest = design.noise[0], design.noise[-1]
    for name, part in table[table.noise == highest].groupby("dataset", sort=False):
        caption = (
            f"{name}: the leading columns' importance (%) at {highest}% noise, and its change "
            f"from {lowest}%."
        )
        leading = part.groupby("column").importance.mean().nlargest(_COLUMNS_SHOWN).index
        changes = ["" if pd.isna(each) else f"{100 * each:+z.1f}" for each in part.change]
        numbers = _numbers(100 * part.importance, 1, changes)
        order = leading, part.scheme.unique()
        yield Sheet(caption, _grid("Column", part.column, part.scheme, numbers, order))


def _filtering(design: Design, table: Table) -> Iterable[Sheet]:
    names = ["precision", "recall", "removed"]
    means = table.groupby(["scheme", "noise"], sort=False, as_index=False)[names].mean()
    cells = {"Scheme": means.scheme, "Noise": [*map(Number, _percents(means.noise))]}
    cells |= {name.capitalize(): _numbers(means[name], 3) for name in names}
    caption = "How well the filters found the changed labels: means over the data sets."
    yield Sheet(caption, pd.DataFrame(cells))


def _sweep(design: Design, table: Table) -> Iterable[Sheet]:
    (metric,) = (metric for name, metric in METRICS.items() if name in table)
    for name, part in table.groupby("swept", sort=False):
        values = part[metric.name]
        numbers = _numbers(values, metric.digits, best=_is_best(metric.sign * values, part.noise))
        settings = part.value.map(lambda value: f"{design.sweep} {value:g}")
        order = _percents(design.noise), settings.unique()
        caption = f"{name}: mean {metric.words}{metric.in_unit} over the data sets."
        yield Sheet(caption, _grid("Noise", _percents(part.noise), settings, numbers, order))


def _claims(design: Design, table: Table) -> Iterable[Sheet]:
    for (number, text, verdict), part in table.groupby(["claim", "text", "verdict"]):
        met = [MISSING if pd.isna(holds) else "yes" if holds else "no" for holds in part.holds]
        found = [figures or MISSING for figures in part.figures]
        cells = {"Member": part.member, "Rule": part.rule, "Found": found, "Met": met}
        yield Sheet(f"Claim {number}, {verdict}: {text}", pd.DataFrame(cells))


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
    "robustness": _robustness,
    "kappa_error": _kappa_error,
    "relevance": _relevance,
    "filtering": _filtering,
    "sweep": _sweep,
    "claims": _claims,
}
