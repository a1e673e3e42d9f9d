"""Why a file that may well be whole cannot be opened."""


class Refusal(Exception):
    """A limit that the file passes, or a part that we lack. `read` adds the file's name."""
