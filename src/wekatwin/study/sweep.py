"""A sweep: each scheme that has an option, at each of several values."""

import re
from dataclasses import replace
from typing import Any, NamedTuple

from wekatwin.errors import SchemeError
from wekatwin.learners.base import Learner
from wekatwin.schemes.scheme import Scheme

_NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"
_FORM = re.compile(rf"(?:([A-Z]\w*) )?((?:-[A-Za-z][\w-]* )+)({_NUMBER}(?: ?, ?{_NUMBER})*)")
MOST_VALUES = 100


class Sweep(NamedTuple):
    #: The one class whose option is meant, if the user names it.
    owner: str | None
    #: They get each value together.
    flags: list[str]
    #: Rising, and as they were typed.
    values: list[str]

    @property
    def option(self) -> str:
        return " ".join(self.flags)

    def applied(self, scheme: Learner | str, value: str) -> Learner | str | None:
        """Return `scheme` with the value, or None if it lacks the option.

        A command line must have every default spelled out.
        """
        if isinstance(scheme, str):
            return self._in_command(scheme, value)
        return self._in_scheme(scheme, value)

    def _in_scheme(self, scheme: Any, value: str) -> Any:
        """The option is the scheme's own, or else that of the first scheme within that has it."""
        inner = {name: getattr(scheme, name) for name in scheme.options()}
        inner = {name: held for name, held in inner.items() if isinstance(held, Scheme)}
        own = {
            name: declared
            for name, declared in scheme.options().items()
            if declared.flag in self.flags and declared.takes_value and not declared.holds_schemes
        }
        if len(own) == len(self.flags) and self.owner in (None, scheme.name):
            try:
                values = {name: each.read([(each.flag, value)]) for name, each in own.items()}
            except ValueError:
                raise SchemeError(
                    f"{scheme.name} cannot take {self.option} {value}. To sweep another scheme's "
                    f'option alone, name its class first, as in "RandomSubSpace -P 0.25,0.5".'
                ) from None
            return replace(scheme, **values)
        for name, held in inner.items():
            if changed := self._in_scheme(held, value):
                return replace(scheme, **{name: changed})
        return None

    def _in_command(self, command: str, value: str) -> str | None:
        start = command.find(f".{self.owner} ") if self.owner else 0
        for flag in self.flags:
            found = re.compile(rf"(?<= {flag} ){_NUMBER}(?!\w)").search(command, max(start, 0))
            if start < 0 or not found:
                return None
            command = command[: found.start()] + value + command[found.end() :]
        return command

    def without_option(self, label: str) -> str:
        return re.sub(rf" ({'|'.join(self.flags)}) {_NUMBER}", "", label, count=len(self.flags))

    def label_at(self, label: str, value: str) -> str:
        """Put the option before an ensemble's member, if the label ends with one."""
        own, bracket, member = label.partition(" (")
        return f"{own} {self.option} {value}{bracket}{member}"


def read_sweep(text: str) -> Sweep:
    """Read "[CLASS] FLAG... VALUES".

    >>> read_sweep("RotationForest -G -H 5, 2")
    Sweep(owner='RotationForest', flags=['-G', '-H'], values=['2', '5'])
    """
    parts = _FORM.fullmatch(" ".join(text.split())) if isinstance(text, str) else None
    if parts is None:
        raise SchemeError(
            f'A sweep is a flag and a list of numbers, such as "-I 10,20,50", not {text!r}.'
        )
    values = {float(value): value.strip() for value in parts[3].split(",")}
    if len(values) > MOST_VALUES:
        raise SchemeError(f"A sweep may have {MOST_VALUES} values, and this has {len(values):,}.")
    return Sweep(parts[1], parts[2].split(), [values[number] for number in sorted(values)])
