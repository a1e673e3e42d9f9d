"""What `filters=` and `--filter` mean: the scheme within a FilteredClassifier for each filter."""

from collections.abc import Iterable

from wekatwin.errors import SchemeError
from wekatwin.learners.base import Learner
from wekatwin.learners.meta.filtered_classifier import FilteredClassifier
from wekatwin.schemes.words import in_quotes


def listed_filters(filters: str | Iterable[str] | None) -> list[str]:
    listed = [filters] if isinstance(filters, str) else [*(filters or ())]
    for each in listed:
        if not (isinstance(each, str) and each.strip()):
            raise SchemeError(f'A filter is a command line, such as "Standardize", not {each!r}.')
    return [each.strip() for each in listed]


def with_filters(scheme: Learner | str, filters: list[str]) -> Learner | str:
    """The first filter sees the rows first. A command line for real WEKA stays one."""
    for each in reversed(filters):
        if isinstance(scheme, str):
            name, _, options = scheme.partition(" ")
            member = f"{name} -- {options}" if options else name
            scheme = f"{FilteredClassifier.weka_class} -F {in_quotes([each])} -W {member}"
        else:
            scheme = FilteredClassifier(filter=each, estimator=scheme)  # type: ignore[arg-type]
    return scheme
