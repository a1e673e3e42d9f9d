"""Print a hash of each learner's predictions and each filter's rows, to compare two systems."""

import hashlib
from contextlib import suppress

import numpy as np

import wekatwin as wt
from wekatwin.arrays import Floats
from wekatwin.filters.base import Filter
from wekatwin.learners.registry import LEARNERS
from wekatwin.schemes.registry import every

#: What the defaults do not reach.
MORE_SCHEMES = ['SMO -M -K "RBFKernel -G 0.1"', "NaiveBayes -K", "RotationForest -W NaiveBayes"]


def digest(values: Floats) -> str:
    """Processors differ in the bits that they give a NaN, so those do not count."""
    return hashlib.sha256(np.where(np.isnan(values), np.inf, values).tobytes()).hexdigest()[:16]


def main() -> None:
    tables = [wt.load_dataset("labor"), wt.load_dataset("heart-s")]
    tables.append(wt.Dataset.from_frame(tables[1].to_frame(), target=0))  # a numeric class
    for data in tables:
        where = f"{data.name}, {data.schema.class_attribute.name}"
        for scheme in [*(kind.weka_class for kind in LEARNERS), *MORE_SCHEMES]:
            with suppress(wt.DataError):  # it takes the other kind of class
                result = wt.cross_validate(scheme, data, folds=3, engine="python")
                print(digest(result.proba), where, scheme)
        for kind in every(Filter):
            with suppress(wt.DataError):
                rows = wt.weka_filter(data, kind.weka_class, engine="python")
                print(digest(np.column_stack([rows.values, rows.weights])), where, kind.weka_class)


if __name__ == "__main__":
    main()
