"""Hypothesis strategies for Datasets that are awkward to write down."""

import numpy as np
from hypothesis import strategies as st

from wekatwin.data.dataset import Dataset
from wekatwin.data.schema import Attribute, Rows, Schema

AWKWARD = ["", "?", "'?'", " a", "1.0", "02", "1,5", "NA", "=1+1", "'=1", "-", "%", "{x}", "it's",
           "\\", "\\n", "@data", "+nAn", "é\u3000", "\U0001f600", '"', "a;b", "5%"]  # fmt: skip
texts = st.sampled_from(AWKWARD) | st.text(st.characters(codec="utf-8"), max_size=4)
weights = st.sampled_from([1.0, 1.0, 0.1, 0.0, -2.0, 1e-9])
KINDS = ("numeric", "nominal", "string", "date", "relational")
#: Each pattern, with the milliseconds in its smallest step.
PATTERNS = {"yyyy-MM-dd'T'HH:mm:ss": 1000, "d MMM yyyy": 86_400_000, "yyyyMMddHHmmssSSSZ": 1}


@st.composite
def attributes(draw, kinds, texts, weighted):
    found = []
    for name in draw(st.lists(texts, min_size=1, max_size=4, unique=True)):
        kind, more = draw(st.sampled_from(kinds)), {}
        if kind in ("nominal", "string"):
            more["labels"] = tuple(draw(st.lists(texts, min_size=1, max_size=4, unique=True)))
        elif kind == "date":
            more["date_format"] = draw(st.sampled_from(list(PATTERNS)))
        elif kind == "relational":
            inner = kinds if draw(st.integers(0, 4)) == 4 else kinds[:-1]
            nested = more["attributes"] = draw(attributes(inner, texts, weighted))
            more["bags"] = tuple(draw(st.lists(rows(nested, weighted), min_size=1, max_size=2)))
        found.append(Attribute(name, kind, weight=draw(weights) if weighted else 1.0, **more))
    return tuple(found)


def cells(attribute):
    if attribute.kind == "numeric":
        return st.floats()
    if attribute.kind == "date":
        step = PATTERNS[attribute.date_format]
        known = st.integers(-(10**13) // step, 10**14 // step).map(lambda count: count * step)
    else:
        known = st.integers(0, len(attribute.labels or attribute.bags) - 1)
    return known | st.just(np.nan)


@st.composite
def rows(draw, columns, weighted):
    values = draw(st.lists(st.tuples(*map(cells, columns)), max_size=8))
    mixed = weighted and draw(st.booleans())
    return Rows(
        np.array(values, float).reshape(-1, len(columns)),
        np.array([draw(weights) if weighted else 1.0 for _ in values], float),
        np.array([mixed and draw(st.booleans()) for _ in values], bool),
    )


@st.composite
def datasets(draw, kinds=KINDS, texts=texts, weighted=True):
    """With `weighted` off, no weight differs from 1 and no row is sparse."""
    columns = draw(attributes(kinds, texts, weighted))
    return Dataset(*draw(rows(columns, weighted)), Schema(columns, len(columns) - 1), draw(texts))
