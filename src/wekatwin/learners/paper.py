"""The schemes of Wei and Li (2012)."""

MEMBERS = ("J48", "NaiveBayes", "IBk -K 3")
ENSEMBLES = tuple(
    f"{ensemble} -W {member.replace(' ', ' -- ', 1)}"
    for member in MEMBERS
    for ensemble in ("RandomSubSpace", "RotationForest")
)
SCHEMES = MEMBERS + ENSEMBLES
