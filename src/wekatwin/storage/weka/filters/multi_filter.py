"""MultiFilter and AllFilter."""

from wekatwin.data.examples import Header
from wekatwin.filters.multi_filter import AllFilter, MultiFilter
from wekatwin.filters.transforms import Chain
from wekatwin.storage.weka.objects import JavaObject
from wekatwin.storage.weka.reading import FilterReader, Reading


def _options(java: JavaObject, reading: Reading) -> MultiFilter:
    filters = tuple(map(reading.filter, java.children("m_Filters")))
    return MultiFilter(filters, java.whole("m_Seed", 1))


def _chain(java: JavaObject, header: Header, reading: Reading) -> Chain:
    steps = []
    for each in java.children("m_Filters"):
        steps.append(reading.transform(each, header))
        header = steps[-1].header(header)
    return Chain(tuple(steps))


READERS = [
    FilterReader("AllFilter", lambda java, reading: AllFilter()),
    FilterReader("MultiFilter", _options, _chain),
]
