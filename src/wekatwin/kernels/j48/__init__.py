"""J48. There are two ways to grow a tree, which give the same tree, and two to prune it.

    mutable_tree  the tree in the making, and the rows at each node; all the others work on it
    split         the score that a column offers a node, and which offer wins
    grow          the general way: sorts each node's rows as WEKA does, and asks `split`
    counts        the quick way, for complete rows of whole weight. It has two files to itself:
      index         prepares the columns, as counts by value (levels) or as sorted lists
      scan          makes a node's offers from those
    prune         collapses and prunes the tree, and turns it into a `trees.tree.Tree`
    hold_out      reduced-error pruning (-R), of a tree that is grown the general way
    labels        the class that a finished tree names, which need not be its most probable one

Growing and pruning are separate kernels, so that two processes can compile them at once.
Throughout, `table` holds x·ln x for whole numbers. Allocating slows a function's every call, so
an outer loop makes room, and an inner helper (`_grow_on`, `_prune_on`) works until that runs out.
"""
