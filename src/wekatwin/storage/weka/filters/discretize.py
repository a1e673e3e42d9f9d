"""Both Discretize filters."""

import numpy as np

from wekatwin.arrays import Floats, Ints
from wekatwin.data.examples import Header
from wekatwin.filters.columns.discretize import Discretize, SupervisedDiscretize
from wekatwin.filters.transforms import Transform
from wekatwin.storage.weka.filters.columns import without_class
from wekatwin.storage.weka.objects import JavaObject, bounds_of, floats, joined
from wekatwin.storage.weka.reading import FilterReader, Reading


def _bins(java: JavaObject, header: Header, reading: Reading) -> Transform:
    kind = Discretize if java.java_class == Discretize.weka_class else SupervisedDiscretize
    options = reading.scheme(java, kind)
    return options.binning(header, *cuts_of(java, header, reading), reading.release)


def cuts_of(discretize: JavaObject, header: Header, reading: Reading) -> tuple[Ints, Floats]:
    """Return where each predictor's cuts start and the last one's end, and the cuts."""
    stored = without_class(discretize, "m_CutPoints", header)
    cuts = [np.empty(0) if own is None else floats(own) for own in stored]
    reading.spend(100 * sum(map(len, cuts)))  # each gets a label
    return bounds_of(cuts), joined(cuts, np.float64)


READERS = [
    FilterReader("supervised.attribute.Discretize", _bins),
    FilterReader("unsupervised.attribute.Discretize", _bins),
]
