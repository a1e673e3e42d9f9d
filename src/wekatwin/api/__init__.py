"""`cross_validate` and `compare`: what users pass, turned into jobs for the engines."""
