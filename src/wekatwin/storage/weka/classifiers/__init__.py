"""The readers of WEKA's classifiers. Every module here is found, and its `READERS` are used.

`zero_r` is the shortest example. A reader may raise any of `archive.DAMAGE`.
"""
