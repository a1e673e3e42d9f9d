"""`wekatwin train`: fit one scheme to all of a data set, and save the model."""

import argparse
from dataclasses import replace
from pathlib import Path

from wekatwin.cli import options
from wekatwin.errors import DataError, SchemeError
from wekatwin.text_table import table


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("data", metavar="DATA", help=options.DATA_HELP)
    parser.add_argument("--scheme", required=True, action=options.Once, help=options.SCHEME_HELP)
    parser.add_argument(
        "--model", required=True, metavar="FILE", type=Path, help="where to write the model"
    )
    options.add_filter_option(parser, "DATA, and saved in the model")
    options.add_version_option(parser)
    options.add_data_options(parser)


def run(args: argparse.Namespace) -> int:
    from wekatwin.api.filtering import behind_filters
    from wekatwin.data.examples import Examples
    from wekatwin.data.sources import training_data
    from wekatwin.learners.command_line import parse
    from wekatwin.learners.schemes import release_of
    from wekatwin.learners.trained import Trained
    from wekatwin.storage.model_file import write_model

    if options.names_python_object(args.scheme):
        raise SchemeError("A model file holds only WEKA's classifiers, not one from Python code.")
    learner = parse(behind_filters(args.scheme, args.filter, args.weka_version))
    release = release_of(learner, args.weka_version)
    data = training_data(args.data, learner.takes_class, **options.data_arguments(args))
    options.check_output(args.model, [data])
    examples = Examples.of(data)
    try:
        trained = Trained.on(examples, learner, release)
    except DataError as error:
        raise DataError(f"{data.name}: {error}") from None
    write_model(replace(trained, ignored=tuple(args.ignore)), args.model)

    heading = [
        ["Scheme:", learner.describe(release)],
        ["Data:", f"{data.name}, {len(data)} rows, class {data.schema.class_attribute.name!r}"],
        ["Engine:", f"wekatwin, as WEKA {release.name}"],
        ["Model:", str(args.model)],
    ]
    print(table(heading, "<<"))
    if text := trained.text():
        print("\n" + text.strip("\n"))
    return 0
