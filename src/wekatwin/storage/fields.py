"""Models and Learners as JSON and named arrays, field by field.

Reading follows our own annotations. All that a file can choose is a kind from the tables below.
The kinds and their fields' names are part of the file format.
"""

from collections.abc import Sequence
from dataclasses import fields, is_dataclass
from functools import cache
from posixpath import join
from types import UnionType
from typing import Any, get_args, get_origin, get_type_hints

import numpy as np

from wekatwin.learners.base import Learner, Model
from wekatwin.learners.ibk import IBkModel
from wekatwin.learners.j48 import J48Model
from wekatwin.learners.naive_bayes import NaiveBayesModel
from wekatwin.learners.random_subspace import RandomSubSpaceModel
from wekatwin.learners.reptree import REPTreeModel
from wekatwin.learners.rotation_forest import RotationForestModel
from wekatwin.learners.schemes import LEARNERS
from wekatwin.learners.zero_r import ZeroRModel
from wekatwin.storage.archive import Archive, Arrays

#: A Model has the name of the Learner that builds it.
KINDS: dict[type, dict[str, type]] = {
    Learner: {kind.__name__: kind for kind in LEARNERS},
    Model: {
        "IBk": IBkModel,
        "J48": J48Model,
        "NaiveBayes": NaiveBayesModel,
        "RandomSubSpace": RandomSubSpaceModel,
        "REPTree": REPTreeModel,
        "RotationForest": RotationForestModel,
        "ZeroR": ZeroRModel,
    },
}
KIND_OF = {kind: name for table in KINDS.values() for name, kind in table.items()}


def flatten(value: Any, path: str, arrays: Arrays) -> Any:
    """Return `value` as JSON. Its arrays go into `arrays` by path, and leave a null behind."""
    if isinstance(value, np.ndarray):
        arrays[path] = value
        return None
    names = _field_types(value.__class__)
    parts = {name: flatten(getattr(value, name), join(path, name), arrays) for name in names}
    if isinstance(value, Learner | Model):
        return {"kind": KIND_OF[type(value)]} | parts
    if parts:
        return parts
    if isinstance(value, Sequence) and not isinstance(value, str):
        return [flatten(item, f"{path}/{number}", arrays) for number, item in enumerate(value)]
    return value.item() if isinstance(value, np.generic) else value


def rebuild(wanted: Any, stored: Any, path: str, archive: Archive) -> Any:
    """Undo `flatten` for a value of the type `wanted`, or raise ValueError."""
    if get_origin(wanted) is np.ndarray and stored is None:
        return archive.array(path)
    if get_origin(wanted) in (tuple, Sequence) and isinstance(stored, list):
        item = get_args(wanted)[0]
        return tuple(rebuild(item, s, f"{path}/{n}", archive) for n, s in enumerate(stored))
    if type(stored) in (get_args(wanted) if isinstance(wanted, UnionType) else [wanted]):
        return stored
    if not isinstance(stored, dict):
        raise ValueError(f"{path} has the wrong type")
    if wanted in KINDS:
        stored = dict(stored)
        if (kind := stored.pop("kind", None)) not in list(KINDS[wanted]):
            raise ValueError(f"{path} is of the unknown kind {kind!r}")
        wanted = KINDS[wanted][kind]
    elif not _field_types(wanted):
        raise ValueError(f"{path} has the wrong type")
    types = _field_types(wanted)
    for name in sorted(types.keys() ^ stored.keys()):
        raise ValueError(f"{join(path, name)} is {'missing' if name in types else 'unknown'}")
    return wanted(**{n: rebuild(types[n], stored[n], join(path, n), archive) for n in types})


@cache
def _field_types(record: Any) -> dict[str, Any]:
    """The fields of a dataclass or a named tuple; none for any other type."""
    if is_dataclass(record):
        names = [field.name for field in fields(record)]
    else:
        names = getattr(record, "_fields", [])
    hints = get_type_hints(record) if names else {}
    return {name: hints[name] for name in names}
