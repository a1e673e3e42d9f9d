"""`wekatwin run`: stand in for `java`, with WEKA's flags and WEKA's output."""

import argparse

from wekatwin.cli import options
from wekatwin.errors import SchemeError
from wekatwin.schemes.pasted import (
    check_typography,
    split_words,
    with_key_spelt_out,
    without_launcher,
)

_OURS_WITH_VALUE = (
    *("--engine", "--weka-version", "--weka-jar", "--timeout"),
    *("--target", "--ignore", "--nominal", "--numeric", "--encoding"),
)
_HELP = """\
CLASS is any class of WEKA's that has a main method. `run CLASS -h` lists its options.
The general options of a classifier, before any `--`:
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
  -k, -m FILE            add information-theoretic figures; costs, by the matrix in FILE
  -threshold-file FILE   write the ROC curve, as .arff or .csv, of -threshold-label LABEL
  -no-predictions        leave out the areas under the curves
  -g                     print only the model's graph
  -d FILE, -l FILE       save the model, in wekatwin's format; load one
Those of a filter:
  -i FILE, -o FILE       the input and the output (default: the standard streams)
  -c N                   the class column, from 1, first or last (default: none)
  -decimal N             the decimals that are written (default: 6)
  -b -r FILE -s FILE     also filter a second input, as fitted to the first, to a second output
Those of an attribute evaluator:
  -i FILE, -c N          the input, and its class column (default: last)
  -s "SEARCH OPTIONS"    the search (default: Ranker)
  -x N, -n N             also select in so many training folds; their seed (default: 1)

example: wekatwin run weka.classifiers.trees.J48 -C 0.1 -t train.arff -T test.arff"""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s CLASS [OPTION ...]"
    parser.epilog, parser.formatter_class = _HELP, argparse.RawDescriptionHelpFormatter
    options.add_engine_option(parser)
    options.add_version_option(parser)
    options.add_data_options(parser)
    options.add_weka_options(parser)


def take_words(words: list[str]) -> tuple[list[str], list[str]]:
    """Return the words for the parser, and WEKA's, which it must not see."""
    ours, wekas = _sorted_out(words)
    # The whole line may be one word, and so is a key of the Experimenter's.
    if wekas and (len(wekas) == 1 or with_key_spelt_out(wekas[0]) != wekas[0]):
        more, wekas = _sorted_out([*split_words(with_key_spelt_out(wekas[0])), *wekas[1:]])
        ours += more
    return ours, wekas


def _sorted_out(words: list[str]) -> tuple[list[str], list[str]]:
    ours: list[str] = []
    wekas: list[str] = []
    remaining = iter(words)
    for word in remaining:
        if word in _OURS_WITH_VALUE:
            ours += [word, next(remaining, "")]
        elif word.partition("=")[0] in (*_OURS_WITH_VALUE, "--header", "--no-header"):
            ours.append(word)
        elif word.startswith("-Dfile.encoding="):
            ours += ["--encoding", word.partition("=")[2]]
            wekas.insert(0, word)  # among Java's flags
        elif word == "--help" or (word in ("-h", "-help") and not wekas):
            ours.append("--help")
        else:
            wekas.append(word)
    return ours, wekas


def run(args: argparse.Namespace) -> int:
    from wekatwin.api.engines import on_engine
    from wekatwin.cli.commands.run.real_weka import run_on_weka
    from wekatwin.cli.commands.run.twins import run_on_twin

    given = args.wekas_words
    words = without_launcher(given)
    launcher = given[: len(given) - len(words)]
    if not words or not words[0] or words[0].startswith("-"):
        raise SchemeError("Name the class first, as in `wekatwin run J48 -t train.arff`.")
    for word in filter(None, words):
        check_typography(word)
    name = words[0].removeprefix(".")
    on_engine(
        args.engine,
        lambda: run_on_twin(name, words[1:], args),
        lambda lack: run_on_weka(launcher, [name, *words[1:]], args, lack),
    )
    return 0
