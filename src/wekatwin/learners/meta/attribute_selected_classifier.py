"""AttributeSelectedClassifier: select columns in the training rows, and train a member on them."""

from dataclasses import dataclass, replace
from itertools import groupby
from typing import Self

from wekatwin.data.examples import Examples, Header
from wekatwin.data.sampling.bags import in_place_of_weights
from wekatwin.data.sampling.java_text import header_text
from wekatwin.filters.columns.remove import Remove
from wekatwin.filters.selection.base import Evaluator, Search, positions_of
from wekatwin.filters.selection.selector import EVALUATOR, SEARCH, Selector
from wekatwin.filters.transforms import Take
from wekatwin.kernels import java_random
from wekatwin.learners.base import Learner
from wekatwin.learners.meta.ensemble import Wrapper
from wekatwin.learners.meta.filtered_classifier import FilteredModel
from wekatwin.learners.model import Model
from wekatwin.release import Release
from wekatwin.schemes.nested import Member
from wekatwin.schemes.options import option
from wekatwin.schemes.scheme import Context


@dataclass(frozen=True, eq=False)
class AttributeSelectedClassifierModel(FilteredModel):
    #: WEKA's text on the selection.
    report: str = ""


@dataclass(frozen=True)
class AttributeSelectedClassifier(Wrapper):
    weka_class = "weka.classifiers.meta.AttributeSelectedClassifier"
    models = (AttributeSelectedClassifierModel,)
    regresses = True

    evaluator: Evaluator = option(EVALUATOR)
    search: Search = option(SEARCH)
    estimator: Learner = option(Member("-W", "J48"))

    def __post_init__(self) -> None:
        super().__post_init__()
        self.search.check_evaluator(self.evaluator)

    def takes_class(self, kind: str) -> bool:
        return super().takes_class(kind) and self.evaluator.takes_class(kind)

    def could_build(self, model: Model) -> bool:
        if not isinstance(model, AttributeSelectedClassifierModel):
            return False
        return self.estimator.could_build(model.member)

    def check(self, header: Header | None, release: Release) -> None:
        """The member's columns are known only once they are selected."""
        super().check(None, release)
        if header:
            self.evaluator.check_header(header)
            self.estimator.check(header.with_predictors([]), release)

    def build(self, data: Examples, context: Context) -> AttributeSelectedClassifierModel:
        release = context.release
        if not release.wrappers_keep_unlabelled:
            data = data.labelled()
        self.evaluator.check_weights(data, release)
        copies, selector = _without_weights(data), Selector(self.evaluator, self.search, release)
        found = selector.select(copies)
        kept = [*positions_of(found.kept, data.header), data.header.target]
        remove = Remove(invert=True, columns=_as_range(kept))
        take, reduced = remove.run(data, context)
        assert isinstance(take, Take)
        self.estimator.check(reduced.header, release)
        rows = reduced if self.estimator.takes_weights(release) else remove.run(copies, context)[1]
        model = AttributeSelectedClassifierModel(
            replace(take, selection_breakdown=self.evaluator.breakdown(copies)),
            self.estimator.build(rows, context),
            relation_ending=remove.relation_ending(release),
            report=selector.report(copies, found),
        )
        return replace(model, training=reduced) if context.traced else model

    def as_trained(self, model: FilteredModel, header: Header) -> Self:
        member = self.estimator.as_trained(model.member, model.transform.header(header))
        return replace(self, search=self.search.as_run_on(header), estimator=member)

    def own_text(
        self, model: AttributeSelectedClassifierModel, header: Header, release: Release
    ) -> str | None:
        relation = header.relation + (model.relation_ending or "")
        reduced = model.transform.header(header)._replace(relation=relation)
        member = self.estimator.text(model.member, reduced, release)
        return member and (
            f"AttributeSelectedClassifier:\n\n{model.report}\n\nHeader of reduced data:\n"
            f"{header_text(reduced)}\n\nClassifier Model\n{member}"
        )


def _without_weights(data: Examples) -> Examples:
    """Unequal weights get this far only before 3.8.2, and the selection is then made on copies."""
    state = java_random.generator(1)
    for _ in range(20):  # WEKA first draws ten doubles
        java_random.int32(state)
    return in_place_of_weights(data, state)


def _as_range(positions: list[int]) -> str:
    """Write them as WEKA does.

    >>> _as_range([4, 0, 1, 2, 6, 7])
    '5,1-3,7-8'
    """
    runs = groupby(enumerate(positions), key=lambda entry: entry[1] - entry[0])
    spans = ([position + 1 for _, position in run] for _, run in runs)
    return ",".join(f"{span[0]}-{span[-1]}" if span[1:] else str(span[0]) for span in spans)
