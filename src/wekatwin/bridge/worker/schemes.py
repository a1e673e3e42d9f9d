"""A command line, with or without package prefixes, to a WEKA classifier or filter."""

import re

from . import Refusal, names
from .jvm import Java, class_name, explain, java
from .names import CLASSIFIER, CONFIGURABLE, FILTER, candidates, is_a, matches, only

_STEMMER = "weka.core.stemmers.Stemmer"
#: What these flags name, when their value is a class. It settles names that occur twice.
_KIND_AFTER = {"-W": CLASSIFIER, "-B": CLASSIFIER, "-F": FILTER}
#: Bagging draws bag j from seed + j, so a nearby seed would share most of its bags.
_DISTANT = 1_000_003


def make(command: str, kind: str = CLASSIFIER) -> tuple[Java, str]:
    """Return an untrained classifier or filter, and `command` with full class names."""
    utils, name = java("weka.core.Utils"), ""
    try:
        words = _split(command)
        if not words:
            raise Refusal("scheme", f"it names no {_noun(kind)}")
        name = _class_named(words[0], kind)
        options = _expand_options(name, words[1:])
        if options and not is_a(name, CONFIGURABLE):
            raise _no_options(name, options)
        # forName refuses any option that the classifier leaves unconsumed.
        model = utils.forName(java(kind), name, java("java.lang.String")[:](options))
    except java("java.lang.Exception") as error:
        flags = _flags_of(name) if "Illegal options" in explain(error) else []
        raise Refusal("scheme", names.with_guess(explain(error), flags)) from error
    return model, _join([name, *options])


def spell_out(command: str, reseed: bool = False) -> str:
    """`command` as WEKA's GUI would copy it, with every default."""
    model, _ = make(command)
    if reseed:
        _reseed(model)
    return command_of(model)


def command_of(model: Java) -> str:
    options = model.getOptions() if isinstance(model, java(CONFIGURABLE)) else []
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
    found = only(name, matches(name, kind))
    return found or names.refuse(name, _noun(kind), lambda other: is_a(other, kind))


def _flags_of(name: str) -> list[str]:
    described = java("java.util.Collections").list(java(name)().listOptions())
    return re.findall(r"(?<!\S)-[\w-]+", " ".join(str(each.synopsis()) for each in described))


def _expand_options(owner: str, words: list[str]) -> list[str]:
    if is_a(owner, FILTER) and not _holds_schemes(owner):
        return words  # in `Add -N Vote`, Vote is a column's name
    flags = ["", *words]
    return [_expand_value(flag, word) for flag, word in zip(flags, words, strict=False)]


def _expand_value(flag: str, value: str) -> str:
    """Expand an option's value if it is a class name, or a command line of its own."""
    name = next(iter(value.split()), "")
    if not flag.startswith("-") or not candidates(name):
        return value
    found = matches(name, _KIND_AFTER[flag]) if flag in _KIND_AFTER else []
    if not found:
        found = matches(name, CONFIGURABLE) or matches(name, _STEMMER)
        found = [match for match in found if not is_a(match, FILTER)] or found
    full_name = only(name, found)
    if full_name is None:
        return value
    options = _split(value)[1:]
    if options and not is_a(full_name, CONFIGURABLE):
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


def _split(command: str) -> list[str]:
    return [str(word) for word in java("weka.core.Utils").splitOptions(command)]


def _join(words: list[str]) -> str:
    return str(java("weka.core.Utils").joinOptions(java("java.lang.String")[:](words)))
