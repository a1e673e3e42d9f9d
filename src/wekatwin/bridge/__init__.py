"""Real WEKA, in a worker process."""
