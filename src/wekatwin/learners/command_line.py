"""The words of a WEKA command line, read against a table of options."""

from collections.abc import Sequence
from typing import Any

from wekatwin.errors import SchemeError
from wekatwin.learners.options import Inert, Option, Switch, Value

_USE_WEKA = 'The WEKA engine (--engine weka, or engine="weka") takes all of WEKA\'s options.'


def read_options(name: str, words: Sequence[str], options: Sequence[Option]) -> dict[str, Any]:
    """Return the fields that `words` set. Every word must be understood."""
    by_flag = {option.flag: option for option in options}
    given: dict[str, str] = {}
    remaining = iter(words)
    for flag in remaining:
        option = by_flag.get(flag)
        if option is None:
            known = ", ".join(o.flag for o in options if not isinstance(o, Inert)) or "none"
            raise SchemeError(
                f"{name}: the option {flag} is unknown or not implemented (implemented: {known}). "
                + _USE_WEKA
            )
        if flag in given:
            raise SchemeError(f"{name}: the option {flag} is given twice.")
        takes_value = isinstance(option, Value) or (isinstance(option, Inert) and option.accepts)
        value = next(remaining, None) if takes_value else ""
        if value is None:
            raise SchemeError(f"{name}: the option {flag} needs a value.")
        given[flag] = value

    fields: dict[str, Any] = {}
    for option in options:
        if option.flag in given:
            fields |= _read_option(name, option, given[option.flag])
    return fields


def _read_option(name: str, option: Option, text: str) -> dict[str, Any]:
    try:
        if isinstance(option, Switch):
            return {option.field: option.value}
        if isinstance(option, Value):
            return {option.field: option.parse(text)}
        if option.accepts is None or option.accepts(text):
            return {}
    except SchemeError:
        raise
    except (ValueError, OverflowError):
        if isinstance(option, Value):
            raise SchemeError(f"{name}: {text!r} is not a valid value for {option.flag}.") from None
    assert isinstance(option, Inert)
    raise SchemeError(
        f"{name}: {option.flag} {text!r} is not implemented; only {option.implemented} is. "
        + _USE_WEKA
    )
