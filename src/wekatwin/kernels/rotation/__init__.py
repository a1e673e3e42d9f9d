"""Rotation Forest. `group_sample` gives each group's correlation matrix, `eigen` its eigenpairs as
in WEKA 3.6, and `components` keeps some of those and rotates the rows."""
