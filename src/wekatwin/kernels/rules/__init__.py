"""The rule learners.

conditions          what a rule is made of, which rows it covers, and prediction from a list
buckets             OneR: how one column parts the rows
ripper              JRip: deal the rows, and grow and prune one rule
description_length  JRip: what a list of rules costs, in bits
partial_tree        PART: one rule, from as much of a J48 tree as it takes

JRip and PART loop over their rules in Python, so that Ctrl-C stops them within one rule.
"""
