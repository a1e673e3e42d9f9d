"""Shorten the wait for the compiler. Only the commands do this; the library starts no process.

rehearsals  small runs which, between them, call every kernel
crew        child processes that make those runs, and so fill the cache
ahead       sets a crew to work when a command first compiles, and shows the progress
everything  `doctor --compile`
"""
