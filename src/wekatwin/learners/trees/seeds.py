"""`seeding.data_generator`, made quicker for the many trees of a forest."""

import numpy as np

from wekatwin.arrays import Codes, Ints
from wekatwin.data.examples import Examples
from wekatwin.data.sampling.java_text import java_length, quoted
from wekatwin.data.sampling.seeding import data_generator
from wekatwin.kernels import java_random
from wekatwin.kernels.trees.row_hash import Labels, of_drawn_row
from wekatwin.release import Release


class ForestSeeds:
    """A row is printed only if it is sparse, or has a date or a number that is not short."""

    def __init__(self, data: Examples, release: Release) -> None:
        header = data.header
        self.data, self.release, self.classes = data, release, data.class_column
        attributes = list(header.predictors)
        attributes.insert(header.target, header.class_attribute)
        self.is_plain = all(attribute.kind in ("numeric", "nominal") for attribute in attributes)
        texts = [quoted(label) for attribute in attributes for label in attribute.labels]
        self.labels = Labels(
            np.array([len(attribute.labels) for attribute in attributes], np.int64),
            np.frombuffer("".join(texts).encode("utf-16-le", "surrogatepass"), "<u2"),
            np.array([0, *map(java_length, texts)], np.int64).cumsum(),
        )

    def generator(self, seed: int, rows: Codes) -> Ints:
        data = self.data
        if len(rows) and self.is_plain:
            state, target = java_random.generator(seed), data.header.target
            row, code, holds = of_drawn_row(
                state, rows, data.columns, self.classes, target, self.labels
            )
            if holds and not data.sparse[row]:
                return java_random.generator(code + seed)
        return data_generator(data, seed, self.release, rows)
