"""The filters that change the training rows, and let later rows pass."""
