"""Noise as one record: how much, of which kind, and in which rows."""

from collections.abc import Callable
from dataclasses import dataclass
from numbers import Integral

import numpy as np

from wekatwin.data.dataset import Dataset
from wekatwin.data.examples import Examples
from wekatwin.data.sampling.noise import with_class_noise
from wekatwin.errors import DataError
from wekatwin.evaluation import noise_models

#: A name in MODELS, "pair:A>B", or the user's function.
NoiseModel = str | Callable[[Dataset, int, np.random.Generator], Dataset]
MODELS = ("uniform", "pair", "borderline", "attribute")


@dataclass(frozen=True)
class Noise:
    #: A whole percentage. Row weights play no part.
    level: int = 0
    #: "uniform" is WEKA's AddNoise on the class. `noise_models` has the others.
    model: NoiseModel = "uniform"
    #: "all" corrupts the file before it is divided; "train" corrupts each training part.
    place: str = "all"

    def __post_init__(self) -> None:
        if not isinstance(self.level, Integral) or not 0 <= self.level <= 100:
            raise DataError(f"noise must be a whole number from 0 to 100, not {self.level!r}.")
        object.__setattr__(self, "level", int(self.level))
        if self.place not in ("all", "train"):
            raise DataError(f'noise_on must be "all" or "train", not {self.place!r}.')
        is_named = isinstance(self.model, str) and self.model.startswith("pair:")
        if not (is_named or callable(self.model) or self.model in MODELS):
            raise DataError(
                f"The noise model must be {', '.join(MODELS)}, pair:A>B or a function (on the "
                f"command line, MODULE:NAME), not {self.model!r}."
            )

    @property
    def name(self) -> str:
        if isinstance(self.model, str):
            return self.model
        return getattr(self.model, "__name__", type(self.model).__name__)

    @property
    def is_wekas(self) -> bool:
        """Whether WEKA can make this noise itself."""
        return self.model == "uniform" or self.level == 0

    def check(self, data: Dataset) -> None:
        """Raise DataError if the noise cannot go into the class of `data`."""
        if self.level == 0 or self.model == "attribute" or not isinstance(self.model, str):
            return
        target = data.schema.class_attribute
        if target.kind != "nominal":
            raise DataError(
                f"{data.name}: class noise changes labels, and the class {target.name!r} is "
                f"{target.kind}. If its numbers are labels, read it with --nominal (in Python, "
                "nominal=)."
            )
        if self.model.startswith("pair:") and not noise_models.pair_named(self.model, target):
            raise DataError(
                f"{data.name}: {self.model!r} must name two different labels of the class "
                f"{target.name!r}, as pair:A>B. It has: {', '.join(target.labels[:20])}. "
                "In a shell, put the whole in double quotes."
            )

    def applied(self, data: Examples, seed: int, place: str) -> Examples:
        """Return `data` with the noise if `place` is where it goes, and otherwise as it is."""
        if self.level == 0 or place != self.place:
            return data
        if self.model == "uniform":
            return with_class_noise(data, self.level, seed)
        random = np.random.default_rng(seed % 2**32)  # NumPy takes no negative seed
        if not isinstance(self.model, str):
            return noise_models.by_function(data, self.level, random, self.model)
        if self.model == "attribute":
            return noise_models.attribute(data, self.level, random)
        if self.model == "borderline":
            return noise_models.borderline(data, self.level, random)
        return noise_models.pair(data, self.level, random, self.model)

    def __str__(self) -> str:
        kind = "class" if self.model == "uniform" else self.name
        return f"{self.level}% {kind} noise in {'all' if self.place == 'all' else 'training'} rows"


def not_wekas(name: str) -> str:
    """What to say of a result from real WEKA with this model's noise."""
    return f"The {name} noise is not WEKA's own: wekatwin made it, and gave WEKA the noisy rows."
