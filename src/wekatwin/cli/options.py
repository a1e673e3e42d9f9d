"""Flags that several commands share."""

from __future__ import annotations

import argparse
import os
import re
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from wekatwin.errors import DataError, SchemeError

if TYPE_CHECKING:
    from wekatwin.data.dataset import Dataset

DATA_HELP = "an ARFF or CSV file, or the name of a bundled data set"
SCHEME_HELP = 'a WEKA command line, such as "RandomSubSpace -P 0.3 -W IBk -- -K 3"'
CLASSIFIER_HELP = f"{SCHEME_HELP}, or a scikit-learn classifier as MODULE:NAME"


class Once(argparse.Action):
    """For a flag that repeats in other commands, so that a second value is never dropped."""

    def __call__(self, parser: Any, args: Any, value: Any, flag: str | None = None) -> None:
        if getattr(args, self.dest) is not None:
            parser.error(f"this command takes one {flag}")
        setattr(args, self.dest, value)


def rejoined(words: Sequence[str]) -> list[str]:
    """Join what was in single quotes, which cmd.exe splits at spaces and leaves in place.

    >>> rejoined(["--scheme", "'J48", "-M", "5'", "vote"])
    ['--scheme', 'J48 -M 5', 'vote']
    """
    joined: list[str] = []
    rest = list(words)
    while rest:
        opening = re.fullmatch(r"(--[\w-]+=)?'(.*)", rest[0])
        parts = [opening[2], *rest[1:]] if opening else []
        end = next((i for i, part in enumerate(parts) if part.endswith("'")), None)
        # One word in single quotes may be a column's real name, but it is never a scheme.
        is_scheme = joined[-1:] == ["--scheme"] or rest[0].startswith("--scheme=")
        if opening is None or end is None or (end == 0 and not is_scheme):
            joined.append(rest.pop(0))
            continue
        parts[end] = parts[end].removesuffix("'")
        # cmd.exe has taken the double quotes off a part that holds spaces.
        text = subprocess.list2cmdline(parts[: end + 1]) if end else parts[0]
        joined.append((opening[1] or "") + text)
        del rest[: end + 1]
    return joined


def names_python_object(text: str) -> bool:
    return re.fullmatch(r"(?!Scheme:)[\w.]+:[\w.]+", text) is not None


def classifier_named(text: str) -> Any:
    """A command line as it is; for MODULE:NAME, that classifier, or what calling it returns."""
    if not names_python_object(text):
        return text
    sys.path.append(str(Path.cwd()))
    try:
        found: Any = resolve_name(text)
        return found() if callable(found) else found
    except (ImportError, AttributeError, TypeError, ValueError) as error:
        raise SchemeError(f"Cannot load the classifier {text}: {error}.") from None


def check_output(path: Path | None, inputs: Sequence[Dataset], model: Path | None = None) -> None:
    """Refuse now a file that could not be written after the work, or that is one of the inputs."""
    if path is None:
        return
    folder = Path(os.path.realpath(path)).parent if path.is_symlink() else path.parent
    if path.is_dir() or not (path.exists() or folder.is_dir()):
        fault = "it is a folder" if path.is_dir() else f"there is no folder {folder}"
        raise DataError(f"Cannot write {path}: {fault}.")
    if path.exists() and any(data.source and path.samefile(data.source.path) for data in inputs):
        raise DataError(f"{path} is the input; name another file, so that nothing is lost.")
    if path.exists() and model and path.samefile(model):
        raise DataError(f"{path} is the model; name another file, so that nothing is lost.")


def add_data_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("reading data")
    group.add_argument(
        "--target",
        metavar="COLUMN",
        help="the class column: a name, or a position counted from 0 (default: the last)",
    )
    for flag, meaning in {
        "--ignore": "leave this column out (repeatable, or separated by commas)",
        "--nominal": "read this column as labels, even if it holds numbers (repeatable)",
        "--numeric": "this column is a number, and is meant to be used (repeatable)",
    }.items():
        group.add_argument(flag, metavar="COLUMN", action="append", default=[], help=meaning)
    header = group.add_mutually_exclusive_group()
    header.add_argument(
        "--header",
        action="store_true",
        help="a CSV file's first row names the columns, even if it looks like data",
    )
    header.add_argument(
        "--no-header",
        action="store_true",
        help="a CSV file's first row is data; its columns are att1, att2 and so on",
    )
    group.add_argument("--encoding", default="utf-8", help="the files' encoding (default: utf-8)")


