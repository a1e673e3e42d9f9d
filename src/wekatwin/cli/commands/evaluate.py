"""`wekatwin evaluate`: test one scheme or one saved model, and print WEKA's figures."""

from __future__ import annotations

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from wekatwin.cli import options
from wekatwin.cli.console import print_json
from wekatwin.errors import DataError
from wekatwin.text_table import table

if TYPE_CHECKING:
    from wekatwin.data.dataset import Dataset
    from wekatwin.evaluation.result import Result


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("data", metavar="DATA", help=options.DATA_HELP)
    what = parser.add_mutually_exclusive_group(required=True)
    what.add_argument("--scheme", action=options.Once, help=options.CLASSIFIER_HELP)
    what.add_argument("--model", metavar="FILE", type=Path, help="score our or WEKA's saved model")
    options.add_engine_option(parser)
    parser.add_argument(
        "--predictions", metavar="FILE", type=Path, help="write every prediction as CSV"
    )
    parser.add_argument("--json", action="store_true", help="print the figures as one object")
    parser.add_argument(
        "--jobs",
        type=int,
        default=1,
        metavar="N",
        help="run so many folds side by side, with the same result; -1 is one a core (default: 1)",
    )
    options.add_plan_options(parser)
    options.add_data_options(parser)
    options.add_weka_options(parser)


def run(args: argparse.Namespace) -> int:
    data, result, mode = _score_model(args) if args.model else _train_and_test(args)
    if args.predictions:
        _write_predictions(result, args.predictions)
    if args.json:
        about: dict[str, object] = {
            "dataset": data.name,
            "scheme": result.scheme,
            "engine": result.engine,
        }
        about |= options.plan_arguments(args) | {"weka_version": result.weka_version}
        about |= {"noise_model": args.noise_model, "test_mode": mode, "note": result.note}
        figures = {"classes": result.classes} if result.classes else {}
        print_json(about | figures | dict(result.metrics))
        return 0
    engine = "WEKA" if result.engine == "weka" else "wekatwin, as WEKA"
    heading = [
        ["Scheme:", result.scheme],
        ["Data:", f"{data.name}, {len(data)} rows"],
        ["Test mode:", mode],
        ["Engine:", f"{engine} {result.weka_version}"],
    ]
    print(f"{table(heading, '<<')}\n\n{result.summary()}")
    return 0


def _train_and_test(args: argparse.Namespace) -> tuple[Dataset, Result, str]:
    from wekatwin.api.evaluation import run_job
    from wekatwin.api.filtering import behind_filters
    from wekatwin.api.jobs import job_for, plan_for
    from wekatwin.evaluation.noise import Noise

    data = options.read_one(args.data, args, class_kind="undecided")
    modes = options.mode_arguments(args, data)
    version, test = args.weka_version, modes["test"]
    options.check_output(args.predictions, [data] if test is None else [data, test])
    draws = {"folds": args.folds, "repeats": args.repeats, "seed": args.seed}
    noise = Noise(args.noise, options.noise_model_named(args.noise_model), args.noise_on)
    plan = plan_for(**modes, **draws, noise=noise)
    classifier = options.classifier_named(args.scheme)
    scheme = behind_filters(classifier, args.filter, version)
    job = job_for(scheme, data, plan, test, args.engine, args.weka_jar)
    result = run_job(
        job, classifier, version, args.engine, args.weka_jar, args.timeout, True, args.jobs
    )
    mode = str(plan)
    if test is not None or args.on_training:
        mode += f" and test on {'the same' if test is None else test.name}"
    if args.noise:
        mode += f", {plan.noise}"
    return data, result, mode


def _score_model(args: argparse.Namespace) -> tuple[Dataset, Result, str]:
    from wekatwin.api.jobs import examples_for
    from wekatwin.cli.commands.predict import read_for_model
    from wekatwin.evaluation.python_engine import score_model
    from wekatwin.storage.model_file import read_model

    defaults = argparse.ArgumentParser()
    configure(defaults)
    names = ["test", "split", "on_training", "preserve_order"]
    names += ["folds", "repeats", "noise", "noise_model", "filter"]
    if args.engine == "weka":
        names.append("engine")
    if given := [name for name in names if getattr(args, name) != defaults.get_default(name)]:
        flag = "--" + given[0].replace("_", "-")
        raise DataError(f"--model scores a trained model on all of DATA, so it takes no {flag}.")
    trained = read_model(args.model, args.weka_version)
    data = read_for_model(args.data, args, trained)
    options.check_output(args.predictions, [data], args.model)
    return data, score_model(trained, examples_for(trained, data)), f"the model {args.model}"


def _write_predictions(result: Result, path: Path) -> None:
    import numpy as np

    from wekatwin.data.csv.write import write_predictions

    repeat, row = np.indices(result.fold.shape)
    rows = np.arange(len(result.weights)) if result.rows is None else result.rows
    places = {"repeat": repeat.ravel(), "row": rows[row].ravel(), "fold": result.fold.ravel()}
    write_predictions(path, places, result.classes, result.labels, result.predicted, result.proba)
