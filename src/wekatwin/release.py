"""WEKA's releases, and the behaviours in which they differ. Code tests a flag, never a name."""

import re
import warnings
from typing import NamedTuple

from wekatwin.errors import SchemeError


class Release(NamedTuple):
    """One release of WEKA. With every flag off, it behaves as 3.6 does."""

    name: str
    #: A row's numbers are printed by Java's DecimalFormat, and not by WEKA's own rounding.
    decimal_format: bool = False
    #: A sparse row is printed as a list of its stored cells.
    sparse_row_text: bool = False
    #: Meta classifiers keep rows whose class is missing.
    wrappers_keep_unlabelled: bool = False
    #: Principal components come from standardised columns, by LAPACK's eigen-solver.
    lapack_components: bool = False
    #: 0 and -0 count as two values when useless columns are removed.
    signed_zeros: bool = False
    #: FilteredClassifier, which also wraps RandomSubSpace's members, re-seeds what it holds.
    seeded_wrappers: bool = False
    #: Evaluation gives NaN, and not 0, for a precision or recall that is undefined.
    undefined_scores: bool = False
    #: A Remove, and so a subspace, that keeps every column leaves them in their order.
    full_subspace_keeps_order: bool = False
    #: J48 compares a value with a cut exactly, and not to within 1e-6.
    exact_cuts: bool = False
    #: IBk widens its ranges by a row's stored cells: one can move both ends of a range, and the
    #: zeros at the end of a sparse row move none.
    ranges_from_stored_cells: bool = False
    #: NaiveBayes divides a numeric column's factor by its precision, and -K rounds a test value.
    bayes_density: bool = False
    #: Bagging draws bag j from a generator of its own, with seed + j.
    generator_for_each_bag: bool = False
    #: Bagging draws only as many rows as a bag holds, and does not cut a shuffled full bag short.
    exact_bag_size: bool = False
    #: The out-of-bag error leaves out the rows that every member drew.
    skips_unvoted_rows: bool = False
    #: A member of a Vote that gives all zeros has no say.
    votes_skip_abstentions: bool = False
    #: JRip leaves out a condition that a later one of its rule makes idle.
    drops_redundant_conditions: bool = False
    #: PART lowers cuts among the very list of rows that it deals, or that its first root sorts.
    part_reorders_rows: bool = False
    #: M5P cuts only between values that lie so far apart.
    m5_least_gap: float = 1e-10
    #: A classifier that does not use row weights refuses any but 1, and does not ignore them.
    refuses_unused_weights: bool = False
    #: Vote takes row weights, and resamples for a member that does not.
    vote_takes_weights: bool = False
    #: A variance comes from a running mean, and not from the sum of squares.
    running_variance: bool = False
    #: NominalToBinary names a column of two labels after the second.
    binary_names_label: bool = False
    #: The filters that sample rows keep a class's rows in order, and pick without removing.
    stable_sampling: bool = False
    #: How LinearRegression solves its equations: by "lu", "bunch-kaufman" or "cholesky".
    regression_solver: str = "lu"
    #: RBFKernel takes the squared distance first, and Logistic adds its classes up as logarithms.
    rbf_from_distance: bool = False
    likelihood_by_logs: bool = False
    #: While Logistic's search doubles its stride, it takes no point that fell by too little.
    search_stays_low: bool = False
    #: SMO with PolyKernel -E 1 -L keeps its support vectors, and does not sum them up into one.
    lower_order_keeps_vectors: bool = False
    #: NaiveBayesMultinomial subtracts logarithms and rounds its text, and its Updateable form
    #: predicts the same.
    reworked_multinomial: bool = False
    #: CostSensitiveClassifier takes row weights, and with -M resamples for a member that does not.
    costs_take_weights: bool = False
    #: J48 -R throws on any data. WEKA has no answer there, so ours is that of 3.8.6.
    reduced_error_pruning_fails: bool = False

    def is_at_least(self, version: str) -> bool:
        """Whether this release has what `version` brought. 3.9.N is as old as 3.8.N.

        >>> [release_named(name).is_at_least("3.8.2") for name in ("3.6", "3.9.1", "3.8.2", "3.9")]
        [False, False, True, True]
        """
        return _AGE_ORDER[self.name] >= _AGE_ORDER[release_named(version).name]


