"""IBk: a vote among the nearest training rows, on columns scaled to their ranges.

Ties in distance make extra neighbours, and rounding makes ties, so each distance is summed in
column order. There are two ways to search, which give the same bits:

    scan      the general way: measures every row, and skips the zeros of a mostly empty column
    screened  the quick way for Euclidean distances on full tables: measures only the rows that
    screen    its rough distances leave in doubt
    ranges    how a value is scaled, and how a test row widens a range
    heap      picks the nearest rows
    vote      turns them into a prediction
    ibk       chooses the way, and calls it in slices
"""
