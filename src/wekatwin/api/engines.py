"""Which engine runs a scheme, which WEKA that is, and in which words."""

from __future__ import annotations

import logging
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

from wekatwin.errors import USE_REAL_WEKA, DataError, NoTwinError, WekaUnavailableError
from wekatwin.files import Paths
from wekatwin.learners.schemes import as_learner, command_line_of, release_of
from wekatwin.release import Release

if TYPE_CHECKING:  # the twins do without the bridge
    from wekatwin.bridge.engine import WekaEngine

Answer = TypeVar("Answer")


def check_engine(engine: str) -> None:
    if engine not in ("auto", "python", "weka"):
        raise DataError(f'engine must be "auto", "python" or "weka", not {engine!r}.')


def on_engine(
    engine: str, on_twin: Callable[[], Answer], on_weka: Callable[[NoTwinError | None], Answer]
) -> Answer:
    """Call one or the other. "auto" tries the twin, and gives `on_weka` the reason if none runs.

    WEKA then has to be `guarded`, since the user did not ask for it, and to be `announce`d.
    """
    check_engine(engine)
    if engine == "weka":
        return on_weka(None)
    try:
        return on_twin()
    except NoTwinError as error:
        if engine == "python":
            raise
        lack = error
    try:
        return on_weka(lack)
    except WekaUnavailableError as error:
        why = str(lack).removesuffix(USE_REAL_WEKA).strip()
        raise WekaUnavailableError(f"{why} With no twin, it needs real WEKA. {error}") from error


def announce(lack: NoTwinError, command: str, weka: WekaEngine) -> None:
    """Say, on standard error unless logging is set up otherwise, that real WEKA stands in."""
    logging.getLogger("wekatwin").warning(
        "%s has no twin, so it runs on real WEKA %s",
        lack.lacking or command,
        weka.about().weka_version,
    )


def real_weka(
    classifier: Any, weka_version: str | None, jars: Paths, **settings: Any
) -> WekaEngine:
    """The WEKA for `classifier`. `settings` are those of `shared_engine`."""
    from wekatwin.bridge.engine import shared_engine

    release = chosen_release(classifier, weka_version, jars) or release_of(classifier)
    return shared_engine(release, jars, **settings)


def chosen_release(classifier: Any, weka_version: str | None, jars: Paths) -> Release | None:
    """The release that the argument, the classifier or the user's jars name, if any does."""
    from wekatwin.bridge.jars import release_to_run

    is_asked = weka_version is not None or hasattr(classifier, "weka_version")
    return release_to_run(release_of(classifier, weka_version) if is_asked else None, jars)


def weka_command(classifier: Any, release: Release) -> str:
    """A command line in its own words, since WEKA has classifiers that we lack; else `to_weka`."""
    return command_line_of(classifier) or as_learner(classifier).to_weka(release)
