"""`wekatwin noise`: WEKA's AddNoise filter or another kind of noise, from file to file."""

import argparse

from wekatwin.cli import options
from wekatwin.errors import DataError


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_file_to_file(parser)
    parser.add_argument(
        "--noise",
        "-P",
        type=int,
        required=True,
        metavar="PERCENT",
        help="the level; for uniform noise, the share of each label's rows to change",
    )
    options.add_noise_model_option(parser)
    parser.add_argument("--seed", "-S", type=int, default=1, help="(default: 1)")
    column = parser.add_mutually_exclusive_group()
    column.add_argument(
        "--column",
        help="the nominal column to corrupt: a name, or a position from 0 (default: the class)",
    )
    column.add_argument(
        "-C", dest="index", help="the same as WEKA gives it: first, last, or a position from 1"
    )
    parser.add_argument(
        "--use-missing", "-M", action="store_true", help='treat "missing" as one more label'
    )


def run(args: argparse.Namespace) -> int:
    from wekatwin.api.noise import add_noise

    data, column = options.read_one(args.source, args), args.column
    options.check_output(args.out, [data])
    if args.index is not None:
        names = data.schema.names
        by_index = {"first": names[0], "last": names[-1]}
        by_index |= {str(number): name for number, name in enumerate(names, 1)}
        if (column := by_index.get(args.index.lower())) is None:
            raise DataError(
                f"-C must be first, last or a position from 1 to {len(names)}, not {args.index!r}."
            )
    model = options.noise_model_named(args.noise_model)
    noisy = add_noise(
        data, args.noise, args.seed, model=model, column=column, use_missing=args.use_missing
    )
    options.write_out(noisy, args)
    return 0
