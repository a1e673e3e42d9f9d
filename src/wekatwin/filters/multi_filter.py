"""MultiFilter, which applies several filters in turn, and AllFilter, which changes nothing."""

from dataclasses import dataclass, replace

from wekatwin.data.examples import Examples
from wekatwin.filters.base import ColumnFilter, Filter
from wekatwin.filters.transforms import IDENTITY, Chain
from wekatwin.release import Release
from wekatwin.schemes.nested import Members
from wekatwin.schemes.options import SEED, option
from wekatwin.schemes.scheme import COMMON_FLAGS, Context


@dataclass(frozen=True)
class AllFilter(ColumnFilter):
    weka_class = "weka.filters.AllFilter"

    def full_line(self, release: Release) -> str:
        """3.6's takes no options, and so has no space before them."""
        return super().full_line(release) if release.is_at_least("3.8.0") else self.weka_class

    def learn(self, data: Examples, context: Context) -> Chain:
        return IDENTITY


@dataclass(frozen=True)
class MultiFilter(Filter):
    weka_class = "weka.filters.MultiFilter"

    filters: tuple[Filter, ...] = option(
        Members("-F", ("AllFilter",), kind=Filter, examples=[("Randomize", "Standardize")])
    )
    random_state: int = option(replace(SEED, since="3.8.6"))

    @property
    def leaves(self) -> list[Filter]:
        return [leaf for each in self.filters for leaf in each.leaves]

    def takes_seed(self, release: Release) -> bool:
        return self.options()["random_state"].exists_in(release)

    def weka_order(self, release: Release) -> list[str]:
        return [*COMMON_FLAGS]

    def as_run(self, release: Release) -> "MultiFilter":
        """Each filter that has a seed gets this one's, the same for all."""
        if not self.takes_seed(release):
            return self
        seeded = (
            each.reseeded(self.random_state).as_run(release) if each.takes_seed(release) else each
            for each in self.filters
        )
        return replace(self, filters=tuple(seeded))

    def fit(self, data: Examples, context: Context) -> tuple[Chain, Examples]:
        steps = []
        for each in self.as_run(context.release).filters:
            each.check_rows(data, context.release)
            step, data = each.run(data, context)
            steps.append(step)
        return Chain(tuple(steps)), data
