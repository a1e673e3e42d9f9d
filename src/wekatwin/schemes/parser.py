"""Read a WEKA command line against a scheme's declared options."""

import shlex
from collections import defaultdict
from typing import Any

from wekatwin.errors import USE_REAL_WEKA, NoTwinError, SchemeError
from wekatwin.schemes.classifier import Classifier
from wekatwin.schemes.options import Given, Option
from wekatwin.schemes.pasted import (
    GENERAL_FLAGS,
    general_flags_error,
    plain_command,
    separator_hint,
)
from wekatwin.schemes.registry import Kind, class_named
from wekatwin.schemes.scheme import MOST_LEVELS, TOO_DEEP, Scheme


def parse_scheme(kind: type[Kind], command: str) -> Kind:
    """Read a command line, with or without package names, or a line that holds one.

    >>> from wekatwin.filters.base import Filter
    >>> parse_scheme(Filter, "weka.filters.unsupervised.attribute.Normalize -S 2 -T 0").label
    'Normalize -S 2.0'
    """
    plain = plain_command(command)
    try:
        words = shlex.split(plain)
    except ValueError as error:
        raise SchemeError(f"Cannot read the scheme {command!r}: {error}.") from None
    if not words:
        raise SchemeError(f"The scheme is empty. Name a {kind.noun}.")
    if words.count("--") > MOST_LEVELS:
        raise SchemeError(TOO_DEEP)
    return with_options(class_named(kind, words[0]), words[1:])


def with_options(scheme: type[Kind], words: list[str]) -> Kind:
    """Return the scheme that these options describe. Every word must be understood."""
    options, words, after = scheme.all_options(), scheme.regrouped(words), []
    if "--" in words and _has_member(scheme):
        words, after = words[: words.index("--")], words[words.index("--") + 1 :]
    given = _by_option(scheme, words)
    values: dict[str, Any] = {}
    for name, declared in options.items():
        if declared.takes_the_rest:
            values[name] = declared.read([*given[name], *(("--", word) for word in after)])
        elif given[name]:
            values[name] = _value(scheme, declared, given[name])
    return scheme(**values)


def _by_option(scheme: type[Scheme], words: list[str]) -> dict[str, list[tuple[str, str]]]:
    """Sort the flags and their values by the option's name."""
    options = scheme.all_options()
    names = {flag: name for name, declared in options.items() for flag in declared.flags}
    given, seen, remaining = defaultdict(list), set(), iter(words)
    for flag in remaining:
        if flag not in names:
            raise _unknown_option(scheme, flag, words)
        declared = options[names[flag]]
        if flag in seen and not declared.repeats:
            raise SchemeError(f"{scheme.short_name()}: the option {flag} is given twice.")
        seen.add(flag)
        text = next(remaining, None) if declared.takes_value else ""
        if text is None:
            raise SchemeError(f"{scheme.short_name()}: the option {flag} needs a value.")
        given[names[flag]].append((flag, text))
    return given


def _value(scheme: type[Scheme], declared: Option, given: Given) -> Any:
    name, (flag, text) = scheme.short_name(), given[0]
    try:
        return declared.read(given)
    except SchemeError:
        raise
    except NotImplementedError as implemented:
        raise NoTwinError(
            f"{name}: {flag} {text!r} is not implemented; only {implemented} is. {USE_REAL_WEKA}",
            f"{name} {flag} {text}",
        ) from None
    except (ValueError, OverflowError):
        raise SchemeError(f"{name}: {text!r} is not a valid value for {flag}.") from None


def _unknown_option(scheme: type[Scheme], flag: str, words: list[str]) -> SchemeError:
    name = scheme.short_name()
    if flag in GENERAL_FLAGS and issubclass(scheme, Classifier):
        return general_flags_error(words)
    if _has_member(scheme) and (hint := separator_hint(words, flag)):
        member = class_named(Classifier, words[words.index("-W") + 1])
        if flag in _flags(member):
            return SchemeError(f"{name} has no option {flag}: a `--` is missing. {hint}")
    return NoTwinError(
        f"{name}: the option {flag} is unknown or not implemented "
        f"(implemented: {', '.join(_flags(scheme)) or 'none'}). {USE_REAL_WEKA}",
        f"{name} {flag}",
    )


def _has_member(scheme: type[Scheme]) -> bool:
    return any(declared.takes_the_rest for declared in scheme.options().values())


def _flags(scheme: type[Scheme]) -> list[str]:
    return [flag for declared in scheme.options().values() for flag in declared.flags]
