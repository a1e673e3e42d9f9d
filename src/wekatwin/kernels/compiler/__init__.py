"""What runs Numba: the decorators, the cache, and every use of its private parts."""
