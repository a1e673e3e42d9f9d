"""What a grower asks about the class, of either kind.

Each function takes the classes `y` first. For codes it is `entropy`'s, and for floats
`squared_error`'s. The choice is made as a kernel is compiled, so only one kind is compiled.

A *tally* is some rows added up. A *summary* describes a node: the weight of each class, or for a
numeric class the weight, the mean and the squared error. A *table* has one for each branch.
"""

from collections.abc import Callable
from typing import Any

from numba import types
from numba.extending import overload

from wekatwin.kernels.compiler.linking import PIPELINE
from wekatwin.kernels.trees import entropy, squared_error

_AS_A_HELPER: Any = {"_nrt": False, "error_model": "numpy", "pipeline_class": PIPELINE}


def _by_class(for_codes: Any, for_floats: Any) -> Callable[..., Any]:
    def chosen(y: Any, *others: Any) -> Any:
        return (for_floats if y.dtype.kind == "f" else for_codes)(y, *others)

    @overload(chosen, strict=False, jit_options=_AS_A_HELPER)
    def _(y: Any, *others: Any) -> Any:
        return (for_floats if isinstance(y.dtype, types.Float) else for_codes).py_func

    return chosen


#: (y, row, weight, tally): add a row to a tally.
add = _by_class(entropy.add, squared_error.add)
#: (y, rows, weight_of, summary): fill the summary.
summarise = _by_class(entropy.summarise, squared_error.summarise)
#: (y, summary): the node's weight.
weight = _by_class(entropy.weight, squared_error.weight)
#: (y, rows, weight_of, summary, floor): whether the node has one class, or a variance below
#: `floor`. It completes the summary that the parent has handed down.
is_settled = _by_class(entropy.is_settled, squared_error.is_settled)
#: (y, summary, proba): fill in the node's prediction, and return whether it has one.
answer = _by_class(entropy.answer, squared_error.answer)
#: (y, tallies, logs): the entropy or squared error that is left after a split.
after_split = _by_class(entropy.after_split, squared_error.after_split)
#: (y, values, nominal, rows, work, table, shares, negligible, to_beat): return one column's gain
#: and cut, and fill the branches' summaries and shares. For a numeric column, `rows` are sorted. A
#: column that cannot reach `to_beat` may give -∞ and fill nothing.
offer = _by_class(entropy.offer, squared_error.offer)
#: (y, values, sorted known rows, work, tallies with those on the right): fill `work.scores`, and
#: return a limit. The cuts that score no more than that include all the best ones.
shortlist = _by_class(entropy.shortlist, squared_error.shortlist)
