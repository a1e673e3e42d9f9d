"""The classes on the class path, by as much of their names as users give, and guesses at a slip."""

import difflib
import re
import zipfile
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from typing import NoReturn

from . import Refusal
from .jvm import Java, class_path, java, loader_of, package_classes

CLASSIFIER = "weka.classifiers.Classifier"
FILTER = "weka.filters.Filter"
CONFIGURABLE = "weka.core.OptionHandler"


def candidates(name: str) -> list[str]:
    namesakes = _classes().get(name.rpartition(".")[2], [])
    return [full_name for full_name in namesakes if f".{full_name}".endswith(f".{name}")]


def matches(name: str, kind: str) -> list[str]:
    return [candidate for candidate in candidates(name) if is_a(candidate, kind)]


def only(name: str, found: list[str]) -> str | None:
    if len(found) > 1:
        raise Refusal("scheme", f"{name} could be {' or '.join(found)}. Give more of the name.")
    return found[0] if found else None


def refuse(name: str, noun: str, fits: Callable[[str], bool]) -> NoReturn:
    raise Refusal("scheme", f"it has no {noun} called {name}.{_guess_at_class(name, fits)}")


def with_guess(message: str, flags: Iterable[str]) -> str:
    """Add a guess if WEKA's `message` is about an unknown class, or an option not among `flags`."""
    guess = ""
    if unknown := re.search(r"class called: \.?([\w.]*\w)", message):
        guess = _guess_at_class(unknown[1], lambda each: is_a(each, CONFIGURABLE))
    elif illegal := re.search(r"Illegal options: (\S+)", message):
        flags = [flag for flag in dict.fromkeys(flags) if flag != illegal[1]]
        close = _close_to(illegal[1], flags, cutoff=0.75)
        guess = f" Did you mean {close[0]}?" if close else f" It has {', '.join(flags)}."
    return f"{message.rstrip('. ')}.{guess}" if guess else message


def _guess_at_class(name: str, fits: Callable[[str], bool]) -> str:
    bare = name.rpartition(".")[2]
    for close in _close_to(bare, _classes(), cutoff=0.6):
        if found := list(filter(fits, _classes()[close])):
            return f" Did you mean {found[0] if close == bare else close}?"
    return ""


def _close_to(word: str, words: Iterable[str], cutoff: float) -> list[str]:
    by_lower_case = {each.lower(): each for each in sorted(words)}
    close = difflib.get_close_matches(word.lower(), by_lower_case, 10, cutoff)
    return [by_lower_case[each] for each in close]


def loaded(name: str) -> Java:
    """The Class of this name, before any of its code has run."""
    return java("java.lang.Class").forName(name, False, loader_of(name))


@cache
def is_a(name: str, kind: str) -> bool:
    try:
        found = loaded(name)
    except java("java.lang.LinkageError"):  # it needs a library that is not on the class path
        return False
    abstract = java("java.lang.reflect.Modifier").isAbstract(found.getModifiers())
    return not abstract and bool(java(kind).class_.isAssignableFrom(found))


@cache
def _classes() -> dict[str, list[str]]:
    """The full names of the top-level classes on the class path, by simple name."""
    names = package_classes()
    for entry in map(Path, class_path()):
        if entry.is_dir():
            files = [file.relative_to(entry).as_posix() for file in entry.rglob("*.class")]
        else:
            with zipfile.ZipFile(entry) as jar:
                files = [file for file in jar.namelist() if file.endswith(".class")]
        names |= {file.removesuffix(".class").replace("/", ".") for file in files}
    classes = defaultdict(list)
    for name in sorted(names):
        if "$" not in name and not name.startswith(("weka.gui.", "META-INF.")):
            classes[name.rpartition(".")[2]].append(name)
    return dict(classes)
