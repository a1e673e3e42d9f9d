"""The process that holds the JVM.

It imports nothing from the rest of wekatwin, so that WEKA stays an independent witness: names are
expanded, labels corrupted and folds drawn by WEKA's own code. Requests and replies hold only
built-in types and NumPy arrays.
"""

#: The line after which the worker's standard output carries nothing but replies.
GREETING = b"wekatwin worker\n"


class Refusal(Exception):
    """A request that cannot be met. Its kind, such as "scheme", chooses the parent's error."""

    def __init__(self, kind: str, message: str) -> None:
        super().__init__(message)
        self.kind = kind
