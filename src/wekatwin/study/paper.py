"""What Wei and Li (2012) print, and the grid that we take them to have run."""

from typing import NamedTuple

from wekatwin.study.design import Design

CITATION = (
    "Wei Yan-yan and Li Tao-shen (2012), “Anti-noise Performance Analysis of Classifiers Ensembles "
    "Based on Feature Selection”, article 1673-629X(2012)11-0161-04"
)
NOISE = tuple(range(0, 51, 5))
FOLDS = REPEATS = 10
#: The paper names no release. This was the stable line in 2012.
WEKA_VERSION = "3.6"
SINGLES = ("J48", "NaiveBayes", "IBk -K 3")
ENSEMBLES = tuple(
    f"{ensemble} -W {single.replace(' ', ' -- ', 1)}"
    for single in SINGLES
    for ensemble in ("RandomSubSpace", "RotationForest")
)
SCHEMES = SINGLES + ENSEMBLES
#: The paper's names for `SINGLES`.
MEMBERS = ("C4.5", "NaiveBayes", "IBk")

#: Rows, nominal attributes and numeric attributes.
TABLE_1 = {
    "breast-c": (286, 9, 0),
    "breast-w": (699, 0, 9),
    "colic": (368, 15, 7),
    "credit-a": (695, 9, 6),
    "credit-g": (1000, 13, 7),
    "diabetes": (768, 0, 8),
    "echoc": (132, 1, 7),
    "heart-s": (270, 7, 6),
    "hepatitis": (155, 13, 6),
    "ionosphere": (355, 0, 34),
    "kr-vs-kp": (3196, 36, 0),
    "labor": (57, 8, 8),
    "promoters": (106, 57, 0),
    "sonar": (208, 0, 60),
    "tic-tac-toe": (958, 9, 0),
    "vote": (435, 16, 0),
}


class Printed(NamedTuple):
    """Mean accuracies in percent, and the error ratio RF/RS, without noise."""

    rf: float
    rs: float
    ratio: float


TABLE_2 = {
    "C4.5": Printed(86.07, 83.35, 0.6996),
    "NaiveBayes": Printed(78.22, 81.35, 1.1437),
    "IBk": Printed(83.29, 84.12, 1.0412),
}


def departures(design: Design) -> list[str]:
    """How this grid differs from the one that we take for the paper's."""
    same = {
        "data sets": {data.name for data in design.datasets} == set(TABLE_1),
        "schemes": sum(bool(scheme.in_paper) for scheme in design.schemes) == len(SCHEMES),
        "noise levels": design.noise == NOISE,
        "noise model": design.noise_model == "uniform",
        "where the noise goes": design.noise_on == "all",
        "folds": design.folds == FOLDS,
        "repeats": design.repeats == REPEATS,
        "WEKA release": design.weka_version.startswith(WEKA_VERSION),
    }
    return [name for name, equal in same.items() if not equal]
