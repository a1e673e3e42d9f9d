"""CSV files.

`read` has `fields` cut the text up and `cells` say what each field looks like. That is the parsing.
A CSV file declares nothing, so the rest is judgement: `header` judges the first row, `rules` what
each column holds, and `rows` whether a row is a title, a total or a note.
"""
