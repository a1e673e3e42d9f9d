"""Which releases can have written a file. It names none, but their classes' fields differ."""

from wekatwin.errors import SchemeError
from wekatwin.learners.base import Learner
from wekatwin.learners.rivals import span
from wekatwin.release import RELEASES, Release, full_version
from wekatwin.storage.weka.objects import JavaObject, objects
from wekatwin.storage.weka.refusal import Refusal
from wekatwin.storage.weka.stream import Stream

#: A class, one of its fields, and the first release that has that field.
_SIGNS = (
    ("weka.classifiers.trees.RandomTree", "m_computeImpurityDecreases", "3.8.1"),
    ("weka.classifiers.meta.FilteredClassifier", "m_ReorderOriginal", "3.8.2"),
    ("weka.filters.supervised.attribute.Discretize", "m_SpreadAttributeWeight", "3.8.2"),
    ("weka.filters.unsupervised.attribute.NominalToBinary", "m_SpreadAttributeWeight", "3.8.2"),
    ("weka.classifiers.functions.MultilayerPerceptron", "valSet", "3.8.2"),
    ("weka.classifiers.functions.LinearRegression", "m_useQRDecomposition", "3.8.3"),
    ("weka.classifiers.meta.AdaBoostM1", "m_resume", "3.8.4"),
    ("weka.classifiers.functions.Logistic", "m_doNotStandardizeAttributes", "3.8.5"),
)


def possible_releases(found: Stream) -> list[Release]:
    """Return them with the newest last. A file of 3.7 passes for one of 3.8.0."""
    classes = found.classes
    if "weka.classifiers.Classifier" in classes:  # an interface later, which no file names
        return [RELEASES["3.6"]]
    # Each sign is a release, and whether the file has what that release brought.
    signs = [(since, field in classes[name]) for name, field, since in _SIGNS if name in classes]
    if fields := classes.get("weka.classifiers.bayes.NaiveBayesMultinomial"):
        signs.append(("3.8.2", "m_lnFactorialCache" not in fields))
    if idle := [remove for remove in found.removes if _removes_nothing(remove)]:
        signs.append(("3.8.3", any(map(_passes_columns_on, idle))))
    possible = [release for release in RELEASES.values() if release.is_at_least("3.8.0")]
    for since, is_there in signs:
        possible = [each for each in possible if each.is_at_least(since) == is_there]
    if not possible:
        raise ValueError("its classes are those of no one release of WEKA")
    return possible


def _removes_nothing(remove: JavaObject) -> bool:
    """Whether a trained Remove keeps every column, as in most RotationForests."""
    if not remove.has("m_OutputFormat"):
        return False
    columns = objects(remove.child("m_InputFormat").listed("m_Attributes"))
    # A filter copies a header that has string (2) or relational (4) columns, in any release.
    is_copied = any(column.whole("m_Type") in (2, 4) for column in columns)
    return len(remove.ints("m_SelectedAttributes")) == len(columns) and not is_copied


def _passes_columns_on(remove: JavaObject) -> bool:
    """Whether its output has the very list of columns that its input has, and not a copy."""
    before, after = remove.child("m_InputFormat"), remove.child("m_OutputFormat")
    return before.child("m_Attributes") is after.child("m_Attributes")


def able_to_run(learner: Learner, releases: list[Release]) -> list[Release]:
    """Options narrow them too, as Bagging -P 150 does. Raise SchemeError if no release fits."""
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
        return [each for each in possible if not each.name.startswith("3.9.")][-1]
    if named not in possible:
        raise Refusal(
            f"it was saved by WEKA {span([each.name for each in possible])}, not by "
            f"{full_version(named)}. Correct weka_version (--weka-version), or leave it out"
        )
    return named


def unlike(chosen: Release, possible: list[Release], flags: set[str]) -> list[list[Release]]:
    """Return the releases that differ from `chosen` in `flags`, in groups that behave alike."""
    groups: dict[tuple[bool, ...], list[Release]] = {}
    for release in possible:
        groups.setdefault(tuple(getattr(release, flag) for flag in flags), []).append(release)
    return [group for group in groups.values() if chosen not in group]
