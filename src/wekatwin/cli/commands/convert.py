"""`wekatwin convert`: ARFF to CSV and back."""

import argparse
from pathlib import Path

from wekatwin.cli.options import DATA_HELP, add_data_options, check_output, read_one


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", metavar="IN", help=DATA_HELP)
    parser.add_argument(
        "out", metavar="OUT", type=Path, help="ends in .arff or .csv, and may add .gz"
    )
    add_data_options(parser)


def run(args: argparse.Namespace) -> int:
    from wekatwin.data.sources import write_dataset

    data = read_one(args.source, args)
    check_output(args.out, [data])
    write_dataset(data, args.out)
    return 0
