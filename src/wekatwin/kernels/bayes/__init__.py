"""NaiveBayes, and the normal distribution that it needs."""
