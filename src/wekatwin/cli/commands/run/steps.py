"""Read the files of a WEKA command line, build or load its model, and choose what to print."""

import argparse
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from time import perf_counter

import numpy as np

from wekatwin.api.jobs import examples_for, job_for
from wekatwin.cli import options
from wekatwin.cli.commands.predict import read_for_model
from wekatwin.cli.commands.run.flags import Line, check_combination, check_layout
from wekatwin.cli.console import say
from wekatwin.data.columns import positions_of
from wekatwin.data.csv.cells import NUMBER
from wekatwin.data.dataset import Dataset
from wekatwin.data.examples import Examples
from wekatwin.data.schema import Attribute, Schema
from wekatwin.data.sources import as_dataset
from wekatwin.data.text_files import format_of
from wekatwin.errors import DataError, SchemeError
from wekatwin.evaluation.text.transcript import Transcript
from wekatwin.learners.base import Learner
from wekatwin.learners.command_line import learner_class, parse
from wekatwin.learners.schemes import release_of
from wekatwin.learners.trained import Trained
from wekatwin.schemes.pasted import joined, plain_command
from wekatwin.storage.model_file import read_model, write_model


def output_of(line: Line, args: argparse.Namespace) -> str:
    kind = learner_class(plain_command(line.classifier))
    check_combination(line)
    given, listing = line.general, line.listing
    if not listing and "-o" not in given:
        check_layout(line)
    if "-l" in given:
        transcript, seconds = _load(line, kind, args), 0.0
    else:
        transcript, seconds = _build(line, args)
    if "-d" in given:
        write_model(transcript.trained, given["-d"])
        say(f"wrote {given['-d']} in wekatwin's model format, which WEKA itself cannot load")

    if listing:
        return transcript.predictions(listing)
    text = "" if "-o" in given else transcript.model(line.options, seconds)
    if {"-v", "-no-cv", "-split-percentage"} <= given.keys():  # WEKA then skips the split
        return text
    by_class = "-do-not-output-per-class-statistics" not in given
    return text + transcript.scores("-v" not in given, by_class)


def _load(line: Line, kind: type[Learner], args: argparse.Namespace) -> Transcript:
    path = Path(line.general["-l"])
    trained = read_model(path, args.weka_version)
    if type(trained.learner) is not kind:
        raise SchemeError(f"The model in {path} is {trained.learner.name}, not {kind.__name__}.")
    args.data = line.general["-T"]
    test = read_for_model(args, trained.header, trained.ignored)
    _check_outputs(line, [test], path)
    return Transcript(trained, None, examples_for(trained, test), line.plan)


def _build(line: Line, args: argparse.Namespace) -> tuple[Transcript, float]:
    """Also return the seconds that the building took."""
    learner = parse(joined([line.classifier, *line.options]))
    train = _read_training(line, learner, args)
    test = options.read_for(line.general["-T"], args, train) if "-T" in line.general else None
    _check_outputs(line, [train] if test is None else [train, test])
    job = job_for(learner, train, line.plan, test)
    rows, test_rows = Examples.of(train), None if job.test is None else Examples.of(job.test)
    started = perf_counter()
    trained = Trained.on(rows, learner, release_of(learner, args.weka_version))
    trained = replace(trained, ignored=tuple(args.ignore))
    return Transcript(trained, rows, test_rows, line.plan), perf_counter() - started


def _check_outputs(line: Line, inputs: list[Dataset], model: Path | None = None) -> None:
    saved = Path(line.general["-d"]) if "-d" in line.general else None
    for path in (saved, line.listing.file if line.listing else None):
        options.check_output(path, inputs, model)


def _read_training(line: Line, learner: Learner, args: argparse.Namespace) -> Dataset:
    target = line.target

    def ignored(names: Sequence[str]) -> set[int]:
        if target is not None and target >= len(names):  # the reader would count from 0
            raise DataError(f"-c {target + 1} lies beyond the {len(names)} columns")
        return positions_of(args.ignore, names)

    arguments = options.data_arguments(args)
    arguments["ignore"] = ignored
    if "-c" in line.general:
        if args.target is not None:
            raise SchemeError("-c and --target both name the class. Leave one of them out.")
        arguments["target"] = target
    data = as_dataset(line.general["-t"], **arguments)
    labels = data.schema.class_attribute.labels
    is_csv = data.source is not None and format_of(data.source.path) == ".csv"
    is_numbered = bool(labels) and all(map(NUMBER.fullmatch, labels))
    if is_csv and is_numbered and _regresses(learner) and not _is_declared(data, args.nominal):
        return _with_numeric_class(data)
    return data


def _is_declared(data: Dataset, nominal: list[str]) -> bool:
    names, target = data.schema.names, data.schema.target
    given = {part.strip() for item in nominal for part in [item, *item.split(",")]}
    return bool(given & {names[target], str(target), str(target - len(names))})


def _regresses(learner: Learner) -> bool:
    return learner.regresses and all(map(_regresses, learner.members))


def _with_numeric_class(data: Dataset) -> Dataset:
    """Our CSV reader takes a class of a few whole numbers for labels, and WEKA's does not."""
    target, attributes, values = data.schema.target, [*data.schema.attributes], data.values.copy()
    name, numbers = attributes[target].name, np.array(attributes[target].labels, float)
    known = ~np.isnan(values[:, target])
    values[known, target] = numbers[values[known, target].astype(int)]
    attributes[target] = Attribute(name)
    say(
        f"warning: as in WEKA, the class {name!r} is read as numbers, so this is regression. "
        "If they are labels, name the column with --nominal."
    )
    return replace(data, values=values, schema=Schema(tuple(attributes), target))
