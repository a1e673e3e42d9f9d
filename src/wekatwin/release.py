"""The behaviours in which WEKA's releases differ. Code tests these flags, never the name."""

from typing import NamedTuple

from wekatwin.errors import SchemeError


class Release(NamedTuple):
    """One line of WEKA releases."""

    name: str
    #: Rows are printed with DecimalFormat, and sparse rows list their own cells.
    modern_row_text: bool
    #: Members are wrapped in a FilteredClassifier that has a seed and re-seeds what it holds.
    seeded_wrappers: bool
    #: Meta classifiers keep rows whose class is missing.
    wrappers_keep_unlabelled: bool
    #: J48 compares a value with its cut exactly, and has the options -J and -O; REPTree has -I.
    modern_trees: bool
    #: NaiveBayes divides a numeric column's factor by its precision.
    bayes_density: bool
    #: An IBk test value can move both ends of a range, and a sparse row's last zeros move none.
    modern_ranges: bool
    #: Principal components come from standardised columns, by a solver that we cannot share.
    modern_components: bool
    #: 0 and -0 count as two values when useless columns are removed.
    signed_zeros: bool
    #: Evaluation gives NaN, and not 0, for a precision or recall that is undefined.
    undefined_scores: bool


RELEASES = {
    "3.9": Release("3.9", *[True] * 9),
    "3.6": Release("3.6", *[False] * 9),
}


def release_named(version: object) -> Release:
    """Return the release for a `weka_version` such as "3.9", "3.8.6" or "3.6.14"."""
    line = ".".join(str(version).split(".")[:2])
    release = RELEASES.get("3.9" if line == "3.8" else line)
    if release is None:
        raise SchemeError(
            f'Unknown WEKA version {version!r}. Use "3.9" (which stands for 3.8 too) or "3.6".'
        )
    return release
