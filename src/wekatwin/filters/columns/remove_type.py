"""RemoveType: leave out the columns of one type. By default that is strings, such as an ID."""

from dataclasses import dataclass

from wekatwin.data.examples import Examples
from wekatwin.data.schema import KINDS
from wekatwin.filters.base import ColumnFilter
from wekatwin.filters.columns.remove import taking
from wekatwin.filters.transforms import Take
from wekatwin.schemes.options import Name, Switch, option
from wekatwin.schemes.scheme import Context


@dataclass(frozen=True)
class RemoveType(ColumnFilter):
    weka_class = "weka.filters.unsupervised.attribute.RemoveType"

    invert: bool = option(Switch("-V"))
    column_type: str = option(
        Name("-T", "string", KINDS, any_case=True, examples=("numeric", "nominal", "date"))
    )

    def learn(self, data: Examples, context: Context) -> Take:
        """The class stays, whatever its type."""
        header = data.header
        stays = [
            (each.kind == self.column_type) == self.invert for each in header.schema.attributes
        ]
        return taking(
            [at for at in range(header.width) if stays[at] or at == header.target], header
        )
