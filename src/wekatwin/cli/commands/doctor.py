"""`wekatwin doctor`: start each WEKA, and say what was found and how to get the rest."""

from __future__ import annotations

import argparse
import platform
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from wekatwin.cli.console import say
from wekatwin.errors import WekatwinError, WekaUnavailableError
from wekatwin.files import cache_folder
from wekatwin.release import MAIN_RELEASES, Release, release_named
from wekatwin.text_table import table
from wekatwin.version import __version__

if TYPE_CHECKING:
    from wekatwin.bridge.artifacts import Artifact


class _Finding(NamedTuple):
    part: str
    #: "ok", "missing", "not yet" (a download on first use) or "not used".
    state: str
    detail: str


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--weka-jar",
        metavar="JAR",
        action="append",
        default=[],
        help="check your own weka.jar or rotationForest.jar (repeatable; also WEKATWIN_JARS)",
    )
    parser.add_argument(
        "--download",
        action="store_true",
        help="fetch now what would otherwise be downloaded on first use",
    )


def run(args: argparse.Namespace) -> int:
    findings = [
        _Finding("wekatwin", "ok", f"{__version__}, on Python {platform.python_version()}"),
        *_examine(args.weka_jar, args.download),
    ]
    print(table(findings, "<<<"))
    print(f"\nDownloads and compiled code are kept in {cache_folder()}")
    if any(finding.state == "missing" for finding in findings):
        say("something is missing; only `compare` and `--engine weka` need it")
        return 3
    return 0


def _examine(jars: Sequence[str], download: bool) -> Iterator[_Finding]:
    from wekatwin.bridge.jars import named_release
    from wekatwin.bridge.java import find_java

    named = named_release(jars)
    try:
        java = find_java()
        where = f"{java.home} (from {java.origin})"
        yield _Finding("Java", "ok", f"{java.version} by {java.vendor}, {where}")
    except WekaUnavailableError as error:
        java = None
        yield _Finding("Java", "missing", str(error))
    for release in map(release_named, MAIN_RELEASES):
        part = f"WEKA {release.name}"
        if named not in (None, release):
            yield _Finding(part, "not used", "the jars that you named are for another release")
        elif java is None:
            yield _Finding(part, "missing", "it needs Java, and so does its RotationForest")
        else:
            yield from _examine_release(release, jars, download, is_named=named is not None)


def _examine_release(
    release: Release, jars: Sequence[str], download: bool, is_named: bool
) -> Iterator[_Finding]:
    from wekatwin.bridge.artifacts import ROTATION_FOREST, WEKA_3_6
    from wekatwin.bridge.engine import WekaEngine
    from wekatwin.bridge.jars import installed_3_6

    part, forest = f"WEKA {release.name}", "  RotationForest"
    if release.name == "3.6" and not (is_named or download or installed_3_6()):
        yield _not_yet(part, WEKA_3_6)
        yield _Finding(forest, "not yet", "it is built into WEKA 3.6")
        return
    with WekaEngine(release, jars=jars) as engine:
        try:
            about = engine.about()
            yield _Finding(part, "ok", f"{about.weka_version}, {about.weka_jar}")
            if about.lapack:
                yield _Finding("  LAPACK", "ok", about.lapack)
            part = forest
            if release.name == "3.9" and not (about.forest_jar or download):
                yield _not_yet(part, ROTATION_FOREST)
                return
            engine.spell_out("RotationForest")  # a jar that holds the class may still not load it
            jar = engine.about().forest_jar
            yield _Finding(part, "ok", "built in" if jar == about.weka_jar else str(jar))
        except WekatwinError as error:
            yield _Finding(part, "missing", str(error))


def _not_yet(part: str, artifact: Artifact) -> _Finding:
    how = "is downloaded on first use, or now by `wekatwin doctor --download`"
    return _Finding(part, "not yet", f"{artifact.coordinates} {how}")
