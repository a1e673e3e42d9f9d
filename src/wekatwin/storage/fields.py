"""Models and Learners as JSON and named arrays, field by field.

Reading follows our own annotations. All that a file can choose is a kind from the registry. The
kinds and their fields' names are part of the format. A field that a file lacks takes its default,
so a new option is no new format.
"""

from collections.abc import Callable, Sequence
from dataclasses import fields, is_dataclass
from functools import cache
from typing import Any, get_args, get_origin, get_type_hints

import numpy as np

from wekatwin.arrays import Floats
from wekatwin.learners.base import Learner
from wekatwin.learners.foreign import Foreign
from wekatwin.learners.model import Model
from wekatwin.learners.real_weka import RealWeka
from wekatwin.learners.registry import LEARNERS

_LEARNERS: tuple[type[Learner], ...] = (Foreign, RealWeka, *LEARNERS)
_MODELS = [model for learner in _LEARNERS for model in learner.models]
_KINDS: dict[type, dict[str, type]] = {
    Learner: {kind.__name__: kind for kind in _LEARNERS},
    Model: {kind.__name__.removesuffix("Model"): kind for kind in _MODELS},
}


def flatten(value: Any, path: str, parts: dict[str, Any]) -> Any:
    """Return `value` as JSON. Arrays and estimators go into `parts` by path, and leave a null."""
    if isinstance(value, np.ndarray) or hasattr(value, "get_params"):
        parts[path] = value
        return None
    names = _field_types(value.__class__)
    stored = {name: flatten(getattr(value, name), f"{path}/{name}", parts) for name in names}
    if isinstance(value, Learner | Model):
        return {"kind": type(value).__name__.removesuffix("Model")} | stored
    if stored:
        return stored
    if isinstance(value, Sequence) and not isinstance(value, str):
        return [flatten(item, f"{path}/{number}", parts) for number, item in enumerate(value)]
    return value.item() if isinstance(value, np.generic) else value


def rebuild(wanted: Any, stored: Any, path: str, part: Callable[[str], Any]) -> Any:
    """Undo `flatten` for a value of the type `wanted`, or raise ValueError."""
    choices = get_args(wanted) if type(None) in get_args(wanted) else (wanted,)
    if stored is None and any(each is Any or _is_array(each) for each in choices):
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
    if not isinstance(stored, dict) or not (wanted in _KINDS or _field_types(wanted)):
        raise ValueError(f"{path} has the wrong type")
    if wanted in _KINDS:
        stored = dict(stored)
        if (kind := stored.pop("kind", None)) not in list(_KINDS[wanted]):
            raise ValueError(f"{path} is of the unknown kind {kind!r}")
        wanted = _KINDS[wanted][kind]
    types = _field_types(wanted)
    if unknown := sorted(stored.keys() - types.keys()):
        raise ValueError(f"{path}/{unknown[0]} is unknown")
    return wanted(**{n: rebuild(types[n], stored[n], f"{path}/{n}", part) for n in stored})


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
