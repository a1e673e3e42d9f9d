"""Schemes, Models and Transforms as JSON and named arrays, field by field.

Reading follows our own annotations. All that a file can choose is one of our own classes. The
kinds and their fields' names are part of the format. A field that a file lacks takes its default,
so a new option is no new format.
"""

from collections.abc import Callable, Sequence
from dataclasses import fields, is_dataclass
from functools import cache, partial
from inspect import isabstract
from typing import Any, get_args, get_origin, get_type_hints

import numpy as np

from wekatwin import discovery
from wekatwin.arrays import Floats
from wekatwin.filters.transforms import Transform
from wekatwin.learners.model import Model
from wekatwin.schemes.scheme import Scheme

#: What is stored with its kind, since a field can hold any subclass.
_WITH_KINDS = Scheme | Model | Transform


def flatten(value: Any, path: str, parts: dict[str, Any]) -> Any:
    """Return `value` as JSON. Arrays and estimators go into `parts` by path, and leave a null."""
    if isinstance(value, np.ndarray) or hasattr(value, "get_params"):
        parts[path] = value
        return None
    names = _field_types(value.__class__)
    stored = {name: flatten(getattr(value, name), f"{path}/{name}", parts) for name in names}
    if isinstance(value, _WITH_KINDS):
        return {"kind": _kind_of(type(value))} | stored
    if stored:
        return stored
    if isinstance(value, Sequence) and not isinstance(value, str):
        return [flatten(item, f"{path}/{number}", parts) for number, item in enumerate(value)]
    return value.item() if isinstance(value, np.generic) else value


def rebuild(wanted: Any, stored: Any, path: str, part: Callable[[str], Any]) -> Any:
    """Undo `flatten` for a value of the type `wanted`, or raise ValueError."""
    choices = get_args(wanted) if type(None) in get_args(wanted) else (wanted,)
    is_part = any(each is Any or _is_array(each) for each in choices)
    if is_part and (isinstance(stored, np.ndarray) or hasattr(stored, "get_params")):
        return stored  # an upgrade has put it in its place
    if is_part and stored is None:
        try:
            return part(path)
        except KeyError:
            if type(None) not in choices:
                raise ValueError(f"the array {path} is missing") from None
    if type(stored) in choices:
        return stored
    wanted = choices[0]
    if get_origin(wanted) in (tuple, Sequence) and isinstance(stored, list):
        item = get_args(wanted)[0]
        return tuple(rebuild(item, s, f"{path}/{n}", part) for n, s in enumerate(stored))
    has_kinds = isinstance(wanted, type) and issubclass(wanted, _WITH_KINDS)
    if not isinstance(stored, dict) or not (has_kinds or _field_types(wanted)):
        raise ValueError(f"{path} has the wrong type")
    if has_kinds:
        stored = dict(stored)
        wanted = _class_of(wanted, str(stored.pop("kind", None)))
    types = _field_types(wanted)
    if unknown := sorted(stored.keys() - types.keys()):
        raise ValueError(f"{path}/{unknown[0]} is unknown")
    return wanted(**{n: rebuild(types[n], stored[n], f"{path}/{n}", part) for n in stored})


def _kind_of(record: type) -> str:
    return vars(record).get("stored_kind", record.__name__.removesuffix("Model"))


@cache
def _class_of(base: type[Any], kind: str) -> type:
    """Look first among the modules named after `kind`, which is quicker than importing all."""
    for load in (partial(discovery.import_namesakes, name=kind), discovery.import_all):
        for package in ("wekatwin.learners", "wekatwin.filters"):
            load(package)
        for each in discovery.subclasses(base):
            if _kind_of(each) == kind and not isabstract(each):
                return each
    raise ValueError(f"it holds the unknown kind {kind!r}")


def _is_array(wanted: Any) -> bool:
    return get_origin(wanted) is get_origin(Floats)  # which that is depends on NumPy's version


@cache
def _field_types(record: Any) -> dict[str, Any]:
    """The stored fields of a dataclass or a named tuple; none for any other type."""
    if is_dataclass(record):
        names = [field.name for field in fields(record) if field.metadata.get("stored", True)]
    else:
        names = getattr(record, "_fields", [])
    hints = get_type_hints(record) if names else {}
    return {name: hints[name] for name in names}
