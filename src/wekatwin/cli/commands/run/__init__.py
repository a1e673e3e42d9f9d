"""`wekatwin run`: stand in for `java`, with WEKA's flags and WEKA's output."""

import argparse

from wekatwin.cli import options

_OURS_WITH_VALUE = (
    "--weka-version",
    "--target",
    "--ignore",
    "--nominal",
    "--numeric",
    "--encoding",
)
_HELP = """\
WEKA's general options, before any `--`:
  -t FILE, -T FILE       the training file and the test file
  -c N                   the class column, from 1, or first (default: last)
  -x N, -s N             the folds (default: 10) and their seed (default: 1)
  -split-percentage P    train on this share; -preserve-order does not shuffle first
  -no-cv                 do not cross-validate
  -v, -o                 leave out the figures for the training rows; the model
  -do-not-output-per-class-statistics
  -p RANGE               print predictions, with these columns or 0; may add -distribution
  -classifications "PlainText|CSV [-p RANGE] [-distribution] [-decimals N] [-file FILE]
                    [-suppress] [-use-tab]"
  -d FILE, -l FILE       save the model, in wekatwin's format; load one

example: wekatwin run weka.classifiers.trees.J48 -C 0.1 -t train.arff -T test.arff"""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s CLASSIFIER [OPTION ...]"
    parser.epilog, parser.formatter_class = _HELP, argparse.RawDescriptionHelpFormatter
    options.add_version_option(parser)
    options.add_data_options(parser)


def take_words(words: list[str]) -> tuple[list[str], list[str]]:
    """Return the words for the parser, and WEKA's, which it must not see."""
    ours, wekas, remaining = [], [], iter(words)
    for word in remaining:
        if word in _OURS_WITH_VALUE:
            ours += [word, next(remaining, "")]
        elif word.partition("=")[0] in (*_OURS_WITH_VALUE, "--header", "--no-header"):
            ours.append(word)
        elif word.startswith("-Dfile.encoding="):
            ours += ["--encoding", word.partition("=")[2]]
        elif word in ("-h", "-help", "--help"):
            ours.append("--help")
        else:
            wekas.append(word)
    return ours, wekas


def run(args: argparse.Namespace) -> int:
    from wekatwin.cli.commands.run.flags import read_line
    from wekatwin.cli.commands.run.steps import output_of

    print(output_of(read_line(args.wekas_words), args))
    return 0
