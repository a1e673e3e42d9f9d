"""`select_attributes`: which columns of a table say most about its class."""

from dataclasses import dataclass, field

import pandas as pd

from wekatwin.data.columns import Column
from wekatwin.data.examples import Examples
from wekatwin.data.sources import DataLike, training_data
from wekatwin.errors import DataError, SchemeError
from wekatwin.filters.selection.base import Evaluator, Search
from wekatwin.filters.selection.selector import Selector, usual_search
from wekatwin.release import release_named
from wekatwin.schemes.parser import parse_scheme


@dataclass(frozen=True, eq=False)
class Selection:
    """What `select_attributes` returns. `str` gives WEKA's text."""

    #: Their names, without the class: a ranking from the best down, or a subset in file order.
    columns: list[str]
    #: The merit of each of `columns` by its name, if they are a ranking.
    scores: pd.Series | None = field(repr=False)
    _text: str = field(repr=False)

    def __str__(self) -> str:
        return self._text


def select_attributes(
    data: DataLike,
    evaluator: str = "CfsSubsetEval",
    search: str | None = None,
    *,
    target: Column | None = None,
    weka_version: str = "3.9",
) -> Selection:
    """Select columns as WEKA's "Select attributes" does, from all rows of `data`.

    A classifier that is then tested on the same rows scores too well. To measure one, put it in an
    `AttributeSelectedClassifier`, which selects afresh in each training fold.

    Parameters
    ----------
    data : Dataset, DataFrame, path or bundled name
    evaluator : str, default="CfsSubsetEval"
        A command line of CfsSubsetEval, InfoGainAttributeEval, GainRatioAttributeEval,
        SymmetricalUncertAttributeEval, CorrelationAttributeEval or ReliefFAttributeEval.
    search : str, optional
        A command line of BestFirst or GreedyStepwise for CfsSubsetEval, and of Ranker for the
        others. By default BestFirst, or a Ranker that keeps every column.
    target : str or int, optional
        The class column, if it is not the data's own.
    weka_version : str, default="3.9"
        The release to match, such as "3.8.6" or "3.6".

    Returns
    -------
    Selection
        `columns` has the names in WEKA's order, and `scores` their merits as a Series, or None
        for a subset. `str` gives WEKA's text.

    Examples
    --------
    >>> chosen = select_attributes("diabetes", "InfoGainAttributeEval", search="Ranker -N 2")
    >>> chosen.columns, chosen.scores.round(4).tolist()
    (['plas', 'mass'], [0.1901, 0.0749])
    """
    for line in (evaluator, "" if search is None else search):
        if not isinstance(line, str):
            raise SchemeError(f'Give a command line, such as "Ranker -N 5", not {line!r}.')
    judge = parse_scheme(Evaluator, evaluator)
    searcher = usual_search(judge) if search is None else parse_scheme(Search, search)
    selector = Selector(judge, searcher, release_named(weka_version))
    table = training_data(data, judge.takes_class, target=target)
    rows = Examples.of(table)
    try:
        found = selector.select(rows)
    except DataError as error:
        raise DataError(f"{table.name}: {error}") from None
    names = [rows.header.predictors[column].name for column in found.kept]
    merits = found.merits
    scores = None if merits is None else pd.Series(merits[: len(names)], names, name="merit")
    return Selection(names, scores, selector.report(rows, found))
