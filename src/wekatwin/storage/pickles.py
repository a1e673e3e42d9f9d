"""What an estimator's pickle holds, and how the first release's pickles are opened.

A pickle holds the model in the model file's format, so it names none of our inner classes. Those
of wekatwin 0.1 name them all. Stand-ins take their place, and are read as a file of format 1.
"""

import sys
from collections import namedtuple
from collections.abc import Iterator
from types import ModuleType, SimpleNamespace
from typing import Any

import numpy as np

from wekatwin.learners.trained import Trained
from wekatwin.storage.model_file import contents_of, trained_from

#: By module, the classes that it no longer has. Those with fields were named tuples.
_GONE = {
    "kernels.tree": {"Tree": "test column cut first_child n_children share proba"},
    "kernels.naive_bayes": {"Estimates": "prior precision parameters"},
    "kernels.group_sample": {"Coding": "source label fill mean deviation bounds"},
    "learners.j48_text": {"TextStyle": "unpruned binary release"},
    "learners.rotation": {
        "Scaling": "useful low width",
        "Rotation": "groups group_bounds coding correlations eigenvalues eigenvectors "
        "kept loadings",
    },
    "learners.j48": {"J48": "", "J48Model": ""},
    "learners.reptree": {"REPTree": "", "REPTreeModel": ""},
    "learners.naive_bayes": {"NaiveBayes": "", "NaiveBayesModel": "", "NaiveBayesStack": ""},
    "learners.random_subspace": {"RandomSubSpace": "", "RandomSubSpaceModel": ""},
    "learners.rotation_forest": {"RotationForest": "", "RotationForestModel": ""},
    "learners.ibk": {"IBk": "", "IBkModel": ""},
    "learners.zero_r": {"ZeroR": "", "ZeroRModel": ""},
    "learners.foreign": {"Foreign": "", "ForeignModel": ""},
    "learners.filtered": {"FilteredClassifier": ""},
}
for _home, _classes in _GONE.items():
    _module = sys.modules[f"wekatwin.{_home}"] = ModuleType(f"wekatwin.{_home}")
    for _name, _fields in _classes.items():
        setattr(_module, _name, namedtuple(_name, _fields) if _fields else type(_name, (), {}))


def unpickled(state: Any) -> Trained:
    """Return the model for what `model_file.contents_of` gave, or for a Trained of 0.1."""
    if isinstance(state, Trained):
        manifest, parts = contents_of(state, _flattened)
        state = manifest | {"format": 1}, parts
    return trained_from(state[0], state[1].__getitem__)


def _flattened(value: Any, path: str, parts: dict[str, Any]) -> Any:
    """`fields.flatten`, going by what an old object has and not by what its class declares."""
    kind = type(value).__name__
    if isinstance(value, np.ndarray) or hasattr(value, "get_params"):
        parts[path] = value
        return None
    if kind == "NaiveBayesStack":
        value = tuple(_unstacked(**vars(value)))
    if type(value) is tuple:
        return [_flattened(item, f"{path}/{number}", parts) for number, item in enumerate(value)]
    if isinstance(value, tuple):
        fields = value._asdict()  # type: ignore[attr-defined]
    elif hasattr(value, "__dict__"):
        fields = {"kind": kind.removesuffix("Model")} | vars(value)
    else:
        return value
    return {name: _flattened(each, f"{path}/{name}", parts) for name, each in fields.items()}


def _unstacked(_arrays: Any, _subspaces: Any, _sizes: Any, _density: bool) -> Iterator[Any]:
    priors, precisions, parameters = _arrays
    ends = np.where(_sizes > 0, _sizes, 2)[_subspaces].sum(axis=1).cumsum()
    for own in zip(priors, precisions, np.split(parameters, ends[:-1]), strict=True):
        estimates = sys.modules["wekatwin.kernels.naive_bayes"].Estimates(*own)
        yield SimpleNamespace(kind="NaiveBayes", estimates=estimates, density=_density)
