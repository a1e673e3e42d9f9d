"""HTML from the package's templates, in which users' text stays text."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

#: A template's name is its path in the package.
TEMPLATES = Environment(
    loader=PackageLoader("wekatwin", ""),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


class Table(NamedTuple):
    """A small table for `notebook_html`. Its cells are plain text; a long one is cut short."""

    caption: str
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    #: "<" or ">" for each column.
    align: str
    #: Rows × columns, from 0 to 1: how strongly each cell is tinted.
    shades: Sequence[Sequence[float]] = ()


def notebook_html(
    title: str, subtitle: str, facts: Mapping[str, str], tables: Sequence[Table] = ()
) -> str:
    """Return what `_repr_html_` shows: a title line, named facts, and tables side by side.

    Every argument is plain text. The colours are the notebook's own, light or dark.
    """
    template = TEMPLATES.get_template("notebook.html")
    return template.render(title=title, subtitle=subtitle, facts=facts, tables=tables)


def counted(number: int, noun: str) -> str:
    """Return "1 row" or "1,200 rows"."""
    return f"{number:,} {noun}{'s' * (number != 1)}"
