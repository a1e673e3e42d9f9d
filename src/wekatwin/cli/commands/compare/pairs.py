"""Compare each scheme on each data set, and give the outcomes as a table, JSON and an exit code."""

import argparse
from collections import Counter
from collections.abc import Sequence
from itertools import product
from textwrap import indent
from typing import Any, NamedTuple

from tqdm import tqdm

from wekatwin.api.comparison import Comparison, compare
from wekatwin.api.filtering import behind_filters
from wekatwin.cli import options
from wekatwin.cli.console import say
from wekatwin.data.dataset import Dataset
from wekatwin.errors import WekatwinError, WekaUnavailableError
from wekatwin.evaluation.result import Result
from wekatwin.learners.schemes import as_learner, release_of
from wekatwin.text_table import table

HEADINGS = ("Data set", "Scheme", "WEKA", "Verdict", "Differing", "Max diff", "Ours %", "WEKA %")
#: The attributes of a Comparison that are JSON keys as they stand.
_KEYS = (
    *("scheme", "weka_scheme", "weka_version", "verdict", "predictions", "mismatches"),
    *("max_proba_diff", "first_difference", "agreement", "weka_self_agreement"),
    *("t_statistic", "p_value", "likely_cause"),
)


class Pair(NamedTuple):
    """One scheme on one data set. It has either a comparison or an error."""

    data: Dataset
    label: str
    scheme: str
    against: str | None
    comparison: Comparison | None = None
    error: WekatwinError | None = None

    @property
    def verdict(self) -> str:
        return self.comparison.verdict if self.comparison else "not run"

    @property
    def details(self) -> str | None:
        """What the table cannot say."""
        is_wanted = self.verdict == "different" or self.against
        return str(self.comparison) if self.comparison and is_wanted else None

    def cells(self) -> list[str]:
        found = self.comparison
        if found is None:
            return [self.data.name, self.label, "", self.verdict, "", "", "", ""]
        return [
            *(self.data.name, self.label, found.weka_version, self.verdict),
            f"{found.mismatches} of {found.predictions}",
            f"{found.max_proba_diff:.1g}",
            *map(_score, (found.ours, found.weka)),
        ]

    def record(self) -> dict[str, Any]:
        """Every key, even for a pair that was not run: there the figures are null."""
        found = self.comparison
        record = {"dataset": self.data.name} | {key: found and getattr(found, key) for key in _KEYS}
        return record | {
            "scheme": found.scheme if found else self.scheme,
            "difference": found and found.difference and found.difference._asdict(),
            "accuracy": found and found.ours.accuracy,
            "weka_accuracy": found and found.weka.accuracy,
            "cpu_seconds": found and found.ours.cpu_seconds,
            "weka_cpu_seconds": found and found.weka.cpu_seconds,
            "note": found and found.weka.note,
            "error": self.error and str(self.error),
        }


def _score(result: Result) -> str:
    if result.classes:
        return f"{100 * result.accuracy:.2f}"
    return f"RMSE {result.metrics.root_mean_squared_error:.4g}"


def compare_all(
    datasets: Sequence[Dataset], classifiers: Sequence[Any], args: argparse.Namespace
) -> list[Pair]:
    # A mistyped scheme or version stops the command before any pair is run.
    filtered = (behind_filters(each, args.filter, args.weka_version) for each in classifiers)
    learners = [as_learner(each) for each in filtered]
    release = release_of(None, args.weka_version)
    settings = options.plan_arguments(args)
    settings |= {"filters": args.filter, "jars": args.weka_jar, "timeout": args.timeout}
    work = list(product(datasets, zip(classifiers, learners, strict=True)))
    pairs: list[Pair] = []
    with tqdm(work, unit="pair", leave=False, disable=None) as bar:
        for data, (classifier, learner) in bar:
            bar.set_description(f"{data.name}, {learner.label}"[:60])
            pair = Pair(data, learner.label, learner.describe(release), args.against)
            try:
                mode = options.mode_arguments(args, data)
                if args.test:
                    options.check_output(args.report, [mode["test"]])
                comparison = compare(classifier, data, against=args.against, **mode, **settings)
                pairs.append(pair._replace(comparison=comparison))
            except WekatwinError as error:
                if all(str(error) != str(earlier.error) for earlier in pairs):
                    say(f"error: {error}")
                pairs.append(pair._replace(error=error))
    return pairs


def tally(pairs: Sequence[Pair]) -> str:
    counts = Counter(pair.verdict for pair in pairs)
    order = ("identical", "different", "not run")
    verdicts = ", ".join(f"{counts[verdict]} {verdict}" for verdict in order if counts[verdict])
    return f"{len(pairs)} {'pairs' if len(pairs) > 1 else 'pair'}: {verdicts}."


def table_text(pairs: Sequence[Pair]) -> str:
    parts = [table([HEADINGS, *(pair.cells() for pair in pairs)], "<<<<>>>>")]
    for pair in pairs:
        if pair.details:
            against = f" against {pair.against}" if pair.against else ""
            parts.append(f"{pair.data.name}, {pair.label}{against}\n{indent(pair.details, '  ')}")
    notes = {pair.comparison.weka.note for pair in pairs if pair.comparison}
    return "\n\n".join([*parts, *filter(None, notes), tally(pairs)])


def exit_code(pairs: Sequence[Pair]) -> int:
    if any(pair.verdict == "different" for pair in pairs):
        return 1
    if any(isinstance(pair.error, WekaUnavailableError) for pair in pairs):
        return 3
    return 2 if any(pair.error for pair in pairs) else 0
