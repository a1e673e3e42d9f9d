"""An evaluation in the words and layout of WEKA 3.9."""
