"""A scheme's full line is what live WEKA prints for it, since models' texts hold that line."""

from contextlib import suppress
from dataclasses import replace

import pytest

import wekatwin as wt
from wekatwin.bridge.engine import shared_engine
from wekatwin.filters.base import Filter
from wekatwin.learners.command_line import parse
from wekatwin.learners.registry import LEARNERS
from wekatwin.release import RELEASES
from wekatwin.schemes.registry import every


def variants(kind):
    """The default, each option changed alone, and as many as go together."""
    together = kind()
    yield together
    for name, declared in kind.all_options().items():
        for value in declared.examples[:1]:
            with suppress(wt.SchemeError):
                yield replace(kind(), **{name: value})
            with suppress(wt.SchemeError):
                together = replace(together, **{name: value})
    yield together


@pytest.mark.weka
@pytest.mark.parametrize("kind", [*LEARNERS, *every(Filter)], ids=lambda kind: kind.__name__)
def test_the_full_line_is_wekas_and_reads_back(kind):
    release = RELEASES["3.9"]
    for scheme in variants(kind):
        if isinstance(scheme, Filter):
            scheme = replace(parse("FilteredClassifier"), filter=scheme)
        with suppress(wt.SchemeError):  # an option that only we have
            scheme.require_counterpart()
            line = scheme.full_line(release).strip()
            assert shared_engine(release).spell_out(line).strip() == line
            assert parse(line).full_line(release).strip() == line
