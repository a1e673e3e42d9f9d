"""Measure speed and memory. Each command prints ratios taken in one run; docs/speed.md has ours.

    python scripts/benchmark.py COMMAND [--help]

Needs a system with `os.wait4` (not Windows), and for WEKA a Java that has `javac`. Exits with 1 if
a target is missed. benchmark_arff.py times the reading of ARFF.
"""

import argparse
import sys

import benchmark_commands
import benchmark_large
import benchmark_python
import benchmark_schemes


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(function, runs=None):
        own = commands.add_parser(function.__name__, help=function.__doc__.splitlines()[0])
        own.set_defaults(function=function)
        if runs:
            own.add_argument("--runs", type=int, default=runs, help="the best of these counts")
        return own

    for function in (benchmark_schemes.schemes, benchmark_schemes.baselines):
        command(function, runs=1).add_argument("--weka-version", default="3.9")
    command(benchmark_python.forest, runs=3)
    command(benchmark_python.one_row, runs=500)
    command(benchmark_python.sparse).add_argument("file", help="a large sparse ARFF file")
    command(benchmark_large.aeon, runs=2)
    command(benchmark_commands.study).add_argument(
        "--whole", action="store_true", help="all 11 noise levels, not just two"
    )
    command(benchmark_large.threads, runs=2)
    command(benchmark_large.scaling, runs=3)
    command(benchmark_large.memory).add_argument(
        "--weka-members", type=int, default=1, help="WEKA's forest; ours has 10 (default: 1)"
    )
    command(benchmark_commands.startup, runs=3)

    options = vars(parser.parse_args())
    verdicts = list(options.pop("function")(**options))
    print()
    for verdict in verdicts:
        print(verdict)
    return int(not all(verdict.met for verdict in verdicts))


if __name__ == "__main__":
    sys.exit(main())
