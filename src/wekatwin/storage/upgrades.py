"""From the manifest of an earlier format to today's. Format 3 made filters parts of their own."""

from collections.abc import Callable
from contextlib import suppress
from itertools import cycle
from typing import Any

from wekatwin.filters.base import Filter
from wekatwin.schemes.parser import parse_scheme
from wekatwin.storage.fields import flatten

_Record = dict[str, Any]

#: Format 1 held each rotation's eigenproblems. Up to 2, boosting noted filtered members.
_DROPPED = ("correlations", "eigenvalues", "eigenvectors", "filtered")
#: Fields of Models up to format 2, with their names today.
_RENAMED = {"says": "member_weights"}
#: AddNoise's options, by the names that a FilteredClassifier stored up to format 2. They are still
#: its estimator's parameters.
NOISE_OPTIONS = {
    "noise": "percent",
    "noise_column": "column",
    "noise_seed": "random_state",
    "use_missing": "use_missing",
}
#: In format 2, these filters were Models that held their member. Each is now a Transform.
_TRANSFORMS = {
    "Remove": ("Take", {"kept": "kept", "target": "target"}),
    "Discretize": ("Bin", {"bins": "labels", "cuts": "cuts"}),
    "ReplaceMissingValues": ("Fill", {"fill": "values"}),
    "Normalize": (
        "Scale",
        {"low": "centre", "width": "unit", "scale": "factor", "translation": "shift"},
    ),
}


def upgraded(manifest: _Record, part: Callable[[str], Any]) -> _Record:
    """Take format 1 or 2. Since fields move, the result holds its arrays in place of nulls."""
    learner, model = (_with_parts(manifest.get(name), name, part) for name in ("learner", "model"))
    lacking = []
    if manifest.get("ignored") and isinstance(learner, dict) and learner.get("filter"):
        lacking = ["a Remove of the string columns that its file no longer has"]
    try:
        changed = {"model": _model(model, learner), "learner": _learner(learner)}
    except AttributeError:
        raise ValueError("its learner or its model has the wrong type") from None
    added = {"relation": "", "saved_by": [], "rivals": [], "empty_classes": [], "lacking": lacking}
    return manifest | changed | added


def _with_parts(stored: Any, path: str, part: Callable[[str], Any]) -> Any:
    if isinstance(stored, list):
        return [_with_parts(each, f"{path}/{n}", part) for n, each in enumerate(stored)]
    if isinstance(stored, dict):
        names = (name for name in stored if name not in _DROPPED)
        return {name: _with_parts(stored[name], f"{path}/{name}", part) for name in names}
    if stored is None:
        with suppress(KeyError):
            return part(path)
    return stored


def _learner(stored: _Record) -> _Record:
    new = dict(stored)
    if "estimator" in new:
        new["estimator"] = _learner(new["estimator"])
    if "estimators" in new:
        new["estimators"] = [_learner(each) for each in new["estimators"]]
    if new.get("kind") == "FilteredClassifier":
        noise = {own: new.pop(name) for name, own in NOISE_OPTIONS.items() if name in new}
        line = new.get("filter")
        new["filter"] = (
            flatten(parse_scheme(Filter, line), "", {}) if line else {"kind": "AddNoise", **noise}
        )
    return new


def _model(stored: _Record, learner: _Record) -> _Record:
    """Only its learner tells that a model lay behind a filter that changes training rows alone."""
    if learner.get("kind") == "FilteredClassifier":
        transform: _Record = {"kind": "Chain", "steps": []}
        name = (learner.get("filter") or "").partition(" ")[0].rpartition(".")[2]
        if name in _TRANSFORMS and stored.get("kind") == name:
            kind, names = _TRANSFORMS[name]
            transform = {"kind": kind} | {new: stored[old] for old, new in names.items()}
            stored = stored["member"]
        member = _model(stored, learner["estimator"])
        return {"kind": "Filtered", "transform": transform, "member": member}
    stored = {_RENAMED.get(name, name): value for name, value in stored.items()}
    held = learner.get("estimators") or ([learner["estimator"]] if "estimator" in learner else [])
    if held and "members" in stored:
        return stored | {"members": list(map(_model, stored["members"], cycle(held)))}
    return stored
