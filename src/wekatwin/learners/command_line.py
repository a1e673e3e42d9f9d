"""Read a classifier's command line."""

from wekatwin.learners.base import Learner
from wekatwin.schemes.parser import parse_scheme
from wekatwin.schemes.registry import class_named


def parse(command: str) -> Learner:
    """Read a WEKA command line, with or without package names, or a line that holds one.

    >>> parse("meta.RandomSubSpace -P 0.3 -num-slots 1 -W IBk -- -K 3 -W 0").label
    'RandomSubSpace -P 0.3 -W IBk -- -K 3'
    """
    return parse_scheme(Learner, command)


def learner_class(name: str) -> type[Learner]:
    return class_named(Learner, name)
