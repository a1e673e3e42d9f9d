"""WEKA's own model files, read without Java into our Learners and Models.

`stream` parses the bytes into inert objects, `classifiers` converts those, and `read` is the way
in.
"""
