"""Parse the command line, run one command, and turn errors into messages and exit codes.

Each command's module has `configure(parser)` and `run(args) -> int`. It imports the rest of the
package inside `run`, so that `--help` does not wait for NumPy.
"""

import argparse
import atexit
import gc
import io
import sys
import traceback
from collections.abc import Sequence
from importlib import import_module

from wekatwin.cli.compile_ahead import compiling_ahead
from wekatwin.cli.console import INTERRUPTED, interruptible, notices, reader_may_leave, say
from wekatwin.cli.options import rejoined
from wekatwin.errors import WekatwinError, WekaUnavailableError
from wekatwin.version import __version__

COMMANDS = {
    "run": "stand in for java: take a WEKA command line, and print what WEKA prints",
    "compare": "run schemes on our code and on real WEKA, and say whether they agree",
    "evaluate": "test one scheme or one saved model, and print WEKA's figures",
    "study": "run schemes over data sets and noise levels, and write a report",
    "report": "write a study's tables and figures again from its stored results",
    "train": "fit a scheme and save the model",
    "predict": "apply a saved model",
    "info": "describe a data set or a model file",
    "convert": "convert between ARFF and CSV, or filter a file",
    "noise": "write a copy of a data set with noise added",
    "doctor": "show which Java, WEKA releases and RotationForest were found, or compile now",
}


def main(argv: Sequence[str] | None = None) -> int:
    """Run `wekatwin` and return its exit code."""
    if argv is None:  # Python's last search for garbage would take a fifth of a small command
        atexit.register(gc.freeze)
    try:
        with interruptible():
            return _run(_parse(rejoined(sys.argv[1:] if argv is None else list(argv))))
    except KeyboardInterrupt:
        say("interrupted")
        return INTERRUPTED
    except WekatwinError as error:
        say(f"error: {error}")
        return 3 if isinstance(error, WekaUnavailableError) else 2
    except OSError as error:
        cause = f"{error.filename}: {error.strerror}" if error.filename else error
        say(f"error: {cause}")
        return 2
    except Exception as error:  # left to Python, the code would be 1, which means "different"
        traceback.clear_frames(error.__traceback__)  # frees what may have filled the memory
        what = "out of memory" if isinstance(error, MemoryError) else "unexpected failure"
        say(
            f"error: {what}. To report it, give your command, the version ({__version__}) "
            f"and these lines:\n{traceback.format_exc().rstrip()}"
        )
        return 4


def _parse(words: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="wekatwin",
        description="WEKA in Python, with WEKA's predictions and no Java.",
        epilog="Exit codes: 0 done, 1 a pair is different, 2 bad input, 3 WEKA is not available, "
        "4 an unexpected failure, 130 interrupted.",
    )
    parser.add_argument("--version", action="version", version=f"wekatwin {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        if words[:1] == [name]:
            module = import_module(f"wekatwin.cli.commands.{name}")
            module.configure(command)
            command.set_defaults(run=module.run, words=words)
            if name == "run":  # argparse would take WEKA's flags for its own
                ours, wekas = module.take_words(words[1:])
                return parser.parse_args([name, *ours], argparse.Namespace(wekas_words=wekas))
    return parser.parse_args(words)


def _schemes(args: argparse.Namespace) -> Sequence[str]:
    """The command lines that a command is likely to run. For `run`, each word may be one."""
    known = vars(args)
    given = known.get("scheme") or known.get("wekas_words") or known.get("usual_schemes", ())
    return [given] if isinstance(given, str) else given


def _run(args: argparse.Namespace) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):  # a pipe on Windows cannot show every label
        sys.stdout.reconfigure(errors="backslashreplace")
    code = 0
    try:
        with notices(), compiling_ahead(_schemes(args)), reader_may_leave(sys.stdout):
            code = args.run(args)
    except SystemExit as stop:
        raise RuntimeError("A classifier or a library tried to end the program.") from stop
    return code
