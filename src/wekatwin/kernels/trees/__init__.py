"""`tree` is a fitted tree of any learner, and predicts from it. `reptree` grows a REPTree."""
