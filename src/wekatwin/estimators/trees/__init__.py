"""The estimators of `learners.trees`."""

import wekatwin

__getattr__ = wekatwin.__getattr__  # pickles of 0.2 look for REPTree and its neighbours here
