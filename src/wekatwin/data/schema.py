"""What an ARFF header says: the columns, their labels, and which one is the class."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray

from wekatwin.errors import DataError

Kind = Literal["numeric", "nominal", "string", "date", "relational"]
KINDS = get_args(Kind)
#: A cell of these kinds only points to its content, which each table numbers in its own way.
TEXT_KINDS = ("string", "relational")

DEFAULT_PATTERN = "yyyy-MM-dd'T'HH:mm:ss"
#: Where no type is declared, a class of up to this many different whole numbers is nominal.
MAX_NUMBERED_CLASSES = 32


class Rows(NamedTuple):
    """Rows without their header, laid out as in a Dataset. A relational cell holds these."""

    values: NDArray[np.float64]
    weights: NDArray[np.float64]
    sparse: NDArray[np.bool_]


@dataclass(frozen=True)
class Attribute:
    """One column. The text and order of nominal labels are data: WEKA's seeds depend on them."""

    name: str
    kind: Kind = "numeric"
    #: Nominal: the declared labels. String: the distinct texts. A cell holds an index into these.
    labels: tuple[str, ...] = ()
    #: Date: a Java SimpleDateFormat pattern. A cell holds milliseconds since 1970, in UTC.
    date_format: str | None = None
    weight: float = 1.0
    #: Relational: the nested columns.
    attributes: "tuple[Attribute, ...]" = ()
    #: Relational: the nested tables. A cell holds an index into these.
    bags: tuple[Rows, ...] = field(default=(), compare=False, repr=False)

    def __post_init__(self) -> None:
        if self.kind not in KINDS:
            raise DataError(f"column {self.name!r}: the kind {self.kind!r} is not one of {KINDS}")
        object.__setattr__(self, "labels", tuple(self.labels))
        if not all(isinstance(text, str) for text in (self.name, *self.labels)):
            raise DataError(f"column {self.name!r}: its name and labels must be text")
        _refuse_repeats(self.labels, f"column {self.name!r} declares the label")
        _refuse_repeats([a.name for a in self.attributes], f"{self.name!r} holds the column")


@dataclass(frozen=True)
class Schema:
    """Every column in file order, and the position of the class among them."""

    attributes: tuple[Attribute, ...]
    #: None for data without a class, such as new rows, or what a filter left.
    target: int | None

    def __post_init__(self) -> None:
        object.__setattr__(self, "attributes", tuple(self.attributes))
        _refuse_repeats(self.names, "the data has the column")
        if self.target is not None and not 0 <= self.target < len(self.attributes):
            raise DataError(
                f"the class cannot be column {self.target} of {len(self.attributes)} columns"
            )

    @property
    def names(self) -> list[str]:
        return [attribute.name for attribute in self.attributes]

    @property
    def class_position(self) -> int:
        """`target`, for whatever cannot do without a class."""
        if self.target is None:
            raise DataError("The data has no class. Name the class column with target=.")
        return self.target

    @property
    def class_attribute(self) -> Attribute:
        return self.attributes[self.class_position]

    @property
    def predictors(self) -> tuple[Attribute, ...]:
        if self.target is None:
            return self.attributes
        return self.attributes[: self.target] + self.attributes[self.target + 1 :]


def label_text(value: object) -> str:
    """Return the label that `value` stands for. Text is never changed.

    A whole float gives the integer's label, because one missing cell turns integers into floats.

    >>> [label_text(value) for value in ["1.0", "02", 1.0, 1, 0.5, True]]
    ['1.0', '02', '1', '1', '0.5', 'True']
    """
    if isinstance(value, float | np.floating):
        return str(value + 0).removesuffix(".0")  # adding 0 takes the sign off -0.0
    return value.decode(errors="backslashreplace") if isinstance(value, bytes) else str(value)


def _refuse_repeats(texts: Sequence[str], what: str) -> None:
    if len(set(texts)) < len(texts):
        raise DataError(f"{what} {Counter(texts).most_common(1)[0][0]!r} more than once")
