"""BestFirst: climb from subset to subset, and go back to the next best when there is no gain."""

from bisect import bisect_left, insort
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from wekatwin.data.examples import Examples, Header
from wekatwin.data.sampling.java_text import aligned
from wekatwin.filters.selection.base import Evaluator, Found, Search, listed_start
from wekatwin.filters.selection.cfs_subset_eval import CfsSubsetEval
from wekatwin.release import Release
from wekatwin.schemes.options import Spelling, Tag, Whole, option

Subset = tuple[int, ...]
DIRECTIONS = ("backward", "forward", "bi-directional")
#: By so much a further column must raise the merit.
_LEAST_GAIN = 1e-5


class _Unprinted(Whole):
    """An option that WEKA reads, and leaves out of its own lines."""

    def words(self, value: Any, spelling: Spelling) -> list[str]:
        return [] if spelling.style == "full" else super().words(value, spelling)


class _Tally:
    """WEKA's count of subsets evaluated, which skips those in a cache that it empties at times."""

    def __init__(self, start: Subset, count: int, room: int) -> None:
        self.count, self._room = count, room
        self._cached, self._n_stored = {start}, 0

    def add(self, subset: Subset) -> None:
        if subset in self._cached:
            return
        if self._n_stored > self._room:
            self._cached, self._n_stored = set(), 0
        self._cached.add(subset)
        self._n_stored += 1
        self.count += 1


@dataclass(frozen=True)
class BestFirst(Search):
    weka_class = "weka.attributeSelection.BestFirst"

    direction: str = option(Tag("-D", "forward", names=DIRECTIONS))
    #: It stops after so many rounds without a gain, and keeps so many subsets to go back to.
    patience: int = option(Whole("-N", 5, low=1, examples=(1, 8)))
    cache_size: int = option(_Unprinted("-S", 1, low=0, shown=None, examples=(0, 3)))

    def start_text(self, header: Header) -> str | None:
        if self.start or self.direction != "backward":
            return super().start_text(header)
        others = [position for position in range(header.width) if position != header.target]
        return listed_start([*others, 0], header)  # WEKA's list has one place too many

    def run(self, evaluator: Evaluator, data: Examples, release: Release) -> Found:
        assert isinstance(evaluator, CfsSubsetEval)
        header, subsets = data.header, evaluator.subsets(data)
        best, best_size = tuple(self.start_columns(header)), len(self.start_positions(header))
        if self.direction == "backward" and not self.start:
            best, best_size = tuple(range(len(data.columns))), len(data.columns)
        best_merit, _ = subsets.around(best)
        start = self.start_text(header)
        tally = _Tally(best, int(start is not None), self.cache_size * header.width)
        queue, n_stale = [(best_merit, best)], 0
        while queue and n_stale < self.patience:
            _, subset = queue.pop(0)
            merits = subsets.around(subset)[1].tolist()
            n_stale += 1
            for column, neighbour in self._neighbours(subset, len(merits)):
                merit = merits[column]
                tally.add(neighbour)
                insort(queue, (merit, neighbour), key=lambda entry: -entry[0])
                del queue[self.patience :]
                if len(neighbour) > len(subset):
                    wins = merit - best_merit > _LEAST_GAIN
                else:
                    wins = merit > best_merit or (
                        merit == best_merit and len(neighbour) < best_size
                    )
                if wins:
                    best, best_merit, best_size, n_stale = neighbour, merit, len(neighbour), 0
        text = (
            f"\tBest first.\n\tStart set: {'no attributes' if start is None else start}\n"
            f"\tSearch direction: {self.direction}\n"
            f"\tStale search after {self.patience} node expansions\n"
            f"\tTotal number of subsets evaluated: {tally.count}\n"
            f"\tMerit of best subset found: {aligned(best_merit, 8, 3, release)}\n"
        )
        columns = evaluator.completed(best, subsets)
        return Found(columns, None, len(columns), text)

    def _neighbours(self, subset: Subset, n_columns: int) -> Iterator[tuple[int, Subset]]:
        """Yield each column that may be added or removed, with the subset that then results."""
        if self.direction != "backward":
            for column in sorted(set(range(n_columns)) - set(subset)):
                place = bisect_left(subset, column)
                yield column, (*subset[:place], column, *subset[place:])
        if self.direction != "forward":
            for place, column in enumerate(subset):
                yield column, subset[:place] + subset[place + 1 :]
