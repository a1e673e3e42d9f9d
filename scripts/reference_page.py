"""A hook for MkDocs: name each public object for mkdocstrings, which cannot see lazy imports."""

import wekatwin
from wekatwin.estimators.base import WekaClassifier

MARK = "<!-- the public names -->"


def entry(thing: type, heading: str, **options: object) -> str:
    settings = {"heading": heading, "toc_label": heading} | options
    return f"::: {thing.__module__}.{thing.__name__}\n    options: {settings}\n"


def on_page_markdown(markdown: str, **_: object) -> str:
    names = sorted(wekatwin.__all__, key=lambda name: (name[0].isupper(), name.lower()))
    entries = [entry(getattr(wekatwin, name), name) for name in names]
    shared = ["fit", "predict", "predict_proba", "score", "to_weka"]
    methods = entry(WekaClassifier, "Every estimator", members=shared, inherited_members=True)
    return markdown.replace(MARK, "\n".join([methods, *entries]))
