"""HTML for reports and notebooks, in which users' text stays text."""

from collections.abc import Mapping
from html import escape

import pandas as pd
from jinja2 import Environment, PackageLoader, StrictUndefined

#: A template's name is its path in the package.
TEMPLATES = Environment(
    loader=PackageLoader("wekatwin", ""),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def notebook_html(
    title: str, subtitle: str, facts: Mapping[str, str], tables: Mapping[str, pd.DataFrame]
) -> str:
    """Return what `_repr_html_` shows: a title line, named facts, and tables by their captions.

    All text is escaped. pandas cuts long cells and large tables short.
    """
    lines = [f"<b>{escape(title)}</b> {escape(subtitle)}"]
    lines += [f"{escape(name)}: {escape(value)}" for name, value in facts.items()]
    parts = ["\n".join(lines).replace("\n", "<br>")]
    for caption, table in tables.items():
        has_row_names = not isinstance(table.index, pd.RangeIndex)
        cells = table.to_html(
            index=has_row_names, max_rows=30, max_cols=14, na_rep="?", notebook=True
        )
        parts.append(f"<p><i>{escape(caption)}</i></p>{cells}")
    # These classes keep MathJax from reading dollar signs in users' text as formulas.
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'


def counted(number: int, noun: str) -> str:
    """Return "1 row" or "1,200 rows"."""
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"
