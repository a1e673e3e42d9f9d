"""Decision trees other than J48, and the record that all trees share.

tree           a fitted tree of any learner, and prediction from it
importance     what each column's splits achieve in it
entropy        how a nominal class scores a split
squared_error  how a numeric class does
criterion      picks one of those two by the type of the class, as a kernel is compiled
branching      what the growers share: working space, tests, and sending rows down
counted        a quicker way to score, for a forest's nodes that have nothing missing
row_hash       a quicker way to seed a forest's trees
reptree, random_tree, stump    the growers
"""
