"""WEKA's own model files, read without Java into our Learners and Models.

`stream` parses the bytes into inert objects, `options` says where those keep their options,
`classifiers` and `filters` convert what they have learnt, and `read` is the way in.
"""
