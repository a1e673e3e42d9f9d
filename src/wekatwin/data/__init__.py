"""Data sets: their files and frames, and WEKA's ways of sampling them."""
