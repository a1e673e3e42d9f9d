"""Real WEKA as an Engine."""

import contextlib
import logging
import os
import re
import sys
import threading
from collections.abc import Sequence
from functools import cache
from numbers import Real
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np

from wekatwin.arrays import Floats
from wekatwin.bridge import jars as jar_search
from wekatwin.bridge.artifacts import PACKAGES
from wekatwin.bridge.jars import Jar
from wekatwin.bridge.java import Java, javas_to_try, no_java
from wekatwin.bridge.noise import noise_request
from wekatwin.bridge.process import Worker, WorkerDied
from wekatwin.bridge.tables import as_arrays, from_arrays
from wekatwin.data.dataset import Dataset, is_its_file
from wekatwin.data.examples import Examples
from wekatwin.errors import DataError, ModelFileError, SchemeError, WekaError, WekaUnavailableError
from wekatwin.evaluation.engine import Job
from wekatwin.evaluation.noise import not_wekas
from wekatwin.evaluation.result import FoldRun, Result, Seen, only_tested
from wekatwin.files import PathLike, Paths, cache_folder
from wekatwin.learners.model import Trace
from wekatwin.release import Release
from wekatwin.schemes.pasted import separator_hint

_START_SECONDS = 120
#: What `About.fdlibm_log` means to a user.
FDLIBM_LOG = (
    "This Java takes logarithms as fdlibm does (usual on Arm, or with -XX:-UseLibmIntrinsic), so "
    "its WEKA can grow other trees than WEKA on x86-64, which is the one that wekatwin matches."
)


class About(NamedTuple):
    """What a worker really runs."""

    weka_version: str
    java_version: str
    java_vendor: str
    #: The class that solves eigenproblems; None in 3.6, which has a solver of its own.
    lapack: str | None
    #: Whether Math.log is fdlibm's, whose last bit can decide a tie between two splits.
    fdlibm_log: bool
    java_home: Path
    #: The class path, in order.
    jars: tuple[Path, ...]
    #: The one among them that holds WEKA, and the one that holds RotationForest, if any does.
    weka_jar: Path
    forest_jar: Path | None


class Traits(NamedTuple):
    """What WEKA says of an untrained classifier."""

    #: With full class names.
    command: str
    #: Whether it takes a nominal class, and a numeric one.
    classifies: bool
    regresses: bool
    takes_seed: bool
    takes_weights: bool


class UnsuitedDataError(WekaError, DataError):
    """The classifier or filter cannot take such data. scikit-learn expects a ValueError."""


class _Unreadable(WekaError):
    """WEKA's ARFF reader refused a file."""


class _Closed(WekaError):
    """The worker does not have that model open."""


#: By the status of the worker's reply.
_ERRORS = {
    "unreadable": _Unreadable,
    "unsuited": UnsuitedDataError,
    "model": ModelFileError,
    "closed": _Closed,
}


