"""A Logistic model as WEKA prints it: a table of coefficients, and one of odds ratios."""

from wekatwin.arrays import Floats
from wekatwin.data.examples import Header
from wekatwin.data.sampling.java_text import double_text, java_length, number_text
from wekatwin.kernels.arithmetic.exponential import exp_of_each
from wekatwin.release import Release


def logistic_text(
    terms: Floats, header: Header, ridge: float, decimals: int, release: Release
) -> str:
    names, classes = [each.name for each in header.predictors], header.class_attribute.labels[:-1]

    def number(value: float) -> str:
        return number_text(value, release, decimals)

    def odds_text(ratio: float) -> str:
        return double_text(ratio) if ratio > 1e10 else number(ratio)

    intercepts, *slopes = [list(map(number, row)) for row in terms.T.tolist()]
    odds = [list(map(odds_text, row)) for row in exp_of_each(terms).T[1:].tolist()]
    indent = 2 + max(map(java_length, ["Intercept", *names]))
    measured = ["Class", *classes, *(cell for row in slopes + odds for cell in row)]
    width = 2 + max(map(java_length, measured))  # an intercept is cut to fit

    def line(heading: str, cells: list[str]) -> str:
        padded = (" " * (width - java_length(cell)) + cell[:width] for cell in cells)
        return heading + " " * (indent - java_length(heading)) + "".join(padded) + "\n"

    top = line("", ["Class"]) + line("Variable", list(classes))
    top += "=" * (indent + width * len(classes)) + "\n"
    return (
        f"Logistic Regression with ridge parameter of {double_text(ridge)}\nCoefficients...\n"
        f"{top}{''.join(map(line, names, slopes))}{line('Intercept', intercepts)}"
        f"\n\nOdds Ratios...\n{top}{''.join(map(line, names, odds))}"
    )
