"""Find the parts of a package, so that a new learner or filter needs no line in a list."""

from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TypeVar

Kind = TypeVar("Kind")


@cache
def _modules(package: str) -> list[str]:
    folder = Path(import_module(package).__path__[0])
    paths = sorted(file.relative_to(folder).with_suffix("") for file in folder.rglob("[a-z]*.py"))
    return [".".join([package, *path.parts]) for path in paths]


def import_all(package: str) -> list[object]:
    """Import every module below `package`, and return them."""
    return [import_module(module) for module in _modules(package)]


def import_namesakes(package: str, name: str) -> None:
    """Import only the modules that are named after a class, as `zero_r` is after ZeroR."""
    for module in _modules(package):
        if module.rpartition(".")[2].replace("_", "") == name.lower():
            import_module(module)


def subclasses(base: type[Kind]) -> list[type[Kind]]:
    """Return our own classes below `base`, as far as they have been imported."""
    found = [kind for child in base.__subclasses__() for kind in (child, *subclasses(child))]
    return [kind for kind in dict.fromkeys(found) if kind.__module__.startswith("wekatwin.")]
