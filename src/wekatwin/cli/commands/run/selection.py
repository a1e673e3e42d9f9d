"""An attribute evaluator's command line: select from one table, and print WEKA's report."""

import argparse

from wekatwin.cli.commands.run.flags import number_in, reading_arguments, taken
from wekatwin.data.examples import Examples
from wekatwin.data.sources import training_data
from wekatwin.errors import DataError, SchemeError
from wekatwin.filters.selection.base import AttributeEvaluator, Evaluator, Search
from wekatwin.filters.selection.selector import Selector
from wekatwin.release import release_named
from wekatwin.schemes.parser import parse_scheme
from wekatwin.schemes.pasted import joined

KIND = Evaluator
#: The flags that belong to no evaluator. Each takes a value.
_GENERAL_FLAGS = dict.fromkeys(["-i", "-c", "-s", "-x", "-n"], True)


def run(name: str, words: list[str], args: argparse.Namespace) -> None:
    given, own = taken(words, _GENERAL_FLAGS)
    evaluator = parse_scheme(Evaluator, joined([name, *own]))
    if "-i" not in given:
        raise SchemeError("Give the file to select from with -i.")
    if "-s" not in given and not isinstance(evaluator, AttributeEvaluator):
        raise SchemeError(f"{evaluator.name} needs a search, as in -s BestFirst.")
    search = parse_scheme(Search, given.get("-s", "Ranker"))
    selector = Selector(evaluator, search, release_named(args.weka_version or "3.9"))
    folds, seed = number_in(given, "-x", 10), number_in(given, "-n", 1)
    table = training_data(given["-i"], evaluator.takes_class, **reading_arguments(given, args))
    data = Examples.of(table)
    try:
        on_folds = selector.report_on_folds(data, folds, seed) if "-x" in given else ""
        print(selector.report(data, selector.select(data)) + on_folds)
    except DataError as error:
        raise DataError(f"{table.name}: {error}") from None
