"""Decision trees. Each grows in its own way, and all share one kind of model."""