class WekaEngine:
    """One release of real WEKA, in a process that starts on first use and again after any mishap.

    Threads may share an engine; their requests take turns.

    Parameters
    ----------
    release : Release
    jars : paths
        The user's own weka.jar, rotationForest.jar or other packages, besides WEKATWIN_JARS.
        A weka.jar of 3.8 or 3.9 replaces `release` with its own.
    timeout : float, optional
        Seconds after which one request is given up and the process killed.
    guarded : bool
        Refuse whatever makes Java load objects from a file. For a user who did not ask for WEKA.
    java_flags : sequence of str
        Such as "-Xmx8g".
    """

    def __init__(
        self,
        release: Release,
        *,
        jars: Paths = (),
        timeout: float | None = None,
        guarded: bool = False,
        java_flags: Sequence[str] = (),
    ) -> None:
        if timeout is not None and not (isinstance(timeout, Real) and timeout > 0):
            raise DataError(f"timeout must be a number of seconds above 0, not {timeout!r}.")
        self._named = jar_search.named_jars(jars)
        paths = [jar.path for jar in self._named]
        self.release = jar_search.release_to_run(release, paths) or release
        self.timeout, self._guarded, self._java_flags = timeout, guarded, tuple(java_flags)
        self._lock = threading.RLock()
        self._worker: Worker | None = None
        self._about: About
        self._class_path: tuple[Jar, ...] = ()
        self._traits: dict[str, Traits] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Stop the process, even in the middle of another thread's request."""
        if self._worker:
            self._worker.stop()

    def require(self, command: str = "") -> None:
        """Start a WEKA that can run `command`, or raise WekaUnavailableError.

        The error is a RotationForestUnavailableError if nothing else is missing.
        """
        with self._lock:
            if not (self._worker and self._worker.alive):
                self._start()
            if missing := jar_search.missing_packages(command, self._class_path):
                for part in missing:
                    jar_search.obtain(part, self.release)
                self._start()  # WEKA cannot copy a class that joined the class path late

    def about(self) -> About:
        """The versions and jars in use. A package's jar may join later, on `require`."""
        with self._lock:
            self.require()
            return self._about

    def read(self, path: PathLike, encoding: str = "utf-8") -> Seen:
        """What WEKA's own reader finds in an ARFF file. The last column is taken for the class."""
        file = {"path": str(Path(path).resolve()), "encoding": encoding}
        return Seen.of(from_arrays(self._ask("read", file, f"read {path}")))

    def spell_out(self, command: str, reseed: bool = False) -> str:
        """`command` as WEKA's GUI would copy it: full class names, and every default.

        With `reseed`, a classifier that has a seed gets a distant one.
        """
        return self._ask("spell_out", {"command": command, "reseed": reseed}, f"take {command!r}")

    def run(self, job: Job) -> Result:
        """Evaluate in WEKA, which corrupts and divides the data itself."""
        command = job.scheme if isinstance(job.scheme, str) else job.scheme.to_weka(self.release)
        request = vars(job.plan) | {"noise": noise_request(job)}
        request |= {"command": command, "target": int(job.data.schema.class_position)}
        request |= {"trace": job.trace, "members": job.members, "file": None, "arrays": None}
        request["test_arrays"] = None if job.test is None else as_arrays(job.test)
        task, source, answer = f"run {command!r} on {job.data.name}", job.data.source, None
        if source and is_its_file(job.data):
            file = {"path": str(source.path.resolve()), "encoding": source.encoding}
            try:
                answer = self._ask("evaluate", request | {"file": file}, task)
            except _Unreadable:
                _note_refusal(source.path)
        if answer is None:
            answer = self._ask("evaluate", request | {"arrays": as_arrays(job.data)}, task)
        answer["seen"] = answer["seen"] and Seen.of(from_arrays(answer["seen"]))
        runs = (FoldRun(*run) for run in answer["runs"])
        answer["runs"] = tuple(run._replace(model=_trace(*run.model)) for run in runs)
        if not job.plan.noise.is_wekas:
            answer["note"] = not_wekas(job.plan.noise.name)
        return only_tested(Result(engine="weka", weka_version=self._about.weka_version, **answer))

    def traits(self, command: str) -> Traits:
        if command not in self._traits:
            answer = self._ask("traits", {"command": command}, f"take {command!r}")
            self._traits[command] = Traits(**answer)
        return self._traits[command]

    def train(self, command: str, seed: int | None, data: Dataset) -> bytes:
        """Return the trained classifier, as the bytes of WEKA's model file."""
        request = {"command": command, "seed": seed, "table": as_arrays(data)}
        return self._ask("train", request, f"train {command!r}")

    def ask_model(
        self, action: str, command: str, saved: bytes, data: Dataset | None, **others: Any
    ) -> Any:
        """Call the function `action` of `worker.models` on a model that `command` trained."""
        rows = {} if data is None else {"table": as_arrays(data)}
        task = f"use the model of {command!r}"
        return self._ask(action, {"saved": saved, **rows, **others}, task, command)

    def predict(
        self, command: str, key: str, saved: memoryview, data: Examples, method: str
    ) -> Floats:
        """Call `method` on each row. The worker keeps the model open, under `key`."""
        task, request = f"use the model of {command!r}", {"key": key, "method": method}
        has_contents = any(each.kind in ("string", "relational") for each in data.header.predictors)
        values = np.insert(data.columns.T, data.header.target, np.nan, axis=1)
        rows = {"values": values, "weights": data.weights, "sparse": data.sparse}

        def whole_table() -> dict[str, Any]:
            return as_arrays(data.unlabelled().to_dataset())

        table = whole_table() if has_contents else rows
        try:
            return self._ask("predict", request | {"saved": None, "table": table}, task, command)
        except _Closed:
            whole = {"saved": bytes(saved), "table": whole_table()}
            return self._ask("predict", request | whole, task, command)

    def examine(self, saved: bytes, data: Dataset | None, name: str) -> tuple[str, Dataset, bytes]:
        """Open a model file in Java. Return its command line, its header, and both as bytes."""
        self.require(" ".join(name for name in PACKAGES if f".{name}".encode() in saved))
        table = None if data is None else as_arrays(data)
        answer = self._ask("examine", {"saved": saved, "table": table}, f"open {name}")
        return answer["command"], from_arrays(answer["table"]), answer["saved"]

    def filter(self, command: str, batches: list[Dataset]) -> list[dict[str, Any]]:
        """Fit a filter to the first batch, and return each filtered. A lost class is at -1."""
        request = {"command": command, "batches": [*map(as_arrays, batches)]}
        return self._ask("filter", request, f"run {command!r} on {batches[0].name}")

    def program_named(self, command: str) -> str:
        """The full name of the class, with a `main`, that `command` starts with."""
        return self._ask("program_named", {"command": command}, f"take {command!r}")

    def run_program(self, name: str, options: list[str]) -> None:
        """Do what `java NAME OPTIONS` does, on our standard streams, or raise WekaError."""
        request = {"name": name, "options": options}
        self._ask("run_program", request, f"run {name}", " ".join([name, *options]))

    def _ask(self, action: str, arguments: dict[str, Any], task: str, command: str = "") -> Any:
        """`task` is for messages. `command` is the line at work, if `arguments` do not hold it."""
        command = arguments.get("command", command)
        may_name_files = "command" in arguments or "options" in arguments
        with self._lock:
            if may_name_files and self._worker and self._worker.folder != Path.cwd():
                self.close()  # Java cannot change its working folder
            self.require(command)
            status, answer = self._exchange(action, arguments, task)
            while status == "stdin":  # a program asks for at most so many bytes
                stream: Any = sys.stdin.buffer
                status, answer = self._exchange("stdin", {"data": stream.read1(answer)}, task)
        if status == "done":
            return answer
        if status == "untrusted":
            raise ModelFileError(
                f"{answer} would make real WEKA load Java objects from a file, and Java runs "
                "whatever code such a file chooses. If you trust the file, give --engine weka "
                '(in Python, engine="weka").'
            )
        if status == "scheme":
            raise SchemeError(f"{self._name} refuses {command!r}: {_explained(answer, command)}")
        error = _ERRORS.get(status, WekaError)
        raise error(f"{self._name} could not {task}: {_explained(answer, command)}")

    def _exchange(self, action: str, arguments: dict[str, Any], task: str) -> tuple[str, Any]:
        assert self._worker
        try:
            status, answer = self._worker.ask(action, arguments, self.timeout)
        except TimeoutError:
            raise WekaError(
                f"{self._name} did not {task} within the time limit of {self.timeout:g} s, "
                "and was stopped."
            ) from None
        except WorkerDied as death:
            if action in ("run_program", "stdin") and death.code >= 0:  # it called System.exit
                return "failed" if death.code else "done", f"it ended with exit code {death.code}"
            raise WekaError(f"{self._name} died ({death}) and did not {task}.") from None
        if status in ("fatal", "untrusted"):
            self.close()
        return status, answer

    @property
    def _name(self) -> str:
        return f"WEKA {self._about.weka_version}"

    def _start(self) -> None:
        self.close()
        failures: list[str] = []
        for java in javas_to_try(failures):
            jars = jar_search.class_path(self.release, self._named)
            paths = tuple(jar.path for jar in jars)
            try:
                self._worker, answer = _started_worker(java, paths, self._java_flags, self._guarded)
            except WekaUnavailableError as failure:
                failures.append(str(failure))
                continue
            self._class_path = jars
            weka = next(jar for jar in jars if jar.weka_version)
            self._about = About(
                weka_version=str(weka.weka_version),
                java_home=java.home,
                jars=paths,
                weka_jar=weka.path,
                forest_jar=next((jar.path for jar in jars if jar.has_forest), None),
                **answer,
            )
            return
        raise no_java(failures)


