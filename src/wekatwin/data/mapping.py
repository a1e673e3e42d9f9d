"""How a model finds its columns among others: WEKA's InputMappedClassifier, or a OneR that WEKA
saved without its header."""

import re
import warnings
from collections.abc import Sequence
from typing import NamedTuple

from wekatwin.errors import DataError


class InputMapping(NamedTuple):
    """Other columns are ignored. An absent column is missing, and so is an unknown label."""

    trim: bool
    ignore_case: bool
    #: Whether an absent column is refused instead.
    needs_all: bool = False

    def positions(self, wanted: Sequence[str], given: Sequence[object]) -> list[int | None]:
        """Return where each of `wanted` is in `given`, and warn of those that are nowhere."""
        places = {self._plain(str(name)): position for position, name in enumerate(given)}
        found = [places.get(self._plain(name)) for name in wanted]
        if absent := [name for name, at in zip(wanted, found, strict=True) if at is None]:
            unused = [str(name) for position, name in enumerate(given) if position not in found]
            _refuse_misspelt(absent, unused)
            if len(absent) == len(wanted):
                raise DataError(f"The data has none of the model's columns, such as {absent[0]!r}.")
            if self.needs_all:
                raise DataError(f"The data lacks the column {absent[0]!r}, which the model uses.")
            warnings.warn(
                f"The data lacks {len(absent)} of the model's columns, such as {absent[0]!r}. "
                "As WEKA's InputMappedClassifier does, the model takes their values as missing.",
                stacklevel=2,
            )
        return found

    def _plain(self, name: str) -> str:
        name = name.strip() if self.trim else name
        return name.lower() if self.ignore_case else name


def _refuse_misspelt(absent: list[str], unused: list[str]) -> None:
    spellings = {_letters(name): name for name in unused}
    for name in absent:
        if near := spellings.get(_letters(name)):
            raise DataError(
                f"The data lacks the model's column {name!r}, but has {near!r}. Rename that "
                "column, or leave it out."
            )


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name).casefold()