def add_file_to_file(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", metavar="IN", help=DATA_HELP)
    parser.add_argument("out", metavar="OUT", type=Path, help="ends in .arff or .csv; may add .gz")
    parser.add_argument(
        "--drop-weights", action="store_true", help="leave out the weights, which CSV cannot hold"
    )
    add_data_options(parser)


def data_arguments(args: argparse.Namespace) -> dict[str, Any]:
    """The flags for reading data, as keyword arguments of `as_dataset`."""
    names = ["target", "ignore", "nominal", "numeric", "encoding"]
    header = False if args.no_header else (args.header or None)
    return {name: getattr(args, name) for name in names} | {"header": header}


def read_all(sources: Sequence[str], args: argparse.Namespace) -> list[Dataset]:
    """Read every file, folder and bundled name. Each scheme decides a class of whole numbers."""
    from wekatwin.data.sources import as_datasets

    return as_datasets(sources, class_kind="undecided", **data_arguments(args))


def read_one(source: str, args: argparse.Namespace, **options: Any) -> Dataset:
    """`options` are those of `as_dataset`."""
    from wekatwin.data.sources import as_dataset

    return as_dataset(source, **data_arguments(args) | options)


def write_out(data: Dataset, args: argparse.Namespace) -> None:
    """Write the OUT of `add_file_to_file`."""
    from wekatwin.data.dataset import without_weights
    from wekatwin.data.sources import write_dataset

    write_dataset(without_weights(data) if args.drop_weights else data, args.out)


def add_engine_option(parser: argparse._ActionsContainer) -> None:
    parser.add_argument(
        "--engine",
        choices=["auto", "python", "weka"],
        default="auto",
        help="auto (the default) runs a twin if there is one, and otherwise real WEKA; python and "
        "weka insist",
    )


def add_version_option(parser: argparse._ActionsContainer) -> None:
    parser.add_argument(
        "--weka-version",
        metavar="VERSION",
        help="the release to match: 3.9 (the default), 3.8, 3.6, or one such as 3.8.1",
    )


def add_filter_option(parser: argparse._ActionsContainer, fitted_to: str) -> None:
    parser.add_argument(
        "--filter",
        action="append",
        default=[],
        help=f'a filter such as "SMOTE -P 200", fitted to {fitted_to} (repeatable, in order)',
    )


def add_noise_model_option(parser: argparse._ActionsContainer) -> None:
    parser.add_argument(
        "--noise-model",
        default="uniform",
        metavar="MODEL",
        help="uniform (WEKA's AddNoise, the default), pair, pair:A>B, borderline, attribute, or "
        "your own function as MODULE:NAME",
    )


def noise_model_named(text: str) -> Any:
    """A model's name as it is; for MODULE:NAME, that function."""
    if text.startswith("pair:") or not names_python_object(text):
        return text
    sys.path.append(str(Path.cwd()))
    try:
        return resolve_name(text)
    except (ImportError, AttributeError, ValueError) as error:
        raise DataError(f"Cannot load the noise function {text}: {error}.") from None


def add_noise_options(parser: argparse._ActionsContainer) -> None:
    add_noise_model_option(parser)
    parser.add_argument(
        "--noise-on",
        choices=["all", "train"],
        default="all",
        help="corrupt the whole file, or only the training folds (default: all)",
    )


def add_plan_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("protocol")
    group.add_argument("--folds", type=int, default=10, help="(default: 10)")
    group.add_argument("--repeats", type=int, default=1, help="(default: 1)")
    group.add_argument("--seed", type=int, default=1, help="of the first repeat (default: 1)")
    group.add_argument(
        "--noise", type=int, default=0, metavar="PERCENT", help="the noise level (default: 0)"
    )
    add_noise_options(group)
    add_filter_option(group, "each training part, after the noise")
    add_version_option(group)
    group = parser.add_argument_group("in place of cross-validation")
    mode = group.add_mutually_exclusive_group()
    mode.add_argument("--test", metavar="FILE", help="test on this file, matched by name")
    mode.add_argument(
        "--split", type=float, metavar="PERCENT", help="train on this share, and test on the rest"
    )
    mode.add_argument("--on-training", action="store_true", help="test on the training rows")
    group.add_argument("--preserve-order", action="store_true", help="split without shuffling")


def mode_arguments(args: argparse.Namespace, train: Dataset) -> dict[str, Any]:
    """The other test modes' flags as keyword arguments of `compare`, with the test file read."""
    test = None if args.test is None else read_for(args.test, args, train)
    names = ["split", "preserve_order", "on_training"]
    return {"test": test} | {name: getattr(args, name) for name in names}


def read_for(source: str, args: argparse.Namespace, train: Dataset) -> Dataset:
    """Read a test file. `--ignore` and `--target` counted the columns of the training file."""
    from wekatwin.data.examples import Header
    from wekatwin.data.matching import spare_columns

    def ignored(names: Sequence[str]) -> set[int]:
        return spare_columns(names, Header.of(train.schema), args.ignore)

    for_training = {"target": None, "nominal": (), "numeric": ()}
    return read_one(source, args, ignore=ignored, like=train.schema, **for_training)


def plan_arguments(args: argparse.Namespace) -> dict[str, Any]:
    """The protocol flags as keyword arguments of `cross_validate` and `compare`."""
    names = ["folds", "repeats", "seed", "noise", "noise_on", "weka_version"]
    model = noise_model_named(args.noise_model)
    return {name: getattr(args, name) for name in names} | {"noise_model": model}


def add_weka_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("real WEKA")
    group.add_argument(
        "--weka-jar",
        metavar="JAR",
        action="append",
        default=[],
        help="your own weka.jar, or a package's jar (repeatable; also WEKATWIN_JARS)",
    )
    group.add_argument(
        "--timeout",
        type=float,
        metavar="SECONDS",
        help="stop WEKA if one run takes longer (default: no limit)",
    )
