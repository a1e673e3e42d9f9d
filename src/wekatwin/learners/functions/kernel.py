"""The kernels that SMO's `-K` can name."""

from abc import abstractmethod
from dataclasses import dataclass

from wekatwin.data.sampling.java_text import double_text
from wekatwin.errors import USE_REAL_WEKA, NoTwinError
from wekatwin.kernels.functions import gram
from wekatwin.kernels.functions.cache import DEFAULT_SIZE, NO_CACHE
from wekatwin.kernels.functions.gram import Formula
from wekatwin.release import Release
from wekatwin.schemes.options import DEBUG, Number, Switch, Whole, option
from wekatwin.schemes.scheme import Scheme

_CACHE_SIZE = Whole("-C", DEFAULT_SIZE, low=NO_CACHE, high=2**28)


@dataclass(frozen=True)
class Kernel(Scheme):
    noun = "kernel"
    package = "wekatwin.learners.functions"

    cache_size: int = option(_CACHE_SIZE)
    debug: bool = option(DEBUG)

    @abstractmethod
    def formula(self, release: Release) -> Formula: ...

    @abstractmethod
    def text(self, release: Release) -> str: ...

    def is_linear(self, release: Release) -> bool:
        """Whether SMO sums its support vectors up into one."""
        return False


@dataclass(frozen=True)
class PolyKernel(Kernel):
    weka_class = "weka.classifiers.functions.supportVector.PolyKernel"

    degree: float = option(Number("-E", 1.0))
    lower_order: bool = option(Switch("-L"))

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.degree not in (1, 2):
            raise NoTwinError(
                f"PolyKernel: the exponent (-E) {self.degree:g} is not implemented; only 1 and 2 "
                f"are, since any other needs the last bit of Java's own power. {USE_REAL_WEKA}"
            )

    def weka_order(self, release: Release) -> list[str]:
        return ["-E", "-L"] if release.is_at_least("3.8.0") else []

    def formula(self, release: Release) -> Formula:
        return Formula(gram.LINEAR if self.degree == 1 else gram.QUADRATIC, float(self.lower_order))

    def is_linear(self, release: Release) -> bool:
        return self.degree == 1 and not (self.lower_order and release.lower_order_keeps_vectors)

    def text(self, release: Release) -> str:
        if self.degree == 1 and self.lower_order:
            return "Linear Kernel with lower order: K(x,y) = <x,y> + 1"
        if self.degree == 1:
            return "Linear Kernel: K(x,y) = <x,y>"
        if self.lower_order:
            return f"Poly Kernel with lower order: K(x,y) = (<x,y> + 1)^{self.degree}"
        return f"Poly Kernel: K(x,y) = <x,y>^{self.degree}"


@dataclass(frozen=True)
class RBFKernel(Kernel):
    weka_class = "weka.classifiers.functions.supportVector.RBFKernel"

    gamma: float = option(Number("-G", 0.01))

    def formula(self, release: Release) -> Formula:
        return Formula(gram.RADIAL if release.rbf_from_distance else gram.EARLY_RADIAL, self.gamma)

    def text(self, release: Release) -> str:
        if release.rbf_from_distance:
            return f"RBF Kernel: K(x,y) = exp(-{double_text(self.gamma)}*(x-y)^2)"
        return f"RBF kernel: K(x,y) = e^-({double_text(self.gamma)}* <x-y,x-y>^2)"
