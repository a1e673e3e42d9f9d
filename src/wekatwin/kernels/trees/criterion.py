"""What a grower asks about the class, of either kind.

Each function takes the classes `y` first. For codes it is `entropy`'s, and for floats
`squared_error`'s. The choice is made as a kernel is compiled, so only one kind is compiled.

A *tally* is some rows added up. A *summary* describes a node: the weight of each class, or for a
numeric class the weight, the mean and the squared error. A *table* has one for each branch.
"""

from wekatwin.kernels.compiler.jit import by_class
from wekatwin.kernels.trees import entropy, squared_error

#: (y, row, weight, tally): add a row to a tally.
add = by_class(entropy.add, squared_error.add)
#: (y, rows, weight_of, summary): fill the summary.
summarise = by_class(entropy.summarise, squared_error.summarise)
#: (y, summary): the node's weight.
weight = by_class(entropy.weight, squared_error.weight)
#: (y, rows, weight_of, summary, floor): whether the node has one class, or a variance below
#: `floor`. It completes the summary that the parent has handed down.
is_settled = by_class(entropy.is_settled, squared_error.is_settled)
#: (y, summary, proba): fill in the node's prediction, and return whether it has one.
answer = by_class(entropy.answer, squared_error.answer)
#: (y, tallies, logs): the entropy or squared error that is left after a split.
after_split = by_class(entropy.after_split, squared_error.after_split)
#: (y, values, nominal, rows, work, table, shares, negligible, to_beat): return one column's gain
#: and cut, and fill the branches' summaries and shares. For a numeric column, `rows` are sorted. A
#: column that cannot reach `to_beat` may give -∞ and fill nothing.
offer = by_class(entropy.offer, squared_error.offer)
#: (y, values, sorted known rows, work, tallies with those on the right): fill `work.scores`, and
#: return a limit. The cuts that score no more than that include all the best ones.
shortlist = by_class(entropy.shortlist, squared_error.shortlist)
