"""`wekatwin study`: schemes × data sets × noise levels, resumable, with a report."""

import argparse
import re
import sys
from pathlib import Path
from typing import Any

from wekatwin.cli import options
from wekatwin.cli.commands.report import add_metric_option
from wekatwin.cli.console import reader_may_leave, say
from wekatwin.cli.shell import command_text
from wekatwin.errors import WekatwinError
from wekatwin.study.paper import FOLDS, REPEATS, SCHEMES


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "data",
        metavar="DATA",
        nargs="*",
        help="ARFF or CSV files, folders of them, or bundled names (default: the paper's 16 sets)",
    )
    parser.add_argument(
        "--out",
        metavar="DIR",
        required=True,
        help="the study's folder; what it already holds is not computed again",
    )
    parser.add_argument(
        "--paper",
        action="store_true",
        help="reproduce Wei and Li (2012): WEKA 3.6, with their values and claims in the report",
    )
    parser.add_argument(
        "--scheme",
        action="append",
        metavar="[NAME=]SCHEME",
        help=f"{options.CLASSIFIER_HELP}; NAME is for the report (repeatable, and the first is "
        "the baseline; default: the paper's nine)",
    )
    parser.add_argument(
        "--sweep",
        action=options.Once,
        metavar='"FLAG VALUES"',
        help='such as "-I 10,20,50": run each scheme that has the option at each value',
    )
    options.add_filter_option(parser, "each training fold, after the noise")
    parser.add_argument(
        "--with-unfiltered", action="store_true", help="run each scheme without the filters too"
    )
    parser.set_defaults(usual_schemes=SCHEMES)
    add_metric_option(parser)
    group = parser.add_argument_group("protocol")
    group.add_argument(
        "--noise",
        type=_levels,
        action="extend",
        metavar="PERCENTS",
        help="noise levels, such as 0,5,10 (default: 0 to 50 in steps of 5)",
    )
    options.add_noise_options(group)
    group.add_argument("--folds", type=int, default=FOLDS, help="(default: %(default)s)")
    group.add_argument("--repeats", type=int, default=REPEATS, help="(default: %(default)s)")
    group.add_argument("--seed", type=int, default=1, help="of the first repeat (default: 1)")
    options.add_version_option(group)
    group = parser.add_argument_group("running")
    options.add_engine_option(group)
    group.add_argument(
        "--jobs", type=int, default=-1, metavar="N", help="worker processes (default: one a core)"
    )
    group.add_argument(
        "--scheduler", metavar="ADDRESS", help="run on this dask.distributed scheduler's workers"
    )
    options.add_data_options(parser)
    options.add_weka_options(parser)


def run(args: argparse.Namespace) -> int:
    from wekatwin.data.catalog import dataset_path, list_datasets
    from wekatwin.evaluation.noise import Noise
    from wekatwin.evaluation.protocols import CrossValidation
    from wekatwin.study.grid import make_grid
    from wekatwin.study.report.study import cautions, problems, summary_text
    from wekatwin.study.run import run_grid

    noise = Noise(0, options.noise_model_named(args.noise_model), args.noise_on)
    grid = make_grid(
        options.read_all(args.data or [str(dataset_path(name)) for name in list_datasets()], args),
        args.scheme and [_named(text) for text in args.scheme],
        args.noise,
        CrossValidation(args.folds, repeats=args.repeats, seed=args.seed, noise=noise),
        weka_version=args.weka_version,
        engine=args.engine,
        paper=args.paper,
        jars=args.weka_jar,
        timeout=args.timeout,
        sweep=args.sweep,
        filters=args.filter,
        with_unfiltered=args.with_unfiltered,
        command=_command(args),
    )
    try:
        study = run_grid(grid, Path(args.out), args.jobs, args.scheduler, metric=args.metric)
    except BrokenPipeError:
        raise WekatwinError("The study stopped, because nothing reads its progress.") from None
    except (KeyboardInterrupt, OSError):
        say("finished cells are stored, and the same command carries on")
        raise
    with reader_may_leave(sys.stdout):
        print(summary_text(study))
    for caution in cautions(study):
        say(f"warning: {caution}")
    for problem in problems(study):
        say(f"error: {problem}")
    return 2 if problems(study) else 0


def _named(text: str) -> tuple[str | None, Any]:
    """Split NAME=SCHEME. An equals sign that follows an option is part of the scheme."""
    name, equals, scheme = text.partition("=")
    if not equals or re.search(r"\s-\w", name):
        return None, options.classifier_named(text)
    return name.strip(), options.classifier_named(scheme.strip())


def _levels(text: str) -> list[int]:
    try:
        return [int(level.strip().removesuffix("%")) for level in text.split(",")]
    except ValueError:
        message = f"expected whole percentages separated by commas, such as 0,5,10, not {text!r}"
        raise argparse.ArgumentTypeError(message) from None


def _command(args: argparse.Namespace) -> str:
    """The command that repeats the study, without what has no bearing on the results."""
    parser = argparse.ArgumentParser()
    configure(parser)
    defaults = vars(parser.parse_args(["--out", "study"]))
    given = vars(args) | {"noise": args.noise and ",".join(map(str, args.noise))}
    words = ["wekatwin", "study", *args.data]
    for name, default in defaults.items():
        value, flag = given[name], "--" + name.replace("_", "-")
        if value == default or name in ("data", "out", "jobs", "scheduler", "timeout", "metric"):
            continue
        if value is True:
            words.append(flag)
        else:
            for each in value if isinstance(value, list) else [value]:
                words += [flag, str(each)]
    return command_text([*words, "--out", "study"])
