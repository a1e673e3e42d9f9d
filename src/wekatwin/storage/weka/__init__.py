"""WEKA's own model files, read without Java into our Learners and Models.

`stream` parses the bytes into inert objects, and `read` is the way in. Each other module converts
one family of classifiers. A converter may raise any of `archive.DAMAGE`.
"""
