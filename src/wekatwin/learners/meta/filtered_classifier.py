"""FilteredClassifier: a filter is fitted to the training rows, and a member to what it gives."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Self, TypeVar

from wekatwin.arrays import Floats, Ints
from wekatwin.data.examples import Examples, Header
from wekatwin.data.sampling.bags import in_place_of_weights
from wekatwin.data.sampling.java_text import header_text
from wekatwin.data.sampling.seeding import data_generator
from wekatwin.errors import DataError
from wekatwin.filters.base import Filter
from wekatwin.filters.transforms import Transform
from wekatwin.kernels import java_random
from wekatwin.learners.base import Learner
from wekatwin.learners.meta.ensemble import Wrapper
from wekatwin.learners.model import Model, Trace, for_trace
from wekatwin.release import Release
from wekatwin.schemes.nested import Member, Nested
from wekatwin.schemes.options import SEED, Switch, option
from wekatwin.schemes.scheme import Context

_Held = TypeVar("_Held", Filter, Learner)


@dataclass(frozen=True, eq=False)
class FilteredModel(Model):
    transform: Transform
    member: Model
    #: For the text: the seeds that the filter and the member had, if any, and what the filter
    #: appended to the relation's name.
    filter_seed: int | None = None
    member_seed: int | None = None
    relation_ending: str | None = None
    #: The filtered training rows.
    training: Examples = for_trace()

    def predict(self, data: Examples, in_sequence: bool) -> Floats:
        return self.member.predict(self.transform.apply(data), in_sequence)

    def predict_with_members(self, data: Examples) -> tuple[Floats, list[Floats]]:
        return self.member.predict_with_members(self.transform.apply(data))

    def after_predicting(self, data: Examples) -> Model:
        return replace(self, member=self.member.after_predicting(self.transform.apply(data)))

    def trace(self, data: Examples) -> Trace:
        rows = self.transform.apply(data)
        inner, own = self.member.trace(rows), (self.training.to_dataset(), rows.to_dataset())
        breakdown = self.transform.breakdown() or inner.breakdown
        return inner._replace(filtered=(own, *inner.filtered), breakdown=breakdown)

    def check(self, header: Header) -> None:
        self.member.check(self.transform.checked_header(header))

    def sizes(self) -> Counter[str]:
        return self.member.sizes()

    def depth(self) -> int:
        return self.member.depth()

    def importances(self, header: Header) -> Floats:
        own = self.member.importances(self.transform.header(header))
        return self.transform.traced_back(own, header)


@dataclass(frozen=True)
class FilteredClassifier(Wrapper):
    weka_class = "weka.classifiers.meta.FilteredClassifier"
    models = (FilteredModel,)
    regresses = True

    filter: Filter = option(
        Nested(
            "-F",
            "supervised.attribute.Discretize",
            kind=Filter,
            examples=("AddNoise -P 30", "Standardize", "ReplaceMissingValues", "Remove -R 1"),
        )
    )
    skip_class_check: bool = option(Switch("-doNotCheckForModifiedClassAttribute", cosmetic=True))
    random_state: int = option(replace(SEED, since="3.8.2"))
    estimator: Learner = option(Member("-W", "J48"))

    def takes_seed(self, release: Release) -> bool:
        return release.seeded_wrappers

    def takes_weights(self, release: Release) -> bool:
        return release.seeded_wrappers

    def could_build(self, model: Model) -> bool:
        return isinstance(model, FilteredModel) and self.estimator.could_build(model.member)

    def check(self, header: Header | None, release: Release) -> None:
        """The member's columns are known only once the filter is fitted."""
        super().check(None, release)
        if header:
            self.filter.check_header(header)
            self.estimator.check(header.with_predictors([]), release)

    def as_trained(self, model: FilteredModel, header: Header) -> Self:
        member = _with_seed(self.estimator, model.member_seed)
        member = member.as_trained(model.member, model.transform.header(header))
        filter = _with_seed(self.filter, model.filter_seed).as_run_on(header)
        return replace(self, filter=filter, estimator=member)

    def graph(self, model: FilteredModel, header: Header) -> str:
        return self.estimator.graph(model.member, model.transform.header(header))

    def own_text(self, model: FilteredModel, header: Header, release: Release) -> str | None:
        trained = self.as_trained(model, header)
        ending = model.relation_ending or trained.filter.relation_ending(release)
        filtered = model.transform.header(header)._replace(relation=header.relation + ending)
        member = trained.estimator.text(model.member, filtered, release)
        return member and (
            f"FilteredClassifier using {trained.estimator.full_line(release)} on data filtered "
            f"through {trained.filter.as_run(release).full_line(release)}\n\nFiltered Header\n"
            f"{header_text(filtered)}\n\nClassifier Model\n{member}"
        )

    def build(self, data: Examples, context: Context) -> FilteredModel:
        release, header = context.release, data.header
        if not release.wrappers_keep_unlabelled:
            data = data.labelled()
        state = (
            data_generator(data, self.random_state, release) if release.seeded_wrappers else None
        )
        filter, data = _prepared(self.filter, data, state, release)
        filter.check_rows(data, release)
        transform, data = filter.run(data, context)
        if data.header.class_attribute != header.class_attribute:
            raise DataError(
                f"The filter {self.filter.label} removes or changes the class "
                f"{header.class_attribute.name!r}, which the classifier is to predict."
            )
        if not data.has_class.any():
            raise DataError(f"The filter {self.filter.label} leaves no training row with a class.")
        learner, rows = _prepared(self.estimator, data, state, release)
        learner.check(rows.header, release)
        model = FilteredModel(
            transform,
            learner.build(rows, context),
            getattr(filter, "random_state", None),
            getattr(learner, "random_state", None),
            data.header.relation.removeprefix(header.relation),
        )
        return replace(model, training=data) if context.traced else model


def _with_seed(scheme: _Held, seed: int | None) -> _Held:
    if seed is None or "random_state" not in scheme.options():
        return scheme
    return scheme.reseeded(seed)


def _prepared(
    scheme: _Held, data: Examples, state: Ints | None, release: Release
) -> tuple[_Held, Examples]:
    """From 3.8.2, the wrapper draws a seed for what it holds, and resamples if that needs it."""
    if state is not None and not scheme.takes_weights(release):
        data = in_place_of_weights(data, state)
    if state is not None and scheme.takes_seed(release):
        scheme = scheme.reseeded(java_random.int32(state))
    return scheme, data
