"""`wekatwin convert`: ARFF to CSV and back."""

import argparse

from wekatwin.cli.options import add_file_to_file, check_output, read_one, write_out


def configure(parser: argparse.ArgumentParser) -> None:
    add_file_to_file(parser)


def run(args: argparse.Namespace) -> int:
    data = read_one(args.source, args)
    check_output(args.out, [data])
    write_out(data, args)
    return 0
