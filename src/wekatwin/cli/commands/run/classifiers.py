"""Read a classifier's files, build or load its model, and choose what to print."""

import argparse
from dataclasses import replace
from pathlib import Path
from time import perf_counter

from wekatwin.api.jobs import examples_for, job_for
from wekatwin.cli import options
from wekatwin.cli.commands.predict import read_for_model
from wekatwin.cli.commands.run.flags import (
    Line,
    check_combination,
    check_layout,
    read_line,
    reading_arguments,
)
from wekatwin.cli.console import say
from wekatwin.data.dataset import Dataset
from wekatwin.data.examples import Examples
from wekatwin.data.sources import training_data
from wekatwin.errors import SchemeError
from wekatwin.evaluation.text.transcript import Transcript
from wekatwin.learners.base import Learner
from wekatwin.learners.command_line import learner_class, parse
from wekatwin.learners.schemes import release_of
from wekatwin.learners.trained import Trained
from wekatwin.schemes.pasted import joined
from wekatwin.storage.model_file import read_model, write_model

KIND = Learner


def run(name: str, options: list[str], args: argparse.Namespace) -> None:
    print(_output(read_line(name, options), args))


def _output(line: Line, args: argparse.Namespace) -> str:
    kind = learner_class(line.classifier)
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
    reading = reading_arguments(line.general, args)
    train = training_data(line.general["-t"], learner.takes_class, **reading)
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
