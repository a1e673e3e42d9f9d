"""What MkDocs needs to fill docs/reference.md from the docstrings."""

import re
from typing import Any

import griffe

import wekatwin
from wekatwin.estimators.base import WekaClassifier

MARK = "<!-- the public names -->"
METHODS = ("fit", "predict", "predict_proba", "score", "to_weka")


class OneParameterEach(griffe.Extension):
    """Griffe would give every name in `folds, repeats, seed` the type and default of the first."""

    def on_instance(self, *, obj: griffe.Object, **_: object) -> None:
        def apart(group: re.Match[str]) -> str:
            return "".join(name + group[2] for name in group[1].split(", "))

        if obj.docstring:
            several = r"^((?:\w*[a-z], )+\w+)((?: : .*)?\n(?:    .*\n)+)"
            obj.docstring.value = re.sub(several, apart, obj.docstring.value + "\n", flags=re.M)


def entry(thing: Any, level: int) -> str:
    return f"::: {thing.__module__}.{thing.__qualname__}\n    options: {{heading_level: {level}}}\n"


def on_page_markdown(markdown: str, **_: object) -> str:
    """Name each public object, since mkdocstrings cannot follow the package's lazy imports."""
    names = sorted(wekatwin.__all__, key=lambda name: (name[0].isupper(), name.lower()))
    entries = [entry(getattr(wekatwin, name), 2) for name in names]
    entries.append("## Every estimator's methods\n")
    entries += [entry(getattr(WekaClassifier, name), 3) for name in METHODS]
    return markdown.replace(MARK, "\n".join(entries))
