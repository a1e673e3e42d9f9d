"""NaiveBayes."""
