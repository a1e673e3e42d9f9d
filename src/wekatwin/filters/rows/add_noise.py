"""AddNoise: change some of a column's labels, in the training rows only."""

from dataclasses import dataclass

from wekatwin.data.examples import Examples
from wekatwin.data.sampling.noise import noisy_values, with_class_noise
from wekatwin.filters.base import RowFilter
from wekatwin.release import Release
from wekatwin.schemes.options import SEED, Switch, Truncated, option
from wekatwin.schemes.ranges import Column, positions_in
from wekatwin.schemes.scheme import Context


@dataclass(frozen=True)
class AddNoise(RowFilter):
    weka_class = "weka.filters.unsupervised.attribute.AddNoise"

    column: str = option(Column("-C", "last"))
    percent: int = option(Truncated("-P", 10, low=0, high=100, examples=(0, 30, 100)))
    random_state: int = option(SEED)
    use_missing: bool = option(Switch("-M"))

    def weka_order(self, release: Release) -> list[str]:
        return ["-C", "-M"]

    def takes_weights(self, release: Release) -> bool:
        return False

    def check_rows(self, data: Examples, release: Release) -> None:
        """WEKA refuses equal weights other than 1, although they play no part here."""
        if (data.weights != data.weights[:1]).any():
            super().check_rows(data, release)

    def filtered(self, data: Examples, context: Context) -> Examples:
        header, noise = data.header, (self.percent, self.random_state, self.use_missing)
        chosen = header.predictors_at(positions_in(self.column, header.width, "AddNoise -C"))
        if not chosen:
            return with_class_noise(data, *noise)
        columns = data.columns.copy()
        columns[chosen[0]] = noisy_values(columns[chosen[0]], header.predictors[chosen[0]], *noise)
        return data._replace(columns=columns)
