"""A command line as text, and as a list of words."""


def in_quotes(words: list[str]) -> str:
    """Make one word of a command line, as WEKA's `Utils.joinOptions` does."""
    return '"' + " ".join(words).replace("\\", "\\\\").replace('"', '\\"') + '"'
