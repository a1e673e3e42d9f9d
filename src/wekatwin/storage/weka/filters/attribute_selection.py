"""The AttributeSelection filter, and the options of evaluators and searches."""

from collections.abc import Callable
from typing import TypeVar

from wekatwin.data.examples import Header
from wekatwin.filters.columns.remove import taking
from wekatwin.filters.selection.attribute_selection import AttributeSelection
from wekatwin.filters.selection.base import Evaluator, Search
from wekatwin.filters.selection.best_first import DIRECTIONS, BestFirst
from wekatwin.filters.selection.cfs_subset_eval import CfsSubsetEval
from wekatwin.filters.selection.correlation_attribute_eval import CorrelationAttributeEval
from wekatwin.filters.selection.entropy import (
    GainRatioAttributeEval,
    InfoGainAttributeEval,
    SymmetricalUncertAttributeEval,
)
from wekatwin.filters.selection.greedy_stepwise import GreedyStepwise
from wekatwin.filters.selection.ranker import Ranker
from wekatwin.filters.selection.relief_f_attribute_eval import ReliefFAttributeEval
from wekatwin.filters.transforms import Take
from wekatwin.storage.weka.filters.columns import range_text
from wekatwin.storage.weka.objects import JavaObject
from wekatwin.storage.weka.reading import FilterReader, Reading
from wekatwin.storage.weka.refusal import Refusal

Part = TypeVar("Part", Evaluator, Search)


def _info_gain(java: JavaObject) -> InfoGainAttributeEval:
    return InfoGainAttributeEval(not java.flag("m_missing_merge"), java.flag("m_Binarize"))


def _relief(java: JavaObject) -> ReliefFAttributeEval:
    return ReliefFAttributeEval(
        n_visited=java.whole("m_sampleM"),
        random_state=java.whole("m_seed"),
        n_neighbors=java.whole("m_Knn"),
        sigma=java.whole("m_sigma") if java.flag("m_weightByDistance") else None,
    )


def _cfs(java: JavaObject) -> CfsSubsetEval:
    return CfsSubsetEval(
        java.flag("m_missingSeparate"),
        java.flag("m_locallyPredictive"),
        precompute=java.flag("m_preComputeCorrelationMatrix"),
        pool_size=java.whole("m_poolSize", 1),
        n_threads=java.whole("m_numThreads", 1),
    )


def _start(java: JavaObject) -> str:
    return range_text(java.child("m_startRange"))


def _ranker(java: JavaObject) -> Ranker:
    return Ranker(_start(java), java.number("m_threshold"), java.whole("m_numToSelect"))


def _best_first(java: JavaObject) -> BestFirst:
    # A backward search gives itself the range 1-last, with a list that ends on the first column.
    is_its_own = _start(java) == "1-last" and java.has("m_starting")
    is_its_own = is_its_own and java.ints("m_starting")[-1] == 0
    return BestFirst(
        "" if is_its_own else _start(java),
        DIRECTIONS[java.whole("m_searchDirection")],
        java.whole("m_maxStale"),
        java.whole("m_cacheSize"),
    )


def _greedy_stepwise(java: JavaObject) -> GreedyStepwise:
    return GreedyStepwise(
        _start(java),
        java.number("m_threshold"),
        java.whole("m_numToSelect"),
        backward=java.flag("m_backward"),
        conservative=java.flag("m_conservativeSelection"),
        ranks=java.flag("m_rankingRequested"),
        n_slots=java.whole("m_poolSize", 1),
    )


_EVALUATORS: dict[type[Evaluator], Callable[[JavaObject], Evaluator]] = {
    InfoGainAttributeEval: _info_gain,
    GainRatioAttributeEval: lambda java: GainRatioAttributeEval(not java.flag("m_missing_merge")),
    SymmetricalUncertAttributeEval: lambda java: SymmetricalUncertAttributeEval(
        not java.flag("m_missing_merge")
    ),
    CorrelationAttributeEval: lambda java: CorrelationAttributeEval(java.flag("m_detailedOutput")),
    ReliefFAttributeEval: _relief,
    CfsSubsetEval: _cfs,
}
_SEARCHES: dict[type[Search], Callable[[JavaObject], Search]] = {
    Ranker: _ranker,
    BestFirst: _best_first,
    GreedyStepwise: _greedy_stepwise,
}


def _read(java: JavaObject, readers: dict[type[Part], Callable[[JavaObject], Part]]) -> Part:
    for kind, read in readers.items():
        if kind.weka_class == java.java_class:
            return read(java)
    raise Refusal(f"its attribute selection uses {java.java_class!r}, which is not implemented")


def evaluator_and_search(evaluator: JavaObject, search: JavaObject) -> tuple[Evaluator, Search]:
    return _read(evaluator, _EVALUATORS), _read(search, _SEARCHES)


def _filter(java: JavaObject, reading: Reading) -> AttributeSelection:
    parts = evaluator_and_search(java.child("m_ASEvaluator"), java.child("m_ASSearch"))
    return AttributeSelection(*parts)


def _selected(java: JavaObject, header: Header, reading: Reading) -> Take:
    kept = java.ints("m_SelectedAttributes").tolist()
    reading.spend(len(kept))
    if kept[-1:] != [header.target] or len(set(kept)) < len(kept):
        raise ValueError("a selection does not keep the class last and each other column once")
    return taking(kept, header)


READERS = [FilterReader("supervised.attribute.AttributeSelection", _filter, _selected)]
