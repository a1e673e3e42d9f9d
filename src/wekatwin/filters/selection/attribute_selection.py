"""The AttributeSelection filter: keep the selected columns, in their order, and then the class."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from wekatwin.data.examples import Examples, Header
from wekatwin.filters.base import ColumnFilter
from wekatwin.filters.selection.base import Evaluator, Search
from wekatwin.filters.selection.selector import EVALUATOR, SEARCH, Selector, usual_search
from wekatwin.filters.transforms import Take
from wekatwin.release import Release
from wekatwin.schemes.options import option
from wekatwin.schemes.scheme import Context


@dataclass(frozen=True)
class AttributeSelection(ColumnFilter):
    weka_class = "weka.filters.supervised.attribute.AttributeSelection"

    evaluator: Evaluator = option(EVALUATOR)
    #: Unless it is given, the one that suits the evaluator.
    search: Search = option(SEARCH)

    def __post_init__(self) -> None:
        has_no_search = self.search is SEARCH.default
        super().__post_init__()
        if has_no_search:
            object.__setattr__(self, "search", usual_search(self.evaluator))
        self.search.check_evaluator(self.evaluator)

    def check_header(self, header: Header) -> None:
        if not header.has_class:  # a class of dates or text is given to a filter as no class
            self.refuse_kinds(header.predictors, "date", "string", "relational")
        self.evaluator.check_header(_with_class(header))

    def check_rows(self, data: Examples, release: Release) -> None:
        super().check_rows(data, release)
        self.evaluator.check_weights(data, release)

    def learn(self, data: Examples, context: Context) -> Take:
        selector = Selector(self.evaluator, self.search, context.release)
        last = data.header.width - 1
        judged = data if data.header.has_class else data.column_as_class(last)
        kept, breakdown = selector.select(judged).kept, self.evaluator.breakdown(judged)
        if data.header.has_class:
            return Take(kept.copy(), len(kept), breakdown)
        return Take(np.append(kept, last), None, breakdown)

    def as_run_on(self, header: Header) -> Self:
        return replace(self, search=self.search.as_run_on(_with_class(header)))


def _with_class(header: Header) -> Header:
    """Without a class, the last column serves as one."""
    return header if header.has_class else header.column_as_class(header.width - 1)
