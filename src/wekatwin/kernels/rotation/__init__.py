"""Rotation Forest: each group's sample, its eigenpairs, and the components."""
