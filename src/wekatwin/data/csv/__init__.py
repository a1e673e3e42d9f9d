"""CSV files.

`read` has `fields` cut the text up, `header` judge the first row and `columns` type the rest.
`cells` says what a cell can look like, for reading and for `write`.
"""
