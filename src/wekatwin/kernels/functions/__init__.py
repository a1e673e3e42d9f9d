"""The loops of SMO, the neural network and the two regressions.

Every sum keeps WEKA's order. Speed comes from working on many sums side by side: on all rows in
`products`, and on all units of a layer in `network`, with the vectors of `lanes`. `smo` is Platt's
search, and `gram` gives it the kernel's values, as WEKA's `cache` would. `likelihood` is what
Logistic minimises, with the help of `descent`, and `normal_equations` serves LinearRegression.
"""
