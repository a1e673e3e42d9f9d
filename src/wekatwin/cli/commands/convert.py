"""`wekatwin convert`: ARFF to CSV and back, through filters if any are named."""

import argparse

from wekatwin.cli import options


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_file_to_file(parser)
    options.add_filter_option(parser, "the whole file")
    options.add_version_option(parser)


def run(args: argparse.Namespace) -> int:
    data = options.read_one(args.source, args)
    options.check_output(args.out, [data])
    for scheme in args.filter:
        from wekatwin.api.weka_filter import weka_filter

        data = weka_filter(data, scheme, weka_version=args.weka_version)
    options.write_out(data, args)
    return 0
