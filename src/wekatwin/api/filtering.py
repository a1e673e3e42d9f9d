"""What `filters=` and `--filter` mean: the scheme within a FilteredClassifier for each filter."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from wekatwin.errors import NoTwinError, SchemeError
from wekatwin.learners.base import Learner
from wekatwin.learners.meta.filtered_classifier import FilteredClassifier
from wekatwin.learners.schemes import as_learner, command_line_of, release_of
from wekatwin.schemes.pasted import plain_command
from wekatwin.schemes.words import in_quotes

#: A filter's command line or a WekaFilter, or several in the order in which they see the rows.
Filters = Any


def listed_filters(filters: Filters) -> list[str]:
    is_one = isinstance(filters, str) or not isinstance(filters, Iterable | None)
    listed = [getattr(each, "scheme", each) for each in ([filters] if is_one else filters or ())]
    for each in listed:
        if not (isinstance(each, str) and each.strip()):
            raise SchemeError(f'A filter is a command line, such as "Standardize", not {each!r}.')
    return [plain_command(each) for each in listed]


def behind_filters(classifier: Any, filters: Filters, weka_version: str | None) -> Any:
    """Take a classifier in any form. If only WEKA has one of the filters, return a command line."""
    if not (listed := listed_filters(filters)):
        return classifier
    if (command := command_line_of(classifier)) is not None:
        return with_filters(command, listed)
    learner = as_learner(classifier)
    try:
        return with_filters(learner, listed)
    except NoTwinError:
        with suppress(SchemeError):  # WEKA lacks the classifier, as we do the filter
            return with_filters(learner.to_weka(release_of(classifier, weka_version)), listed)
        raise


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
