"""Hand a WEKA command line to the module of this package that runs its kind of class.

Such a module has `KIND`, a kind of Scheme, and `run(name, options, args)`, which prints what WEKA
prints. For whatever it lacks it raises NoTwinError, before it prints, writes or reads standard
input: real WEKA may then take the line.
"""

import argparse
from importlib import import_module
from itertools import pairwise
from pathlib import Path

from wekatwin.data.text_files import format_of
from wekatwin.errors import USE_REAL_WEKA, NoTwinError
from wekatwin.schemes.registry import class_named

#: By WEKA's package. A name without its package is tried in this order.
_MODULES = {"classifiers": "classifiers", "filters": "filters", "attributeSelection": "selection"}
#: The flags that name a data file, and the formats that only WEKA reads.
DATA_FLAGS = ("-t", "-T", "-i", "-r")
_WEKAS_FORMATS = (".xrff", ".libsvm", ".json", ".names", ".m", ".bsi")


def run_on_twin(name: str, options: list[str], args: argparse.Namespace) -> None:
    for flag, value in pairwise(options):
        if flag in DATA_FLAGS and (suffix := format_of(Path(value))) in _WEKAS_FORMATS:
            lacking = f"The reader of {suffix} files"
            raise NoTwinError(f"{lacking} is not implemented. {USE_REAL_WEKA}", lacking)
    packages = [package for package in _MODULES if package in name.split(".")]
    if not packages and name.startswith("weka."):
        raise NoTwinError(f"{name} is unknown or not implemented. {USE_REAL_WEKA}", name)
    lacks = []
    for package in packages or _MODULES:
        module = import_module(f"{__package__}.{_MODULES[package]}")
        try:
            class_named(module.KIND, name)
        except NoTwinError as lack:
            lacks.append(lack)
        else:
            return module.run(name, options, args)
    raise next((lack for lack in lacks if "Did you mean" in str(lack)), lacks[0])
