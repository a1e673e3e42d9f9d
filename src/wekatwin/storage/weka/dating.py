"""Which releases can have written a file. It names none, but their classes' fields differ."""

from wekatwin.errors import SchemeError
from wekatwin.learners.base import Learner
from wekatwin.release import RELEASES, Release, full_version
from wekatwin.storage.weka.refusal import Refusal

#: A class, one of its fields, and the first release that has that field.
_SIGNS = (
    ("weka.classifiers.trees.RandomTree", "m_computeImpurityDecreases", "3.8.1"),
    ("weka.classifiers.meta.FilteredClassifier", "m_ReorderOriginal", "3.8.2"),
    ("weka.filters.supervised.attribute.Discretize", "m_SpreadAttributeWeight", "3.8.2"),
    ("weka.filters.unsupervised.attribute.NominalToBinary", "m_SpreadAttributeWeight", "3.8.2"),
    ("weka.classifiers.meta.AdaBoostM1", "m_resume", "3.8.4"),
)


def possible_releases(classes: dict[str, set[str]]) -> list[Release]:
    """Return them with the newest last. A file of 3.7 passes for one of 3.8.0."""
    if "weka.classifiers.Classifier" in classes:  # an interface later, which no file names
        return [RELEASES["3.6"]]
    possible = [release for release in RELEASES.values() if release.is_at_least("3.8.0")]
    for name, field, since in _SIGNS:
        if name in classes:
            is_there = field in classes[name]
            possible = [each for each in possible if each.is_at_least(since) == is_there]
    if not possible:
        raise ValueError("its classes are those of no one release of WEKA")
    return possible


def able_to_run(learner: Learner, releases: list[Release]) -> list[Release]:
    """Options can date a file too, as Bagging -P 150 does. Raise SchemeError if no release fits."""
    able, objection = [], SchemeError()
    for release in releases:
        try:
            learner.check(None, release)
            able.append(release)
        except SchemeError as error:
            objection = error
    if not able:
        raise objection
    return able


def chosen_release(possible: list[Release], named: Release | None) -> Release:
    """Return the release that is `named`, or else the newest: 3.9, or one of the stable line."""
    if named is None:
        return possible[-1] if possible[-1].name == "3.9" else _stable(possible)[-1]
    if named not in possible:
        raise Refusal(
            f"it was saved by WEKA {_span(possible)}, not by {full_version(named)}. Correct "
            "weka_version (--weka-version), or leave it out"
        )
    return named


def doubt(possible: list[Release], assumed: Release, flags: set[str]) -> str | None:
    """Say what we assume, if another possible release differs in one of `flags`."""
    others = [
        release
        for release in possible
        if any(getattr(release, flag) != getattr(assumed, flag) for flag in flags)
    ]
    if not others:
        return None
    return (
        f"does not say which WEKA saved it. wekatwin assumes {full_version(assumed)}; under "
        f"{_span(others)} this model can predict differently. To settle it, name the release with "
        "weka_version= (--weka-version)."
    )


def _stable(releases: list[Release]) -> list[Release]:
    return [release for release in releases if not release.name.startswith("3.9")]


def _span(releases: list[Release]) -> str:
    first, last = (_stable(releases)[end].name for end in (0, -1))
    span = first if first == last else f"{first} to {last}"
    return span if span == "3.6" else f"{span} (or {span.replace('3.8', '3.9')})"
