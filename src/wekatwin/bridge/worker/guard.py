"""Keep WEKA from loading Java objects from a file, since Java runs whatever such a file chooses.

WEKA has many options that do so, and a package may add more. So Java itself reports each stream of
objects, and only those that WEKA wrote a moment ago may be read.
"""

import os
from pathlib import Path

from . import Refusal, channel
from .jvm import callers, java

#: It makes WEKA's deep copies, in memory.
_COPIER = "weka.core.SerializedObject"
_installed = False


def install() -> None:
    """Guard this JVM for the rest of its life."""
    global _installed
    filters = java("java.io.ObjectInputFilter$Config")
    if hasattr(filters, "setSerialFilterFactory"):  # from Java 17 on; it asks once for a stream
        filters.setSerialFilterFactory(lambda _, requested: _if_copying(requested))
    else:  # it asks for every object
        undecided = java("java.io.ObjectInputFilter$Status").UNDECIDED
        filters.setSerialFilter(lambda _: _if_copying(undecided))
    _installed = True


def _if_copying(consent: object) -> object:
    """Return `consent`, or end the process: WEKA would catch an exception, and carry on."""
    classes = [name for name, _ in callers()]
    if _COPIER not in classes:
        reader = next((name for name in classes if "SerializationHelper" not in name), "WEKA")
        channel.send("untrusted", reader.rpartition(".")[2])
        os._exit(0)
    return consent


def check_program(name: str, options: list[str]) -> None:
    """Refuse the routes to WEKA's own reader of objects in XML, which Java does not report."""
    if not _installed:
        return
    if ".xml." in name:
        raise Refusal("untrusted", name)
    if path := _value_of("-xml", options):  # a file of options, which replace the others
        options = [*map(str, java("weka.core.xml.XMLOptions")(path).toArray())]
    if (path := _value_of("-l", options)) and Path(path).exists():
        raise Refusal("untrusted", f"-l {path}")


def _value_of(flag: str, options: list[str]) -> str | None:
    return options[options.index(flag) + 1] if flag in options[:-1] else None
