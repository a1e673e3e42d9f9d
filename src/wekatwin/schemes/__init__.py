"""Anything that has a WEKA command line: its options, and how the line is read and printed."""
