"""Answer pickled requests from standard input until the parent closes it or dies."""

from . import channel

if __name__ == "__main__":
    channel.connect()  # first, since an import may print

    from .actions import answer

    while True:
        channel.send(*answer(*channel.receive()))