_V3_6 = Release("3.6")
_V3_8_0 = _V3_6._replace(
    name="3.8.0",
    decimal_format=True,
    sparse_row_text=True,
    wrappers_keep_unlabelled=True,
    lapack_components=True,
    signed_zeros=True,
    generator_for_each_bag=True,
    skips_unvoted_rows=True,
    votes_skip_abstentions=True,
    regression_solver="bunch-kaufman",
    m5_least_gap=1e-6,
    running_variance=True,
    binary_names_label=True,
    stable_sampling=True,
)
_V3_8_1 = _V3_8_0._replace(name="3.8.1", drops_redundant_conditions=True)
_V3_8_2 = _V3_8_1._replace(
    name="3.8.2",
    rbf_from_distance=True,
    likelihood_by_logs=True,
    seeded_wrappers=True,
    undefined_scores=True,
    refuses_unused_weights=True,
    part_reorders_rows=True,
    reworked_multinomial=True,
)
_V3_8_3 = _V3_8_2._replace(
    name="3.8.3",
    full_subspace_keeps_order=True,
    exact_cuts=True,
    ranges_from_stored_cells=True,
    exact_bag_size=True,
    regression_solver="cholesky",
)
_V3_8_4 = _V3_8_3._replace(name="3.8.4", vote_takes_weights=True, costs_take_weights=True)
_V3_8_5 = _V3_8_4._replace(
    name="3.8.5", search_stays_low=True, lower_order_keeps_vectors=True, bayes_density=True
)
_V3_8_6 = _V3_8_5._replace(name="3.8.6")
_V3_8_7 = _V3_8_6._replace(name="3.8.7", reduced_error_pruning_fails=True)

_STABLE = (_V3_8_0, _V3_8_1, _V3_8_2, _V3_8_3, _V3_8_4, _V3_8_5, _V3_8_6, _V3_8_7)
# Each 3.9.N was published beside 3.8.N, with the same classifiers. The newest is named "3.9".
_DEVELOPER = (
    *(twin._replace(name=twin.name.replace("3.8", "3.9")) for twin in _STABLE[:-1]),
    _STABLE[-1]._replace(name="3.9"),
)
_AGE_ORDER = {"3.6": -1} | {
    release.name: place for line in (_STABLE, _DEVELOPER) for place, release in enumerate(line)
}

#: Every release that we match, by the name that models and studies store.
RELEASES = {release.name: release for release in (_V3_6, *_STABLE, *_DEVELOPER)}
#: The names of the default release and of the paper's, which `doctor` checks unasked.
MAIN_RELEASES = ("3.9", "3.6")
_OTHER_NAMES = {"3.6.14": "3.6", "3.8": "3.8.7", "3.9.7": "3.9"}
_MATCHED = "3.6.14, 3.8.0 to 3.8.7 and 3.9.0 to 3.9.7"


def release_named(version: object) -> Release:
    """Return the release for a `weka_version` such as "3.9", "3.8.6" or "3.6.14".

    Another version of 3.6, 3.8 or 3.9 gets the nearest release that we match, and a warning.
    """
    text = str(version)
    if release := _matched(text):
        return release
    parts = re.match(r"(3\.[689])\.(\d*)", text)
    if parts is None:
        raise SchemeError(
            f"Unknown WEKA version {version!r}: wekatwin matches {_MATCHED}. "
            'Name one of them, or "3.6", "3.8" or "3.9" for the newest of that line.'
        )
    number, line = parts[0], parts[1]
    assumed = _matched(number) or RELEASES[_OTHER_NAMES.get(line, line)]
    warnings.warn(
        f"wekatwin matches WEKA {_MATCHED}, but has not been checked against {text}. "
        f"It assumes that {text} behaves as {full_version(assumed)} does.",
        stacklevel=2,
    )
    return assumed


def full_version(release: Release) -> str:
    """The number that the release's own jar has, such as "3.9.7" for "3.9"."""
    return {"3.6": "3.6.14", "3.9": "3.9.7"}.get(release.name, release.name)


def _matched(version: str) -> Release | None:
    return RELEASES.get(_OTHER_NAMES.get(version, version))
