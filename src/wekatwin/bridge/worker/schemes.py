"""A command line, with or without package prefixes, to a WEKA classifier or filter."""

import difflib
import os
import zipfile
from collections import defaultdict
from functools import cache
from pathlib import Path

from . import Refusal
from .jvm import Java, class_name, explain, java

_CLASSIFIER = "weka.classifiers.Classifier"
FILTER = "weka.filters.Filter"
_CONFIGURABLE = "weka.core.OptionHandler"
_STEMMER = "weka.core.stemmers.Stemmer"
#: What these flags name, when their value is a class. It settles names that occur twice.
_KIND_AFTER = {"-W": _CLASSIFIER, "-B": _CLASSIFIER, "-F": FILTER}
#: Bagging draws bag j from seed + j, so a nearby seed would share most of its bags.
_DISTANT = 1_000_003


def make(command: str, kind: str = _CLASSIFIER) -> tuple[Java, str]:
    """Return an untrained classifier or filter, and `command` with full class names."""
    utils = java("weka.core.Utils")
    try:
        words = _split(command)
        if not words:
            raise Refusal("scheme", f"it names no {_noun(kind)}")
        name = _class_named(words[0], kind)
        options = _expand_options(name, words[1:])
        if options and not _is_a(name, _CONFIGURABLE):
            raise _no_options(name, options)
        # forName refuses any option that the classifier leaves unconsumed.
        model = utils.forName(java(kind), name, java("java.lang.String")[:](options))
    except java("java.lang.Exception") as error:
        raise Refusal("scheme", explain(error)) from error
    return model, _join([name, *options])


def spell_out(command: str, reseed: bool = False) -> str:
    """`command` as WEKA's GUI would copy it, with every default."""
    model, _ = make(command)
    if reseed:
        _reseed(model)
    return command_of(model)


def command_of(model: Java) -> str:
    options = model.getOptions() if isinstance(model, java(_CONFIGURABLE)) else []
    return _join([class_name(model), *map(str, options)])


def _reseed(model: Java) -> None:
    """Change the outermost seed. Whatever has one hands seeds down to its members."""
    if isinstance(model, java("weka.core.Randomizable")):
        model.setSeed((int(model.getSeed()) + _DISTANT) % 2**31)
    elif isinstance(model, java("weka.classifiers.SingleClassifierEnhancer")):
        _reseed(model.getClassifier())


def _noun(kind: str) -> str:
    return kind.rpartition(".")[2].lower()


def _class_named(name: str, kind: str) -> str:
    if found := _only(name, _matches(name, kind)):
        return found
    close = difflib.get_close_matches(name.rpartition(".")[2], _classes(), n=10)
    close = [other for other in close if _matches(other, kind)]
    hint = f" Did you mean {close[0]}?" if close else ""
    raise Refusal("scheme", f"it has no {_noun(kind)} called {name}.{hint}")


def _expand_options(owner: str, words: list[str]) -> list[str]:
    if _is_a(owner, FILTER) and not _holds_schemes(owner):
        return words  # in `Add -N Vote`, Vote is a column's name
    flags = ["", *words]
    return [_expand_value(flag, word) for flag, word in zip(flags, words, strict=False)]


def _expand_value(flag: str, value: str) -> str:
    """Expand an option's value if it is a class name, or a command line of its own."""
    name = next(iter(value.split()), "")
    if not flag.startswith("-") or not _candidates(name):
        return value
    found = _matches(name, _KIND_AFTER[flag]) if flag in _KIND_AFTER else []
    if not found:
        found = _matches(name, _CONFIGURABLE) or _matches(name, _STEMMER)
        found = [match for match in found if not _is_a(match, FILTER)] or found
    full_name = _only(name, found)
    if full_name is None:
        return value
    options = _split(value)[1:]
    if options and not _is_a(full_name, _CONFIGURABLE):
        raise _no_options(name, options)
    return _join([full_name, *_expand_options(full_name, options)])


def _holds_schemes(name: str) -> bool:
    """Whether a setter of this class takes any of a family of WEKA's classes."""
    setters = [m for m in java(name).class_.getMethods() if str(m.getName()).startswith("set")]
    taken = [kind.getComponentType() or kind for m in setters for kind in m.getParameterTypes()]
    is_abstract = java("java.lang.reflect.Modifier").isAbstract
    return any(
        str(t.getName()).startswith("weka.") and is_abstract(t.getModifiers()) for t in taken
    )


def _no_options(name: str, options: list[str]) -> Refusal:
    """WEKA would drop them in silence."""
    return Refusal("scheme", f"{name} takes no options, but was given {_join(options)}")


def _only(name: str, found: list[str]) -> str | None:
    if len(found) > 1:
        raise Refusal("scheme", f"{name} could be {' or '.join(found)}. Give more of the name.")
    return found[0] if found else None


def _matches(name: str, kind: str) -> list[str]:
    return [candidate for candidate in _candidates(name) if _is_a(candidate, kind)]


def _candidates(name: str) -> list[str]:
    namesakes = _classes().get(name.rpartition(".")[2], [])
    return [full_name for full_name in namesakes if f".{full_name}".endswith(f".{name}")]


@cache
def _is_a(name: str, kind: str) -> bool:
    loader = java(kind).class_.getClassLoader()
    try:
        found = java("java.lang.Class").forName(name, False, loader)
    except java("java.lang.LinkageError"):  # it needs a library that is not on the class path
        return False
    abstract = java("java.lang.reflect.Modifier").isAbstract(found.getModifiers())
    return not abstract and bool(java(kind).class_.isAssignableFrom(found))


@cache
def _classes() -> dict[str, list[str]]:
    """The full names of the top-level classes on the class path, by simple name."""
    names = set()
    class_path = str(java("java.lang.System").getProperty("java.class.path"))
    for entry in map(Path, class_path.split(os.pathsep)):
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


def _split(command: str) -> list[str]:
    return [str(word) for word in java("weka.core.Utils").splitOptions(command)]


def _join(words: list[str]) -> str:
    return str(java("weka.core.Utils").joinOptions(java("java.lang.String")[:](words)))
