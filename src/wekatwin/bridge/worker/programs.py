"""Run the `main` of any of WEKA's classes, on the parent's standard streams."""

import re
from collections.abc import Callable
from contextlib import suppress

import jpype

from . import Refusal, channel, guard, names
from .jvm import Java, callers, is_modern, java

#: The methods that catch a program's exception and print it, such as runClassifier.
_ENTRY = re.compile(r"main|run([A-Z]\w*)?")
#: What those methods also print on standard error, when all is well.
_NO_FAILURE = re.compile(r"Experiment:|Initializing\.|Iterating\.|Postprocessing\.")


def named(command: str) -> str:
    """Return the full name of the class that `command` starts with."""
    name = command.split()[0].removeprefix(".")
    found = [each for each in names.candidates(name) if _has_main(each)]
    # A data generator is called BayesNet too.
    found = [each for each in found if names.is_a(each, names.CLASSIFIER)] or found
    if not found and names.candidates(name):
        raise Refusal("scheme", f"{name} has no main method, so it cannot be run on its own")
    return names.only(name, found) or names.refuse(name, "class", _has_main)


def _has_main(name: str) -> bool:
    with suppress(java("java.lang.NoSuchMethodException"), java("java.lang.LinkageError")):
        return bool(names.loaded(name).getMethod("main", java("java.lang.String")[:]))
    return False


def run(name: str, options: list[str]) -> None:
    """Refuse as "failed" if the program does. WEKA's say so on standard error, and end with 0."""
    guard.check_program(name, options)
    if is_modern() and names.is_a(name, names.CLASSIFIER):
        options = _without_i(options)
    complaint = _Complaint()
    system, channels = java("java.lang.System"), java("java.nio.channels.Channels")
    stdin, stdout, stderr = system.in_, system.out, system.err
    system.setIn(channels.newInputStream(_channel("Readable", read=_read)))
    system.setOut(_print_stream(lambda data: channel.send("stdout", data)))
    system.setErr(_print_stream(complaint.pass_on))
    try:
        java(name).main(java("java.lang.String")[:](options))
    finally:
        system.setIn(stdin)
        system.setOut(stdout)
        system.setErr(stderr)
    if complaint.text and "Help requested" not in complaint.text:
        raise Refusal("failed", _cause(complaint.text, options))


def _cause(complaint: str, options: list[str]) -> str:
    cause = complaint.splitlines()[0].removeprefix("Weka exception: ").strip()
    if cause in " ".join(options).split():  # of an unknown class, WEKA gives only the name
        cause = f"Can't find class called: {cause}"
    flags_in_usage = re.findall(r"^-[\w-]+", complaint, re.MULTILINE)
    return names.with_guess(cause, flags_in_usage)


def _without_i(options: list[str]) -> list[str]:
    """3.6 needed -i for the table of classes. Later releases always print it, and refuse -i."""
    end = options.index("--") if "--" in options else len(options)
    return [word for place, word in enumerate(options) if word != "-i" or place > end]


class _Complaint:
    """What a program's entry point itself writes on standard error."""

    def __init__(self) -> None:
        self._parts: list[bytes] = []

    @property
    def text(self) -> str:
        return b"".join(self._parts).decode(errors="replace").strip()

    def pass_on(self, data: bytes) -> None:
        channel.send("stderr", data)
        methods = [method for _, method in callers()]
        is_entry = "main" in methods and _ENTRY.fullmatch(methods[0])
        if is_entry and not _NO_FAILURE.match(data.decode(errors="replace")):
            self._parts.append(data)


def _print_stream(take: Callable[[bytes], None]) -> Java:
    def write(buffer: Java) -> int:
        data = jpype.JByte[buffer.remaining()]
        buffer.get(data)
        take(bytes(data))
        return len(data)

    stream = java("java.nio.channels.Channels").newOutputStream(_channel("Writable", write=write))
    return java("java.io.PrintStream")(stream, True)


def _read(buffer: Java) -> int:
    channel.send("stdin", int(buffer.remaining()))
    data = channel.receive()[1]["data"]
    buffer.put(data)
    return len(data) or -1


def _channel(kind: str, **method: Callable[[Java], int]) -> Java:
    methods = {"isOpen": lambda: True, "close": lambda: None, **method}
    interface = java(f"java.nio.channels.{kind}ByteChannel")
    return jpype.JObject(jpype.JProxy(interface, dict=methods), interface)
