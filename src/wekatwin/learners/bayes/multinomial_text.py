"""The models of NaiveBayesMultinomial and its Updateable form, as WEKA prints them."""

from collections.abc import Callable
from functools import partial

import numpy as np

from wekatwin.arrays import Floats
from wekatwin.data.examples import Header
from wekatwin.data.sampling.java_text import double_text, java_length, number_text
from wekatwin.kernels.arithmetic.exponential import exp_of_each
from wekatwin.release import Release

_Printer = Callable[[float], str]
_PRIOR = "The independent probability of a class"
_WORDS = "The probability of a word given the class"


def of_shares(
    prior: Floats, shares: Floats, header: Header, release: Release, decimals: int
) -> str:
    printer = _printer(release, decimals)
    return _classes(_PRIOR, prior, header, printer) + _words(shares, header, printer)


def of_counts(
    by_class: Floats,
    by_word: Floats,
    lengths: Floats,
    header: Header,
    release: Release,
    decimals: int,
) -> str:
    if release.reworked_multinomial:
        title = "The class counts (including Laplace correction)"
        shares, printer = by_word / lengths[:, None], _printer(release, decimals)
        return _classes(title, by_class, header, printer) + _words(shares, header, printer)
    if release.is_at_least("3.8.0"):
        return _frequencies(by_class, by_word, header)
    # 3.6 takes the counts for logarithms, and the class for one more word.
    powers = exp_of_each(np.insert(by_word, header.target, 1.0, axis=1))
    every_column = header.with_predictors(header.schema.attributes)
    return of_shares(by_class, powers, every_column, release, decimals)


def _printer(release: Release, decimals: int) -> _Printer:
    if release.reworked_multinomial:
        return partial(number_text, release=release, decimals=decimals)
    return double_text


def _classes(title: str, values: Floats, header: Header, printer: _Printer) -> str:
    pairs = zip(header.class_attribute.labels, values.tolist(), strict=True)
    lines = "".join(f"{label}\t{printer(value)}\n" for label, value in pairs)
    return f"{title}\n{'-' * max(len(title), len(_PRIOR))}\n{lines}\n"


def _words(values: Floats, header: Header, printer: _Printer) -> str:
    rows = [["", *header.class_attribute.labels]]
    for word, own in zip(header.predictors, values.T.tolist(), strict=True):
        rows.append([word.name, *map(printer, own)])
    return f"{_WORDS}\n{'-' * len(_WORDS)}\n" + "".join("\t".join(row) + "\t\n" for row in rows)


def _frequencies(by_class: Floats, by_word: Floats, header: Header) -> str:
    """The layout of 3.8.0 and 3.8.1, which cuts a cell off after 11 characters."""

    def line(cells: list[str], name: str) -> str:
        padded = (" " * (11 - java_length(cell)) + cell[:11] for cell in cells)
        return "".join(f"{cell}\t" for cell in padded) + f"{name}\n"

    text = f"Dictionary size: {header.width}\n\n"
    text += _classes("The independent frequency of a class", by_class, header, double_text)
    text += f"The frequency of a word given the class\n{'-' * len(_WORDS)}\n"
    text += line(list(header.class_attribute.labels), "")
    for word, own in zip(header.predictors, by_word.T.tolist(), strict=True):
        text += line(list(map(double_text, own)), word.name)
    return text
