"""The learners of WEKA's package `lazy`."""
