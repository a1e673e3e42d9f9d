"""What WEKA can be asked to do."""

from collections.abc import Callable
from typing import Any

import jpype

from . import Refusal, evaluation, filters, guard, jvm, models, programs, schemes, tables


def _start(guarded: bool, **settings: Any) -> dict[str, object]:
    about = jvm.start(**settings)
    if guarded:
        guard.install()
    return about


_ACTIONS: dict[str, Callable[..., object]] = {
    "start": _start,
    "read": tables.read,
    "spell_out": schemes.spell_out,
    "evaluate": evaluation.evaluate,
    "filter": filters.run,
    "program_named": programs.named,
    "run_program": programs.run,
    "traits": models.traits,
    "train": models.train,
    "predict": models.predict,
    "predict_in_sequence": models.predict_in_sequence,
    "after_predicting": models.after_predicting,
    "text": models.text,
    "examine": models.examine,
}


def answer(action: str, arguments: dict[str, Any]) -> tuple[str, Any]:
    """Return "done" and the answer, or the kind of failure and its message."""
    try:
        if action != "start" and not jvm.is_modern():
            jvm.java("weka.core.Utils").SMALL = 1e-6  # 3.6's M5P lowers it, for all classifiers
        return "done", _ACTIONS[action](**arguments)
    except Refusal as refusal:
        return refusal.kind, str(refusal)
    except jpype.JException as error:
        return jvm.severity(error), jvm.explain(error)