@cache  # so it is said once
def _note_refusal(path: Path) -> None:
    logging.getLogger("wekatwin").info(
        "WEKA's own reader refuses %s, so WEKA gets the values that we read", path
    )


def _explained(refusal: str, command: str) -> str:
    """Add the likely cause, such as an option that is a member's, or a class from a package."""
    hint = ""
    if illegal := re.search(r"Illegal options: (\S+)", refusal):
        hint = separator_hint(command.split(), illegal[1])
    elif "unary class" in refusal:
        hint = "The training rows have only one class."
    elif unknown := re.search(r"(?:class|classifier|filter) called:? \.?([\w.]*\w)", refusal):
        remedy = "name its jar with --weka-jar (in Python, jars=) or WEKATWIN_JARS"
        hint = f"If it comes from a package, {remedy}."
        if package := jar_search.package_with(unknown[1]):
            refusal = refusal[: unknown.end()]  # without the guess
            hint = (
                f"It comes from WEKA's package {package}. Install that with WEKA's package "
                f"manager, which puts it in wekafiles/packages/{package}, and {remedy}."
            )
    if not hint:
        return refusal
    return f"{refusal} {hint}" if refusal.endswith("?") else f"{refusal.rstrip('. ')}. {hint}"


def _started_worker(
    java: Java, jars: tuple[Path, ...], flags: Sequence[str], guarded: bool
) -> tuple[Worker, dict[str, Any]]:
    """A worker whose JVM runs, and what it says of that JVM."""
    home = cache_folder().absolute() / "weka-home"
    with contextlib.suppress(OSError):  # WEKA runs without a home, if the cache is read-only
        home.mkdir(parents=True, exist_ok=True)
    settings = {"java_home": str(java.home), "jars": [*map(str, jars)], "weka_home": str(home)}
    options = {"extra_flags": [*flags], "guarded": guarded}
    worker = Worker()
    try:
        status, answer = worker.ask("start", settings | options, _START_SECONDS)
    except (TimeoutError, WorkerDied) as error:
        status, answer = "unavailable", str(error) or f"no answer in {_START_SECONDS} s"
    if status != "done":
        worker.stop()
        raise WekaUnavailableError(
            f"the Java in {java.home} could not start WEKA ({answer.rstrip('.')})"
        )
    return worker, answer


def _trace(
    kind: str = "", facts: Any = (), members: Any = (), filtered: Any = (), *_: Any
) -> Trace:
    tables = tuple((from_arrays(train), from_arrays(test)) for train, test in filtered)
    return Trace(kind, dict(facts), tuple(_trace(*member) for member in members), tables)


_shared: dict[object, WekaEngine] = {}


def shared_engine(
    release: Release,
    jars: Paths = (),
    timeout: float | None = None,
    *,
    guarded: bool = False,
    java_flags: Sequence[str] = (),
) -> WekaEngine:
    """This process's one engine for these settings. It stops at exit; there is no need to close."""
    engine = WekaEngine(release, jars=jars, timeout=timeout, guarded=guarded, java_flags=java_flags)
    places = [os.environ.get(name) for name in ("WEKATWIN_JAVA_HOME", "JAVA_HOME")]
    settings = (engine.release, engine._named, timeout, guarded, engine._java_flags)
    key = (os.getpid(), *settings, cache_folder(), *places)
    return _shared.setdefault(key, engine)  # atomic, and an engine costs nothing until it is used
