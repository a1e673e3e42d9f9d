"""A hook for MkDocs: name each public object for mkdocstrings, which cannot see lazy imports."""

from typing import Any

import wekatwin
from wekatwin.estimators.base import WekaClassifier

MARK = "<!-- the public names -->"
METHODS = ("fit", "predict", "predict_proba", "score", "to_weka")


def entry(thing: Any, level: int) -> str:
    options = {"heading": thing.__name__, "toc_label": thing.__name__, "heading_level": level}
    return f"::: {thing.__module__}.{thing.__qualname__}\n    options: {options}\n"


def on_page_markdown(markdown: str, **_: object) -> str:
    names = sorted(wekatwin.__all__, key=lambda name: (name[0].isupper(), name.lower()))
    entries = [entry(getattr(wekatwin, name), 2) for name in names]
    entries.append("## Every estimator's methods\n")
    entries += [entry(getattr(WekaClassifier, name), 3) for name in METHODS]
    return markdown.replace(MARK, "\n".join(entries))
