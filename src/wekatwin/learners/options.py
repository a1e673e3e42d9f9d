"""The kinds of WEKA option that a Learner declares, and the checks on their values."""

import math
from collections.abc import Callable
from numbers import Integral, Real
from typing import Any, NamedTuple

import numpy as np

from wekatwin.errors import SchemeError


class Value(NamedTuple):
    """An option with a value, such as `-K 3`."""

    flag: str
    field: str
    parse: Callable[[str], Any]


class Switch(NamedTuple):
    """An option without a value, which sets `field` to `value`."""

    flag: str
    field: str
    value: object
    #: Only WEKA 3.9 has it.
    modern: bool = False


class Inert(NamedTuple):
    """An option that changes no prediction, at least with the values that `accepts` passes.

    WEKA's GUI spells these out. We never write them.
    """

    flag: str
    #: None for an option without a value.
    accepts: Callable[[str], bool] | None = None
    #: What `accepts` passes, for the error message.
    implemented: str = ""


Option = Value | Switch | Inert


def is_number(text: str) -> bool:
    return math.isfinite(float(text))


def is_zero(text: str) -> bool:
    return float(text) == 0


EVERY_CLASSIFIER = (
    Inert("-batch-size", is_number, "a number"),
    Inert("-num-decimal-places", is_number, "a number"),
    Inert("-output-debug-info"),
    Inert("-do-not-check-capabilities"),
)
SEED = Value("-S", "random_state", int)


class Checker:
    """Checks the fields of a frozen Learner, and gives each its plain Python type."""

    def __init__(self, learner: Any) -> None:
        self.learner = learner

    def whole(self, field: str, low: int = -(2**31), high: int = 2**31 - 1) -> None:
        value = getattr(self.learner, field)
        if not isinstance(value, Integral) or not low <= int(value) <= high:
            self.refuse(field, f"a whole number from {low} to {high}")
        object.__setattr__(self.learner, field, int(value))

    def number(self, field: str, passes: Callable[[float], bool], wanted: str) -> None:
        value = getattr(self.learner, field)
        if not (isinstance(value, Real) and math.isfinite(value) and passes(float(value))):
            self.refuse(field, f"a number {wanted}")
        object.__setattr__(self.learner, field, float(value))

    def switches(self, *fields: str) -> None:
        for field in fields:
            if not isinstance(value := getattr(self.learner, field), bool | np.bool_):
                self.refuse(field, "True or False")
            object.__setattr__(self.learner, field, bool(value))

    def refuse(self, field: str, wanted: str) -> None:
        learner = self.learner
        flags = [o.flag for o in learner.weka_options if isinstance(o, Value) and o.field == field]
        where = f"{field} ({flags[0]})" if flags else field
        raise SchemeError(
            f"{type(learner).__name__}: {where} must be {wanted}, not {getattr(learner, field)!r}."
        )
