"""RemoveType: leave out the columns of one type. By default that is strings, such as an ID."""

from dataclasses import dataclass
from typing import Any

from wekatwin.data.examples import Examples
from wekatwin.data.schema import KINDS
from wekatwin.filters.base import ColumnFilter
from wekatwin.filters.columns.remove import taking
from wekatwin.filters.transforms import Take
from wekatwin.schemes.options import Option, Switch, option
from wekatwin.schemes.scheme import Context


class _Type(Option):
    def checked(self, value: Any) -> str:
        if str(value).lower() not in KINDS:
            raise ValueError(f"one of {', '.join(KINDS)}")
        return str(value).lower()


@dataclass(frozen=True)
class RemoveType(ColumnFilter):
    weka_class = "weka.filters.unsupervised.attribute.RemoveType"

    invert: bool = option(Switch("-V"))
    kind: str = option(_Type("-T", "string", examples=("numeric", "nominal", "date")))

    def learn(self, data: Examples, context: Context) -> Take:
        """The class stays, whatever its type."""
        columns = enumerate(data.header.schema.attributes)
        target = data.header.target
        kept = [
            at for at, each in columns if at == target or (each.kind == self.kind) == self.invert
        ]
        return taking(kept, data.header)
