"""Both Discretize filters."""

from typing import Any

import numpy as np

from wekatwin.arrays import Floats, Ints
from wekatwin.data.examples import Header
from wekatwin.filters.columns.discretize import Discretize, SupervisedDiscretize
from wekatwin.filters.transforms import Transform
from wekatwin.storage.weka.filters.columns import range_text, without_class
from wekatwin.storage.weka.objects import JavaObject, bounds_of, floats, joined
from wekatwin.storage.weka.reading import FilterReader, Reading


def _shared_options(java: JavaObject) -> dict[str, Any]:
    columns = java.child("m_DiscretizeCols")
    return {
        "binary": java.flag("m_MakeBinary"),
        "numbered_bins": java.flag("m_UseBinNumbers"),
        "invert": columns.flag("m_Invert"),
        "columns": range_text(columns),
        "precision": java.whole("m_BinRangePrecision", 6),
    }


def _supervised(java: JavaObject, reading: Reading) -> SupervisedDiscretize:
    return SupervisedDiscretize(
        better_encoding=java.flag("m_UseBetterEncoding"),
        kononenko=java.flag("m_UseKononenko"),
        **_shared_options(java),
    )


def _unsupervised(java: JavaObject, reading: Reading) -> Discretize:
    return Discretize(
        equal_weights=java.flag("m_UseEqualFrequency"),
        find_bin_count=java.flag("m_FindNumBins"),
        n_bins=java.whole("m_NumBins"),
        bin_weight=java.number("m_DesiredWeightOfInstancesPerInterval"),
        unset_class=java.flag("m_IgnoreClass"),
        **_shared_options(java),
    )


def _bins(java: JavaObject, header: Header, reading: Reading) -> Transform:
    read = _unsupervised if ".unsupervised." in java.java_class else _supervised
    return read(java, reading).binning(header, *cuts_of(java, header, reading), reading.release)


def cuts_of(discretize: JavaObject, header: Header, reading: Reading) -> tuple[Ints, Floats]:
    """Return where each predictor's cuts start and the last one's end, and the cuts."""
    stored = without_class(discretize, "m_CutPoints", header)
    cuts = [np.empty(0) if own is None else floats(own) for own in stored]
    reading.spend(100 * sum(map(len, cuts)))  # each gets a label
    return bounds_of(cuts), joined(cuts, np.float64)


READERS = [
    FilterReader("supervised.attribute.Discretize", _supervised, _bins),
    FilterReader("unsupervised.attribute.Discretize", _unsupervised, _bins),
]
