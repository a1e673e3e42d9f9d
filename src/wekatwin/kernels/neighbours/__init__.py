"""IBk. `screen` shortlists rows, `ibk` measures them and votes, and `heap` picks the nearest."""
