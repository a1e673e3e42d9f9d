"""Measure speed and memory, as ratios taken in one run. docs/speed.md has our figures.

    python scripts/benchmarks paper start-up    # groups of table.py
    python scripts/benchmarks "IBk -K 3"        # one row, or any other scheme against WEKA

Needs Linux or macOS, and a Java that has a compiler. Exits with 1 if a target is missed.
"""

import sys
from subprocess import CalledProcessError

from measures import against_weka
from table import GROUPS, Row

from wekatwin.errors import WekatwinError


def rows_named(name: str) -> list[Row]:
    known = [row for rows in GROUPS.values() for row in rows if row.subject == name]
    return GROUPS.get(name) or list(dict.fromkeys(known)) or [Row(against_weka, name)]


def report(row: Row) -> bool:
    """Print a row's figure, and return whether it meets its target."""
    name = f"{row.measure.__name__.replace('_', ' ')}: {row.subject}"
    try:
        value, detail = row.measure(row.subject)
    except (WekatwinError, CalledProcessError, ImportError) as error:
        print(f"FAILED  {name}: {getattr(error, 'stderr', None) or error}", flush=True)
        return False
    if row.at_most is None:
        met, target = value >= row.at_least, f"at least {row.at_least}"
    else:
        met, target = value <= row.at_most, f"at most {row.at_most}"
    print(f"{'met' if met else 'MISSED':7}{value:6.2f} ({target})  {name}. {detail}", flush=True)
    return met


if len(sys.argv) == 1 or sys.argv[1] in ("-h", "--help"):
    print(f"{__doc__}\nThe groups: {', '.join(GROUPS)}")
else:
    outcomes = [report(row) for name in sys.argv[1:] for row in rows_named(name)]
    sys.exit(int(not all(outcomes)))
