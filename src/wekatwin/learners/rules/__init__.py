"""The learners of WEKA's package `rules`."""
