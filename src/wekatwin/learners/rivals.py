"""One file of WEKA's as several models: the file names no release, and releases predict otherwise.

The newest release that fits gives the model. Each other behaviour gives a rival, and an answer is
given only if every rival has it too.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from wekatwin.arrays import Flags, Floats
from wekatwin.data.examples import Header
from wekatwin.learners.model import Model
from wekatwin.scores.metrics import predicted_classes

#: What the comparator allows between equal predictions.
_TOLERANCE = 1e-9


class Rival(NamedTuple):
    """A file's model as some older releases use it."""

    releases: tuple[str, ...]
    model: Model


def differing_rows(ours: Floats, theirs: Floats, header: Header, only_labels: bool) -> Flags:
    """Compare two models' predictions. With `only_labels`, the probabilities may differ."""
    if header.is_regression:
        return ~np.isclose(ours, theirs, rtol=_TOLERANCE, atol=0, equal_nan=True)[:, 0]
    differs: Flags = predicted_classes(ours) != predicted_classes(theirs)
    if not only_labels:
        differs |= ~np.isclose(ours, theirs, rtol=0, atol=_TOLERANCE, equal_nan=True).all(axis=1)
    return differs


def counterpart(part: Model, whole: Model, rival: Model) -> Model:
    """Return what stands in `rival` where `part` stands in `whole`."""
    pairs = zip(_all_parts(whole), _all_parts(rival), strict=True)
    return next(theirs for own, theirs in pairs if own is part)


def _all_parts(model: Model) -> Iterator[Model]:
    yield model
    for value in vars(model).values():
        for item in value if isinstance(value, tuple) else [value]:
            if isinstance(item, Model):
                yield from _all_parts(item)


def span(releases: Sequence[str]) -> str:
    """Name a run of releases, given with the oldest of each line first.

    >>> span(["3.8.0", "3.8.1", "3.9.0", "3.9.1"])
    '3.8.0 to 3.8.1 (or 3.9.0 to 3.9.1)'
    """
    stable = [name for name in releases if not name.startswith("3.9")] or releases
    text = stable[0] if len(stable) == 1 else f"{stable[0]} to {stable[-1]}"
    return f"{text} (or {text.replace('3.8', '3.9')})" if "3.8" in text else text
