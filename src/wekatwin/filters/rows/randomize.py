"""Randomize: shuffle the rows."""

from dataclasses import dataclass, replace

from wekatwin.data.examples import Examples
from wekatwin.data.sampling.folds import shuffled
from wekatwin.filters.base import RowFilter
from wekatwin.kernels import java_random
from wekatwin.schemes.options import SEED, option
from wekatwin.schemes.scheme import Context


@dataclass(frozen=True)
class Randomize(RowFilter):
    weka_class = "weka.filters.unsupervised.instance.Randomize"

    random_state: int = option(replace(SEED, default=42))

    def filtered(self, data: Examples, context: Context) -> Examples:
        return data.take(shuffled(len(data.y), java_random.generator(self.random_state)))
