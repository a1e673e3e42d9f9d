"""Sheets as LaTeX tables, which need the packages booktabs and graphicx."""

from collections.abc import Iterable

from wekatwin.study.report.sheets import Entry, Sheet

_ESCAPES = str.maketrans(
    {sign: "\\" + sign for sign in "#$%&_{}"}
    # In braces: after a line's end, LaTeX would take these for its arguments.
    | {sign: "{" + sign + "}" for sign in "[]*"}
    | dict.fromkeys(map(chr, range(32)), " ")
    | {
        "\\": r"\textbackslash{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        '"': r"\texttt{\char34}",
        "`": r"\textasciigrave{}",
        "±": r"$\pm$",
        "−": "$-$",
        "²": "$^2$",
        "–": r"\textendash{}",
        "…": r"\ldots{}",
    }
)
_MARKS = {"": "", "better": r"\,v", "worse": r"\,*"}
#: A column with longer entries is set as a paragraph.
_WIDEST = 80


def escape(text: str) -> str:
    r"""Return LaTeX that prints `text` as it is.

    >>> print(escape("50%_& -- -K"))
    50\%\_\& -{}- -K
    """
    return text.translate(_ESCAPES).replace("--", "-{}-").replace("--", "-{}-")


def latex_tables(sheets: Iterable[Sheet]) -> str:
    return "\n".join(["% Needs \\usepackage{booktabs,graphicx}", *map(_table, sheets)])


def _table(sheet: Sheet) -> str:
    widths = [max(len(entry.text) for entry in column) for column in zip(*sheet.rows, strict=True)]
    columns = [
        r"p{0.7\linewidth}" if width > _WIDEST else align
        for align, width in zip(sheet.align, widths, strict=True)
    ]
    lines = [
        r"\begin{table}[htbp]",
        r"\centering",
        rf"\caption{{{escape(sheet.caption)}}}",
        r"\smallskip",
        r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
        rf"\begin{{tabular}}{{{''.join(columns)}}}",
        r"\toprule",
        " & ".join(map(escape, sheet.header)) + r" \\",
        r"\midrule",
        *(" & ".join(map(_entry, row)) + r" \\" for row in sheet.rows),
        r"\bottomrule",
        r"\end{tabular}}",
        r"\end{table}",
    ]
    return "\n".join(lines) + "\n"


def _entry(entry: Entry) -> str:
    text = rf"\textbf{{{escape(entry.text)}}}" if entry.best else escape(entry.text)
    aside = rf" {{\scriptsize {escape(entry.aside)}}}" if entry.aside else ""
    return text + aside + _MARKS[entry.mark]
