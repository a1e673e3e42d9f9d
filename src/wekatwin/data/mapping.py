"""How a model from WEKA's InputMappedClassifier finds its columns among those that it is given."""

import warnings
from collections.abc import Sequence
from typing import NamedTuple


class InputMapping(NamedTuple):
    """Other columns are ignored. An absent column is missing, and so is an unknown label."""

    trim: bool
    ignore_case: bool

    def positions(self, wanted: Sequence[str], given: Sequence[object]) -> list[int | None]:
        """Return where each of `wanted` is in `given`, and warn of those that are nowhere."""
        places = {self._plain(str(name)): position for position, name in enumerate(given)}
        found = [places.get(self._plain(name)) for name in wanted]
        if absent := [name for name, at in zip(wanted, found, strict=True) if at is None]:
            warnings.warn(
                f"The data lacks {len(absent)} of the model's columns, such as {absent[0]!r}. "
                "As WEKA's InputMappedClassifier does, the model takes their values as missing.",
                stacklevel=2,
            )
        return found

    def _plain(self, name: str) -> str:
        name = name.strip() if self.trim else name
        return name.lower() if self.ignore_case else name
