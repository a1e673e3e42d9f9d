"""What an ARFF header says: the columns, their labels, and which one is the class."""

from dataclasses import dataclass
from typing import Literal

Kind = Literal["numeric", "nominal", "string", "date", "relational"]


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


@dataclass(frozen=True)
class Schema:
    """Every column in file order, and the position of the class among them."""

    attributes: tuple[Attribute, ...]
    target: int

    @property
    def class_attribute(self) -> Attribute:
        return self.attributes[self.target]

    @property
    def predictors(self) -> tuple[Attribute, ...]:
        return self.attributes[: self.target] + self.attributes[self.target + 1 :]
