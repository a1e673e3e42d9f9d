"""Answer pickled requests from standard input until the parent closes it or dies."""

import os
import pickle
import queue
import threading
from collections.abc import Callable
from typing import Any, BinaryIO

from . import GREETING, Refusal


def _claim_pipes() -> tuple[BinaryIO, BinaryIO]:
    """Move the pipes to private descriptors, out of reach of whatever WEKA reads or prints."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return requests, replies


def _listen(requests: BinaryIO, inbox: queue.SimpleQueue[Any]) -> None:
    # However the parent ends, its end of the pipe closes. JPype releases the GIL during a Java
    # call, so this thread notices even while WEKA is in a loop that never returns.
    try:
        while True:
            inbox.put(pickle.load(requests))
    finally:
        os._exit(0)


def _serve(inbox: queue.SimpleQueue[Any], replies: BinaryIO) -> None:
    import jpype

    from . import evaluation, filters, jvm, models, schemes, tables

    actions: dict[str, Callable[..., object]] = {
        "start": jvm.start,
        "read": tables.read,
        "spell_out": schemes.spell_out,
        "evaluate": evaluation.evaluate,
        "filter": filters.run,
        "traits": models.traits,
        "train": models.train,
        "predict": models.predict,
        "classify": models.classify,
        "after_predicting": models.after_predicting,
        "text": models.text,
        "examine": models.examine,
    }
    while True:
        action, arguments = inbox.get()
        try:
            reply = "done", actions[action](**arguments)
        except Refusal as refusal:
            reply = refusal.kind, str(refusal)
        except jpype.JException as error:
            reply = jvm.severity(error), jvm.explain(error)
        pickle.dump(reply, replies, pickle.HIGHEST_PROTOCOL)
        replies.flush()


def main() -> None:
    requests, replies = _claim_pipes()
    replies.write(GREETING)
    inbox: queue.SimpleQueue[Any] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(requests, inbox), daemon=True).start()
    with replies:
        _serve(inbox, replies)


if __name__ == "__main__":
    main()
