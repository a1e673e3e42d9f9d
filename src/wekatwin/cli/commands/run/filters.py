"""A filter's command line: read one table or two, and write them as WEKA prints them."""

import argparse
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path

import numpy as np

from wekatwin.cli import options
from wekatwin.cli.commands.run.flags import number_in, reading_arguments, taken
from wekatwin.data.arff.read import read_arff
from wekatwin.data.dataset import Dataset
from wekatwin.data.examples import Header
from wekatwin.data.sampling.java_text import cell_text, header_text, number_text
from wekatwin.data.schema import Attribute
from wekatwin.data.sources import as_dataset
from wekatwin.data.text_files import writing
from wekatwin.errors import USE_REAL_WEKA, DataError, NoTwinError, SchemeError
from wekatwin.filters.base import Filter
from wekatwin.filters.datasets import as_later_batch, filtered_batches
from wekatwin.release import Release, release_named
from wekatwin.schemes.parser import parse_scheme
from wekatwin.schemes.pasted import joined

KIND = Filter
#: The flags that belong to no filter, and whether each takes a value.
_GENERAL_FLAGS = {"-b": False} | dict.fromkeys(["-i", "-o", "-r", "-s", "-c", "-decimal"], True)


def run(name: str, words: list[str], args: argparse.Namespace) -> None:
    given, own = taken(words, _GENERAL_FLAGS)
    filter = parse_scheme(Filter, joined([name, *own]))
    release = release_named(args.weka_version or "3.9")
    _check_combination(given, release)
    decimals = min(max(number_in(given, "-decimal", 6), 0), 340)  # Java's limits
    batches = _read(given, args)
    paths = [Path(given[flag]) if flag in given else None for flag in ("-o", "-s")]
    for path in paths:
        options.check_output(path, batches)
    try:
        filter.refuse_kinds(batches[0].schema.attributes, "relational")
        filtered = filtered_batches(filter, batches, release, check_rows=False)
    except NoTwinError as lack:
        if "-i" in given:
            raise
        why = str(lack).removesuffix(USE_REAL_WEKA).strip()
        raise DataError(f"{why} Real WEKA can take over if the file is named with -i.") from None
    for data, path in zip(filtered, paths, strict=False):
        with writing(path or sys.stdout) as file:
            file.write(header_text(Header.of(data.schema, data.relation)) + "\n")
            file.writelines(_lines(data, release, decimals))


def _check_combination(given: Mapping[str, str], release: Release) -> None:
    if "-b" in given and not ("-i" in given and "-r" in given):
        raise SchemeError("-b needs the file to fit the filter to as -i, and a second one as -r.")
    if "-b" not in given and ("-r" in given or "-s" in given):
        raise SchemeError("-r and -s name a second input and output, and need -b.")
    outputs = [Path(given[flag]).resolve() for flag in ("-o", "-s") if flag in given]
    if len(set(outputs)) < len(outputs):
        raise SchemeError("-o and -s name the same file, so one table would be lost.")
    if "-decimal" in given and not release.is_at_least("3.8.0"):
        raise SchemeError(f"WEKA {release.name} has no option -decimal.")


def _read(given: Mapping[str, str], args: argparse.Namespace) -> list[Dataset]:
    """Unlike for a classifier, there is no class unless it is named."""
    reading = reading_arguments(given, args)
    if reading["target"] is None and "-c" not in given:
        reading["target"] = False
    if "-i" not in given:
        del reading["header"]
        return [read_arff(sys.stdin.buffer, **reading)]
    first = as_dataset(given["-i"], **reading)
    if "-b" not in given:
        return [first]
    return [first, as_later_batch(options.read_for(given["-r"], args, first), first)]


def _lines(data: Dataset, release: Release, decimals: int) -> Iterator[str]:
    attributes = data.schema.attributes
    is_string = np.array([each.kind == "string" for each in attributes])

    def text(value: float, attribute: Attribute) -> str:
        if attribute.kind == "numeric" and value == value:
            return number_text(value, release, decimals)
        return cell_text(value, attribute, release)

    for values, weight, is_sparse in zip(*data.rows, strict=True):
        if is_sparse:
            stored = np.flatnonzero((values != 0) | is_string).tolist()
            cells = (f"{at} {text(float(values[at]), attributes[at])}" for at in stored)
            line = "{" + ",".join(cells) + "}"
        else:
            line = ",".join(map(text, values.tolist(), attributes))
        if weight != 1:
            line += ",{" + number_text(float(weight), release, decimals) + "}"
        yield line + "\n"
