"""The objects of python-weka-wrapper3, which live in a JVM that the user has started.

Importing the wrapper configures logging, so only a wrapper that the user has imported is used.
"""

import sys
from importlib import import_module
from typing import Any

from wekatwin.data.plain import as_plain, from_plain
from wekatwin.data.schema import Rows, Schema
from wekatwin.errors import DataError, WekaUnavailableError


def is_instances(thing: object) -> bool:
    return isinstance(thing, getattr(sys.modules.get("weka.core.dataset"), "Instances", ()))


def is_classifier(thing: object) -> bool:
    return isinstance(thing, getattr(sys.modules.get("weka.classifiers"), "Classifier", ()))


def running_version() -> str:
    """The release of WEKA in the user's JVM."""
    return str(import_module("weka.core.version").weka_version())


def from_instances(instances: Any) -> tuple[Rows, Schema, str]:
    if not is_instances(instances):
        kind = type(instances).__name__
        raise DataError(f"expected python-weka-wrapper3's Instances, not a {kind}")
    from wekatwin.bridge.worker.tables import to_arrays

    return from_plain(to_arrays(instances.jobject))


def to_instances(rows: Rows, schema: Schema, relation: str) -> Any:
    if not getattr(sys.modules.get("weka.core.jvm"), "started", None):
        raise WekaUnavailableError(
            "Instances live in python-weka-wrapper3's JVM. Start it first, with "
            "`import weka.core.jvm as jvm; jvm.start()`."
        )
    from wekatwin.bridge.worker.tables import from_arrays

    held = from_arrays(**as_plain(rows, schema, relation))
    return import_module("weka.core.dataset").Instances(held)
