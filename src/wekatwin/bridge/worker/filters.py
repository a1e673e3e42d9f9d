"""Run a filter on one table or on several, as its batch mode (-b) does."""

from typing import Any

from . import names, schemes, tables
from .jvm import Java, java


def run(command: str, batches: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Fit the filter to the first of `batches`, and return each of them filtered."""
    weka_filter, _ = schemes.make(command, names.FILTER)
    given = [tables.from_arrays(**batch) for batch in batches]
    for data in given:
        _add_spare_bags(data, sum(each.numInstances() for each in given))
    kinds = java("weka.core.Capabilities$Capability")
    accepted = weka_filter.getCapabilities()
    if accepted.handles(kinds.NO_CLASS) and not accepted.test(given[0]):
        for data in given:  # some filters take only data without a class
            data.setClassIndex(-1)
    weka_filter.setInputFormat(given[0])
    use = java("weka.filters.Filter").useFilter
    return [tables.to_arrays(use(data, weka_filter)) for data in given]


def _add_spare_bags(data: Java, count: int) -> None:
    """RelationalLocator looks a bag up in the input by its index in the output, which grows on."""
    for attribute in map(data.attribute, range(data.numAttributes())):
        if attribute.isRelationValued():
            for _ in range(count):
                tables.add_bag(attribute, java("weka.core.Instances")(attribute.relation(), 0))
