"""The classes of each kind of scheme. They are found in the kind's package, and listed nowhere."""

from difflib import get_close_matches
from functools import cache
from typing import TypeVar

from wekatwin import discovery
from wekatwin.errors import USE_REAL_WEKA, NoTwinError, SchemeError
from wekatwin.schemes.scheme import Scheme

Kind = TypeVar("Kind", bound=Scheme)


def every(kind: type[Kind]) -> tuple[type[Kind], ...]:
    """Return each twin of a kind, such as Filter, in the order of WEKA's names."""
    discovery.import_all(kind.package)
    return tuple(sorted(_imported(kind), key=lambda each: each.weka_class))


def _imported(kind: type[Kind]) -> list[type[Kind]]:
    return [each for each in discovery.subclasses(kind) if "weka_class" in vars(each)]


def _matches(classes: list[type[Kind]], name: str) -> list[type[Kind]]:
    return [each for each in classes if f".{each.weka_class}".endswith(f".{name}")]


@cache
def class_named(kind: type[Kind], name: str) -> type[Kind]:
    """Take a class's name, with as much of its package as the user gives."""
    bare = name.rpartition(".")[2]
    discovery.import_namesakes(kind.package, bare)  # which is quicker than importing them all
    found = _matches(_imported(kind), name) or _matches(list(every(kind)), name)
    if len(found) == 1:
        return found[0]
    if found:
        names = " or ".join(sorted(each.short_name() for each in found))
        raise SchemeError(f"WEKA has more than one {kind.noun} named {name}. Write {names}.")
    if name.startswith("weka.filters.") and kind.noun == "classifier":
        raise SchemeError(
            f"{name} is a filter, not a classifier. Give it to --filter or FilteredClassifier's "
            "-F, or in Python to wt.weka_filter."
        )
    known = {each.short_name().lower(): each.short_name() for each in every(kind)}
    close = get_close_matches(bare.lower(), known, 1, cutoff=0.85)
    guess = f" Did you mean {known[close[0]]}?" if close else ""
    raise NoTwinError(
        f"The {kind.noun} {name!r} is unknown or not implemented "
        f"(implemented: {', '.join(sorted(known.values()))}).{guess} {USE_REAL_WEKA}",
        name,
    )
