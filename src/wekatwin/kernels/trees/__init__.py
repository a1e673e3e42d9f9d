"""A fitted tree, which all tree learners share, and the growing of REPTree."""
