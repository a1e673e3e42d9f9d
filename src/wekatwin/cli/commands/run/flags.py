"""Sort a WEKA command line's words into the classifier's and the general options."""

import argparse
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from wekatwin.cli.options import data_arguments
from wekatwin.data.columns import positions_of
from wekatwin.errors import USE_REAL_WEKA, DataError, NoTwinError, SchemeError
from wekatwin.evaluation.protocols import CrossValidation, Plan, Split, WholeFile
from wekatwin.evaluation.text.predictions import Listing
from wekatwin.evaluation.text.threshold_file import FORMATS
from wekatwin.schemes.pasted import GENERAL_FLAGS, split_words

Number = TypeVar("Number", int, float)

_LACKING = {
    "-h": "the list of options",
    "-help": "the list of options",
    "-r": "the margins' distribution",
    "-z": "the model as Java source",
    "-xml": "options from an XML file",
    "-toggle": "a choice of figures",
    "-output-models-for-training-splits": "each fold's model",
    "-continue-iterating": "more rounds for a saved model",
    "-clean-up": "more rounds for a saved model",
}
#: Pairs that WEKA refuses too.
_EXCLUSIVE = [
    ("-split-percentage", "-x"),
    ("-split-percentage", "-T"),
    ("-no-cv", "-T"),
    ("-l", "-x"),
    ("-no-predictions", "-p"),
    ("-no-predictions", "-classifications"),
    ("-threshold-file", "-p"),
    ("-threshold-file", "-classifications"),
    ("-threshold-file", "-no-predictions"),
    ("-classifications", "-p"),
    ("-classifications", "-distribution"),
]
_NEEDS = {"-preserve-order": "-split-percentage", "-distribution": "-p", "-l": "-T", "-k": "-t"}
_PLAIN_FLAGS = {
    "-p": True,
    "-decimals": True,
    "-file": True,
    "-distribution": False,
    "-suppress": False,
}
_OUTPUTS = "weka.classifiers.evaluation.output.prediction"


class Line(NamedTuple):
    classifier: str
    #: The classifier's own options, as they were typed.
    options: list[str]
    #: Each general option that is given, with its value or "".
    general: dict[str, str]

    @property
    def plan(self) -> Plan:
        given, seed = self.general, number_in(self.general, "-s", 1)
        if "-split-percentage" in given:
            percent = number_in(given, "-split-percentage", 0.0)
            return Split(percent, "-preserve-order" in given, seed=seed)
        if "-T" in given or "-no-cv" in given:
            return WholeFile()
        return CrossValidation(number_in(given, "-x", 10), seed=seed)

    @property
    def listing(self) -> Listing | None:
        if "-classifications" in self.general:
            return _listing(self.general["-classifications"])
        if (columns := self.general.get("-p")) is None:
            return None
        return Listing(None, None if columns == "0" else columns, "-distribution" in self.general)


def read_line(classifier: str, words: Sequence[str]) -> Line:
    general, options = taken(words, GENERAL_FLAGS)
    for word in options:
        if word in _LACKING:
            message = f"The option {word} ({_LACKING[word]}) is not implemented. {USE_REAL_WEKA}"
            raise NoTwinError(message, f"The option {word}")
        if word in ("-t", "-T", "-l"):
            raise SchemeError(f"Move {word} before the `--`: what follows that is the member's.")
    return Line(classifier, options, general)


def reading_arguments(given: Mapping[str, str], args: argparse.Namespace) -> dict[str, Any]:
    """Our flags for reading data, and WEKA's -c, as keyword arguments of `as_dataset`."""
    arguments, text = data_arguments(args), given.get("-c", "last")
    if "-c" in given and args.target is not None:
        raise SchemeError("-c and --target both name the class. Leave one of them out.")
    if text in ("last", "-1"):
        return arguments
    position = 1 if text == "first" else number_in(given, "-c", 1)
    if position < 1:
        raise SchemeError(f"-c {text}: WEKA counts columns from 1.")

    def ignored(names: Sequence[str]) -> set[int]:
        if position > len(names):  # the reader would count from 0
            raise DataError(f"-c {position} lies beyond the {len(names)} columns")
        return positions_of(args.ignore, names)

    return arguments | {"target": position - 1, "ignore": ignored}


def check_combination(line: Line) -> None:
    given = line.general
    if "-t" not in given and "-l" not in given:
        raise SchemeError(
            "Give a training file with -t, or a model with -l and a test file with -T."
        )
    for first, second in _EXCLUSIVE:
        if first in given and second in given:
            raise SchemeError(f"{first} does not go with {second}. Leave one of them out.")
    for flag, needed in _NEEDS.items():
        if flag in given and needed not in given:
            raise SchemeError(f"{flag} needs {needed}.")
    if path := given.get("-threshold-file"):
        if {"-v", "-no-cv"} <= given.keys():
            raise SchemeError(
                "With -v and -no-cv nothing is tested, so there is no threshold curve."
            )
        if Path(path).suffix not in FORMATS:
            lacking = "A -threshold-file other than .arff or .csv"
            raise NoTwinError(f"{lacking} is not implemented. {USE_REAL_WEKA}", lacking)
    if "-l" in given and line.options:
        raise SchemeError(f"A saved model has its options. Leave out {' '.join(line.options)}.")


def taken(words: Sequence[str], flags: Mapping[str, bool]) -> tuple[dict[str, str], list[str]]:
    """Return those of `flags` that precede any `--`, with their values, and the other words."""
    given: dict[str, str] = {}
    others: list[str] = []
    remaining = iter(words)
    for word in remaining:
        if word == "--":
            others += [word, *remaining]
        elif word not in flags:
            others.append(word)
        elif word in given:
            raise SchemeError(f"The option {word} is given twice.")
        else:
            given[word] = next(remaining, "") if flags[word] else ""
            if flags[word] and (not given[word] or given[word] in flags):
                raise SchemeError(f"The option {word} needs a value.")
    return given, others


def number_in(given: Mapping[str, str], flag: str, default: Number) -> Number:
    try:
        return type(default)(given.get(flag, default))
    except ValueError:
        raise SchemeError(f"{given[flag]!r} is not a valid value for {flag}.") from None


def _listing(text: str) -> Listing:
    name, *words = split_words(text) or [text]
    is_csv = f".{_OUTPUTS}.CSV".endswith("." + name.removeprefix("."))
    if not (is_csv or f".{_OUTPUTS}.PlainText".endswith("." + name.removeprefix("."))):
        message = f"-classifications {name} is not implemented; PlainText and CSV are."
        raise NoTwinError(f"{message} {USE_REAL_WEKA}", f"-classifications {name}")
    flags = _PLAIN_FLAGS | {"-use-tab": False} if is_csv else _PLAIN_FLAGS
    given, unknown = taken(words, flags)
    if unknown:
        raise SchemeError(f"{name} has no option {unknown[0]} (it has {', '.join(flags)}).")
    separator = "\t" if "-use-tab" in given else ","
    return Listing(
        separator=separator if is_csv else None,
        columns=given.get("-p"),
        distribution="-distribution" in given,
        decimals=min(max(number_in(given, "-decimals", 3), 0), 340),  # Java's limits
        file=Path(given["-file"]) if "-file" in given else None,
        suppress="-suppress" in given,
    )
