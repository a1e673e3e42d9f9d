"""Parse the command line, run one command, and turn errors into messages and exit codes.

Each command's module has `configure(parser)` and `run(args) -> int`. It imports the rest of the
package inside `run`, so that `--help` does not wait for NumPy.
"""

import argparse
import io
import os
import sys
import warnings
from collections.abc import Sequence
from importlib import import_module

from wekatwin.errors import WekatwinError, WekaUnavailableError
from wekatwin.version import __version__

COMMANDS = {
    "compare": "run schemes on our code and on real WEKA, and say whether they agree",
    "evaluate": "cross-validate one scheme and print WEKA's figures",
    "study": "run schemes over data sets and noise levels, and write a report",
    "report": "write a study's tables and figures again from its stored results",
    "train": "fit a scheme and save the model",
    "predict": "apply a saved model",
    "info": "describe a data set",
    "convert": "convert between ARFF and CSV",
    "noise": "write a copy of a data set with WEKA's AddNoise applied",
    "doctor": "show which Java, WEKA releases and RotationForest were found",
}


def main(argv: Sequence[str] | None = None) -> int:
    """Run `wekatwin` and return its exit code."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # a pipe on Windows cannot show every label
        sys.stdout.reconfigure(errors="backslashreplace")
    words = sys.argv[1:] if argv is None else list(argv)
    parser = argparse.ArgumentParser(
        prog="wekatwin",
        description="WEKA's Random Subspace and Rotation Forest, with WEKA's predictions.",
        epilog="Exit codes: 0 done, 1 a pair is different, 2 bad input, 3 WEKA is not available.",
    )
    parser.add_argument("--version", action="version", version=f"wekatwin {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        if words[:1] == [name]:
            module = import_module(f"wekatwin.cli.commands.{name}")
            module.configure(command)
            command.set_defaults(run=module.run, words=words)
    args = parser.parse_args(words)

    from wekatwin.cli.console import interruptible, notices, say

    try:
        with notices(), interruptible(), warnings.catch_warnings():
            warnings.showwarning = lambda message, *_, **__: say(f"warning: {message}")
            code: int = args.run(args)
            sys.stdout.flush()
            return code
    except WekatwinError as error:
        say(f"error: {error}")
        return 3 if isinstance(error, WekaUnavailableError) else 2
    except BrokenPipeError:  # the reader, such as `head`, has all that it wants
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except OSError as error:
        say(f"error: {error.filename}: {error.strerror}" if error.filename else f"error: {error}")
        return 2
    except KeyboardInterrupt:
        say("interrupted")
        return 130
