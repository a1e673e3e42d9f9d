"""The page that `wekatwin compare --report` writes."""

import argparse
import hashlib
import platform
from collections.abc import Sequence
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path

from wekatwin.bridge.engine import shared_engine
from wekatwin.cli.commands.compare.pairs import HEADINGS, Pair, tally
from wekatwin.cli.shell import command_text
from wekatwin.files import write_text
from wekatwin.pages import TEMPLATES
from wekatwin.release import release_named
from wekatwin.version import __version__


def write_page(path: Path, pairs: Sequence[Pair], args: argparse.Namespace) -> None:
    compared = [pair.comparison for pair in pairs if pair.comparison]
    releases = dict.fromkeys(release_named(found.weka_version) for found in compared)
    page = TEMPLATES.get_template("cli/commands/compare/page.html").render(
        pairs=pairs,
        headings=HEADINGS,
        tally=tally(pairs),
        args=args,
        command=command_text(["wekatwin", *args.words]),
        datasets=list({id(pair.data): pair.data for pair in pairs}.values()),
        schemes=dict.fromkeys((found.scheme, found.weka_scheme) for found in compared),
        ours={
            "wekatwin": __version__,
            "Python": platform.python_version(),
            "NumPy": version("numpy"),
            "Numba": version("numba"),
            "System": platform.platform(),
        },
        wekas=[shared_engine(each, args.weka_jar, args.timeout).about() for each in releases],
        written=datetime.now(UTC),
        sha256=_sha256,
    )
    write_text(path, page)


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
