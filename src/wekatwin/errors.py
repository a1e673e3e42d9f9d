"""Every error that wekatwin raises on purpose."""

#: Ends a message about what we lack. It names the commands, since not all of them have an engine.
USE_REAL_WEKA = (
    "If WEKA has it, real WEKA can run it: in `run`, `evaluate` and `study` with --engine auto or "
    "--engine weka, and in Python also as wt.WekaEstimator(scheme)."
)


class WekatwinError(Exception):
    """The base of our errors. The message names the cause and the place."""


class DataError(WekatwinError, ValueError):
    """Data that cannot be read, or cannot be used in the way that was asked."""


class ArffError(DataError):
    """A malformed ARFF file. `line` is the line at fault, counted from 1."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line


class SchemeError(WekatwinError, ValueError):
    """An unknown classifier, or an option that is invalid or not implemented."""


class NoTwinError(SchemeError):
    """A scheme or an option that wekatwin lacks, and that real WEKA may have."""

    def __init__(self, message: str, lacking: str = "") -> None:
        super().__init__(message)
        #: In a few words, such as "J48 -L", for the line that says why real WEKA runs.
        self.lacking = lacking


class ModelFileError(WekatwinError, ValueError):
    """A model that cannot be saved, or a model file that is damaged, foreign or too new."""


class UnopenedModelError(ModelFileError):
    """A model file of WEKA's that may be whole, but holds what wekatwin lacks."""


class WekaError(WekatwinError):
    """Real WEKA threw an exception, died or ran out of time."""


class WekaUnavailableError(WekaError):
    """Java, a WEKA release or its RotationForest is missing. The message says how to get it."""
