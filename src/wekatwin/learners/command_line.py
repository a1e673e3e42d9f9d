"""Read a WEKA command line against the learners' declared options."""

import shlex
from collections import defaultdict
from difflib import get_close_matches
from typing import Any

from wekatwin.errors import USE_REAL_WEKA, SchemeError
from wekatwin.learners.base import MOST_LEVELS, TOO_DEEP, Learner
from wekatwin.learners.registry import LEARNERS
from wekatwin.schemes.options import Given, Inert, Member, Members, Option, is_number
from wekatwin.schemes.pasted import (
    GENERAL_FLAGS,
    general_flags_error,
    plain_command,
    separator_hint,
)

_EVERY_CLASSIFIER = (
    Inert("-batch-size", is_number, "a number"),
    Inert("-num-decimal-places", is_number, "a number"),
    Inert("-output-debug-info"),
    Inert("-do-not-check-capabilities"),
)


def parse(command: str) -> Learner:
    """Read a WEKA command line, with or without package names, or a line that holds one.

    >>> parse("meta.RandomSubSpace -P 0.3 -num-slots 1 -W IBk -- -K 3 -W 0").label
    'RandomSubSpace -P 0.3 -W IBk -- -K 3'
    """
    plain = plain_command(command)
    try:
        words = shlex.split(plain)
    except ValueError as error:
        raise SchemeError(f"Cannot read the scheme {command!r}: {error}.") from None
    if not words:
        raise SchemeError("The scheme is empty. Name a classifier, such as RotationForest.")
    if words.count("--") > MOST_LEVELS:
        raise SchemeError(TOO_DEEP)
    return _read(learner_class(words[0]), words[1:])


def learner_class(name: str) -> type[Learner]:
    """Take a class's name, with as much of its package as the user gives."""
    for kind in LEARNERS:
        if f".{kind.weka_class}".endswith(f".{name}"):
            return kind
    if name.startswith("weka.filters."):
        raise SchemeError(
            f"{name} is a filter, not a classifier. `wekatwin noise` applies AddNoise, and in "
            "Python wt.weka_filter applies any filter of real WEKA."
        )
    known = {kind.__name__.lower(): kind.__name__ for kind in LEARNERS}
    close = get_close_matches(name.rpartition(".")[2].lower(), known, 1, cutoff=0.85)
    guess = f" Did you mean {known[close[0]]}?" if close else ""
    raise SchemeError(
        f"The classifier {name!r} is unknown or not implemented "
        f"(implemented: {', '.join(known.values())}).{guess} {USE_REAL_WEKA}"
    )


def _read(kind: type[Learner], words: list[str]) -> Learner:
    options, member_words = kind.options(), []
    if "--" in words and any(isinstance(declared, Member) for declared in options.values()):
        words, member_words = words[: words.index("--")], words[words.index("--") + 1 :]
    given = _by_option(kind, kind.flat_words(words))
    values: dict[str, Any] = {}
    for name, declared in options.items():
        texts = [text for _, text in given[name]]
        if isinstance(declared, Member):
            member = learner_class(texts[0]) if texts else type(declared.default)
            values[name] = _read(member, member_words)
        elif texts and isinstance(declared, Members):
            values[name] = tuple(map(parse, texts))
        elif texts:
            values[name] = _value(kind, declared, given[name])
    return kind(**values)


def _by_option(kind: type[Learner], words: list[str]) -> dict[str, list[tuple[str, str]]]:
    """Sort the flags and their values by the option's name. Every word must be understood."""
    names = _flags(kind)
    inert = {each.flag: each for each in (*kind.inert, *_EVERY_CLASSIFIER)}
    given, seen, remaining = defaultdict(list), set(), iter(words)
    for flag in remaining:
        if flag not in names and flag not in inert:
            raise _unknown_option(kind, flag, words)
        declared = kind.options()[names[flag]] if flag in names else None
        if flag in seen and not (declared and declared.repeats):
            raise SchemeError(f"{kind.__name__}: the option {flag} is given twice.")
        seen.add(flag)
        takes_value = declared.takes_value if declared else inert[flag].accepts is not None
        text = next(remaining, None) if takes_value else ""
        if text is None:
            raise SchemeError(f"{kind.__name__}: the option {flag} needs a value.")
        if declared:
            given[names[flag]].append((flag, text))
        else:
            _check_inert(kind, inert[flag], text)
    return given


def _unknown_option(kind: type[Learner], flag: str, words: list[str]) -> SchemeError:
    if flag in GENERAL_FLAGS:
        return general_flags_error(words)
    holds_member = any(isinstance(declared, Member) for declared in kind.options().values())
    hint = separator_hint(words, flag) if holds_member else ""
    if hint and flag in _flags(learner_class(words[words.index("-W") + 1])):
        return SchemeError(f"{kind.__name__} has no option {flag}: a `--` is missing. {hint}")
    return SchemeError(
        f"{kind.__name__}: the option {flag} is unknown or not implemented "
        f"(implemented: {', '.join(_flags(kind)) or 'none'}). {USE_REAL_WEKA}"
    )


def _flags(kind: type[Learner]) -> dict[str, str]:
    """Each flag, with the name of its option."""
    return {flag: name for name, declared in kind.options().items() for flag in declared.flags}


def _value(kind: type[Learner], declared: Option, given: Given) -> Any:
    try:
        return declared.read(given)
    except (ValueError, OverflowError):
        flag, text = given[0]
        raise SchemeError(f"{kind.__name__}: {text!r} is not a valid value for {flag}.") from None


def _check_inert(kind: type[Learner], inert: Inert, text: str) -> None:
    try:
        accepted = inert.accepts is None or inert.accepts(text)
    except ValueError:
        accepted = False
    if not accepted:
        raise SchemeError(
            f"{kind.__name__}: {inert.flag} {text!r} is not implemented; only {inert.implemented} "
            f"is. {USE_REAL_WEKA}"
        )
