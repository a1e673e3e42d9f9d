"""Run a WEKA command line on real WEKA, and pass on what it prints."""

import argparse
import re
from itertools import pairwise
from pathlib import Path

from wekatwin.api.engines import announce, real_weka
from wekatwin.cli.commands.run.twins import DATA_FLAGS
from wekatwin.data.catalog import dataset_path, list_datasets
from wekatwin.errors import DataError, NoTwinError, SchemeError

_WRITES = ("-d", "-o", "-threshold-file")
_OUR_READING = ("target", "ignore", "nominal", "numeric", "header", "no_header")


def run_on_weka(
    launcher: list[str], words: list[str], args: argparse.Namespace, lack: NoTwinError | None
) -> None:
    """`launcher` is what comes before the class's name. `lack` says why no twin runs."""
    flags = [word for word in launcher if re.match(r"-[XD]|-mx\d", word)]
    _refuse_data_flags(args, flags)
    name, *options = _with_bundled_paths(words)
    _refuse_overwriting(options)
    settings = {"timeout": args.timeout, "guarded": lack is not None, "java_flags": flags}
    weka = real_weka(name, args.weka_version, args.weka_jar, **settings)
    full_name = weka.program_named(name)
    if lack:
        announce(lack, name, weka)
    weka.run_program(full_name, options)


def _refuse_data_flags(args: argparse.Namespace, java_flags: list[str]) -> None:
    given = [name for name in _OUR_READING if getattr(args, name)]
    if args.encoding != "utf-8" and f"-Dfile.encoding={args.encoding}" not in java_flags:
        given.append("encoding")
    if given:
        flag = "--" + given[0].replace("_", "-")
        raise SchemeError(
            f"This line runs on real WEKA, which reads the files itself and has no {flag}. Give "
            f"{flag} to `wekatwin convert`, and run the line on the ARFF file that it writes."
        )


def _with_bundled_paths(words: list[str]) -> list[str]:
    def is_bundled(flag: str, value: str) -> bool:
        return flag in DATA_FLAGS and value in list_datasets() and not Path(value).exists()

    pairs = pairwise(["", *words])
    return [str(dataset_path(word)) if is_bundled(flag, word) else word for flag, word in pairs]


def _refuse_overwriting(options: list[str]) -> None:
    """WEKA would empty the file before it has read it."""

    def files(flags: tuple[str, ...]) -> list[Path]:
        named = (Path(value) for flag, value in pairwise(options) if flag in flags)
        return [path for path in named if path.is_file()]

    for output in files((*_WRITES, "-s") if "-b" in options else _WRITES):
        if any(map(output.samefile, files(DATA_FLAGS))):
            raise DataError(f"{output} is the input; name another file, so that nothing is lost.")
