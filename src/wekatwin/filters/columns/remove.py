"""Remove: leave columns out, by their positions."""

from dataclasses import dataclass

import numpy as np

from wekatwin.data.examples import Examples, Header
from wekatwin.errors import DataError
from wekatwin.filters.base import ColumnFilter
from wekatwin.filters.transforms import Take
from wekatwin.schemes.options import Switch, option
from wekatwin.schemes.ranges import Range, positions_in
from wekatwin.schemes.scheme import Context


@dataclass(frozen=True)
class Remove(ColumnFilter):
    weka_class = "weka.filters.unsupervised.attribute.Remove"

    invert: bool = option(Switch("-V"))
    columns: str = option(Range("-R", "", shown=None, examples=("1", "2,first")))

    def learn(self, data: Examples, context: Context) -> Take:
        width = data.header.width
        kept = positions_in(self.columns, width, "Remove -R", invert=not self.invert)
        if len(kept) == width and context.release.full_subspace_keeps_order:
            kept = list(range(width))
        if len(set(kept)) < len(kept):
            raise DataError(f"Remove -V -R {self.columns} keeps a column twice.")
        return taking(kept, data.header)


def taking(positions: list[int], header: Header) -> Take:
    """Return what keeps these of all columns, the class included, in this order."""
    keeps_class = header.has_class and header.target in positions
    target = positions.index(header.target) if keeps_class else None
    return Take(np.array(header.predictors_at(positions), np.int64), target)
