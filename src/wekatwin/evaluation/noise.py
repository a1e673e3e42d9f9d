"""Noise as one record: how much, of which kind, and in which rows."""

from dataclasses import dataclass
from numbers import Integral

from wekatwin.data.examples import Examples
from wekatwin.data.sampling.noise import with_class_noise
from wekatwin.errors import DataError


@dataclass(frozen=True)
class Noise:
    #: A whole percentage. Row weights play no part.
    level: int = 0
    #: "uniform" is WEKA's AddNoise on the class.
    model: str = "uniform"
    #: "all" corrupts the file before it is divided; "train" corrupts each training part.
    place: str = "all"

    def __post_init__(self) -> None:
        if not isinstance(self.level, Integral) or not 0 <= self.level <= 100:
            raise DataError(f"noise must be a whole number from 0 to 100, not {self.level!r}.")
        object.__setattr__(self, "level", int(self.level))
        if self.place not in ("all", "train"):
            raise DataError(f'noise_on must be "all" or "train", not {self.place!r}.')

    def applied(self, data: Examples, seed: int, place: str) -> Examples:
        """Return `data` with the noise if `place` is where it goes, and otherwise as it is."""
        return with_class_noise(data, self.level, seed) if place == self.place else data

    def __str__(self) -> str:
        return f"{self.level}% class noise in {'all' if self.place == 'all' else 'training'} rows"
