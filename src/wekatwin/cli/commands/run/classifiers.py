"""Run a classifier's command line on its twin: build or load the model, and print or write."""

import argparse
from dataclasses import replace
from pathlib import Path
from time import perf_counter

from wekatwin.api.jobs import examples_for, job_for
from wekatwin.cli.commands.predict import read_for_model
from wekatwin.cli.commands.run import tables
from wekatwin.cli.commands.run.flags import Line, check_combination, read_line, reading_arguments
from wekatwin.cli.console import say
from wekatwin.cli.options import check_output, read_for
from wekatwin.data.cost_matrix import read_cost_matrix, table_text
from wekatwin.data.dataset import Dataset
from wekatwin.data.examples import Examples, Header
from wekatwin.data.sources import training_data
from wekatwin.errors import DataError, NoTwinError, SchemeError, UnopenedModelError
from wekatwin.evaluation.text.threshold_file import curve_text
from wekatwin.evaluation.text.transcript import Figures, Transcript
from wekatwin.files import write_text
from wekatwin.learners.base import Learner
from wekatwin.learners.command_line import learner_class, parse
from wekatwin.learners.schemes import release_of
from wekatwin.learners.trained import Trained
from wekatwin.schemes.pasted import joined
from wekatwin.scores.curve import threshold_curve
from wekatwin.storage.model_file import read_model, write_model

KIND = Learner
#: With -l and -t, WEKA trains these afresh, with the saved model's options.
_ITERATIVE = ("AdaBoostM1", "FilteredClassifier", "LogitBoost", "MultilayerPerceptron")


def run(name: str, options: list[str], args: argparse.Namespace) -> None:
    line = read_line(name, options)
    check_combination(line)
    transcript, files, seconds = (_load if "-l" in line.general else _build)(line, args)
    trained = transcript.trained
    if "-g" in line.general:
        text = trained.learner.graph(trained.model, trained.header)
    else:
        text = _text(line, args, transcript, files[-1], seconds)
    if path := line.general.get("-d"):
        write_model(trained, path)
        say(f"wrote {path} in wekatwin's model format, which WEKA itself cannot load")
    print(text)


def _text(
    line: Line, args: argparse.Namespace, transcript: Transcript, tested: Dataset, seconds: float
) -> str:
    given, listing, header = line.general, line.listing, transcript.trained.header
    figures = _figures(line, header)
    text = "" if "-o" in given or listing else transcript.model(line.options, seconds)
    if {"-v", "-no-cv", "-split-percentage"} <= given.keys() and not listing:
        return text  # WEKA then skips the split
    if figures.costs is not None:
        text += f"\n=== Evaluation Cost Matrix ===\n\n{table_text(figures.costs)}"
    if listing:
        columns = tables.every_column(tested, args) if listing.columns else []
        return text + transcript.predictions(listing, columns)
    scores, answers = transcript.scores(figures)
    if answers and (path := given.get("-threshold-file")):
        label = _threshold_label(line, header)
        curve = threshold_curve(answers.proba[:, label], answers.labels == label, answers.weights)
        write_text(path, curve_text(curve, Path(path).suffix))
    return text + scores


def _figures(line: Line, header: Header) -> Figures:
    given = line.general
    return Figures(
        on_training="-v" not in given,
        by_class="-do-not-output-per-class-statistics" not in given,
        areas="-no-predictions" not in given,
        information="-k" in given,
        costs=read_cost_matrix(given["-m"], header.n_classes) if "-m" in given else None,
    )


def _threshold_label(line: Line, header: Header) -> int:
    labels = header.class_attribute.labels
    if not labels:
        raise DataError("A threshold curve needs a nominal class, and this one is numeric.")
    label = line.general.get("-threshold-label", labels[0])
    if label not in labels:
        raise DataError(f"-threshold-label {label}: the classes are {', '.join(labels)}.")
    return labels.index(label)


def _build(line: Line, args: argparse.Namespace) -> tuple[Transcript, list[Dataset], float]:
    """Also return the files, the tested one last, and the seconds that the building took."""
    learner = parse(joined([line.classifier, *line.options]))
    reading = reading_arguments(line.general, args)
    train = training_data(line.general["-t"], learner.takes_class, **reading)
    test = read_for(line.general["-T"], args, train) if "-T" in line.general else None
    files = [train] if test is None else [train, test]
    _check_early(line, files, Header.of(train.schema))
    job = job_for(learner, train, line.plan, test)
    rows, test_rows = Examples.of(train), None if job.test is None else Examples.of(job.test)
    started = perf_counter()
    row_by_row = "-force-batch-training" not in line.general
    trained = Trained.on(rows, learner, release_of(learner, args.weka_version), row_by_row)
    trained = replace(trained, ignored=tuple(args.ignore))
    return Transcript(trained, rows, test_rows, line.plan), files, perf_counter() - started


def _load(line: Line, args: argparse.Namespace) -> tuple[Transcript, list[Dataset], float]:
    kind, path = learner_class(line.classifier), Path(line.general["-l"])
    try:
        trained = read_model(path, args.weka_version)
    except UnopenedModelError as error:
        raise NoTwinError(str(error), f"The model in {path}") from None
    if type(trained.learner) is not kind:
        raise SchemeError(f"The model in {path} is {trained.learner.name}, not {kind.__name__}.")
    sources = [line.general[flag] for flag in ("-t", "-T") if flag in line.general]
    files = [read_for_model(source, args, trained) for source in sources]
    _check_early(line, files, trained.header)
    *train, test = (examples_for(trained, each) for each in files)
    started = perf_counter()
    if train:
        trained = _trained_further(trained, train[0])
    transcript = Transcript(trained, train[0] if train else None, test, line.plan)
    return transcript, files, perf_counter() - started


def _trained_further(trained: Trained, rows: Examples) -> Trained:
    learner = trained.learner
    if learner.name not in _ITERATIVE:
        rivals = [each._replace(model=learner.updated(each.model, rows)) for each in trained.rivals]
        return replace(trained, model=learner.updated(trained.model, rows), rivals=tuple(rivals))
    if trained.lacking:
        raise NoTwinError(f"{trained.lacking[0]} is not implemented.", trained.lacking[0])
    return replace(Trained.on(rows, learner, trained.release), ignored=trained.ignored)


def _check_early(line: Line, inputs: list[Dataset], header: Header) -> None:
    """Refuse before the work what could not be done after it."""
    given = line.general
    _figures(line, header)
    if {"-threshold-file", "-threshold-label"} & given.keys():
        _threshold_label(line, header)
    outputs = [Path(given[flag]) for flag in ("-d", "-threshold-file") if flag in given]
    for path in (*outputs, line.listing.file if line.listing else None):
        check_output(path, inputs, Path(given["-l"]) if "-l" in given else None)
