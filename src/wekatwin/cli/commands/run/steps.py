"""Read the files of a WEKA command line, build or load its model, and choose what to print."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from time import perf_counter

import numpy as np

from wekatwin.api.jobs import examples_for, job_for
from wekatwin.cli.commands.run.flags import Line, check_combination, check_layout
from wekatwin.cli.console import say
from wekatwin.cli.options import check_output
from wekatwin.data.csv.cells import NUMBER
from wekatwin.data.dataset import Dataset
from wekatwin.data.examples import Examples
from wekatwin.data.schema import Attribute, Schema
from wekatwin.data.sources import as_dataset
from wekatwin.data.text_files import format_of
from wekatwin.errors import DataError, SchemeError
from wekatwin.evaluation.text.transcript import Transcript
from wekatwin.learners.base import Learner
from wekatwin.learners.command_line import parse
from wekatwin.learners.pasted import joined
from wekatwin.learners.schemes import release_of
from wekatwin.learners.trained import Trained
from wekatwin.storage.model_file import read_model, write_model


def output_of(line: Line, weka_version: str | None, encoding: str) -> str:
    learner = parse(joined([line.classifier, *line.options]))
    check_combination(line)
    given, plan, listing = line.general, line.plan, line.listing
    if not listing and "-o" not in given:
        check_layout(line)
    train = _read_training(line, learner, encoding) if "-t" in given else None
    test = as_dataset(given["-T"], encoding=encoding) if "-T" in given else None
    saved, loaded = (Path(given[flag]) if flag in given else None for flag in ("-d", "-l"))
    for path in (saved, listing.file if listing else None):
        check_output(path, [data for data in (train, test) if data is not None], loaded)

    if train is None:
        assert test is not None
        trained, seconds = _loaded(Path(given["-l"]), learner), 0.0
        transcript = Transcript(trained, None, examples_for(trained, test), plan)
    else:
        job = job_for(learner, train, plan, test)
        rows, test_rows = Examples.of(train), None if job.test is None else Examples.of(job.test)
        started = perf_counter()
        trained = Trained.on(rows, learner, release_of(learner, weka_version))
        transcript, seconds = Transcript(trained, rows, test_rows, plan), perf_counter() - started
    if saved:
        write_model(trained, saved)
        say(f"wrote {saved} in wekatwin's model format, which WEKA itself cannot load")

    if listing:
        return transcript.predictions(listing)
    text = "" if "-o" in given else transcript.model(line.options, seconds)
    if {"-v", "-no-cv", "-split-percentage"} <= given.keys():  # WEKA then skips the split
        return text
    by_class = "-do-not-output-per-class-statistics" not in given
    return text + transcript.scores("-v" not in given, by_class)


def _read_training(line: Line, learner: Learner, encoding: str) -> Dataset:
    target = line.target

    def none_ignored(names: Sequence[str]) -> set[int]:  # the reader would count from 0
        if target is not None and target >= len(names):
            raise DataError(f"-c {target + 1} lies beyond the {len(names)} columns")
        return set()

    data = as_dataset(line.general["-t"], target=target, ignore=none_ignored, encoding=encoding)
    labels = data.schema.class_attribute.labels
    is_csv = data.source is not None and format_of(data.source.path) == ".csv"
    if is_csv and labels and all(map(NUMBER.fullmatch, labels)) and _regresses(learner):
        return _with_numeric_class(data)
    return data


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
        "If they are labels, first make an ARFF file with `wekatwin convert`."
    )
    return replace(data, values=values, schema=Schema(tuple(attributes), target))


def _loaded(path: Path, named: Learner) -> Trained:
    trained = read_model(path)
    if trained.learner.name != named.name:
        raise SchemeError(f"The model in {path} is {trained.learner.name}, not {named.name}.")
    return trained
