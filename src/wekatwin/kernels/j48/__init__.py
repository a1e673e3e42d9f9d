"""J48: growing and pruning."""
