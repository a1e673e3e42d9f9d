"""Write docs/options.md from the options that each classifier, filter and other scheme declares."""

from collections.abc import Iterator
from pathlib import Path

from wekatwin.learners.base import Learner
from wekatwin.release import RELEASES
from wekatwin.schemes.classifier import Classifier
from wekatwin.schemes.nested import Members, Nested
from wekatwin.schemes.options import Choice, Option, Spelling, Switch, Tag
from wekatwin.schemes.registry import every
from wekatwin.schemes.scheme import Scheme

PAGE = Path(__file__).parents[1] / "docs" / "options.md"
INTRODUCTION = """\
# Options

<!-- scripts/option_table.py writes this page. -->

These are the classes and options that have a twin. Any other runs on [real WEKA](real-weka.md).
[From WEKA](from-weka.md#options) has notes, and the options that change only a model's text.
A classifier has Python parameters. All the others are named by their command lines, in Python too,
so their tables give each flag with its default.
"""


def kinds() -> list[type[Scheme]]:
    """Return Learner, and each kind of scheme that an option can hold, such as Filter."""
    found: list[type[Scheme]] = [Learner]
    for kind in found:  # it grows meanwhile
        for declared in (option for each in every(kind) for option in each.options().values()):
            if isinstance(declared, Nested) and declared.kind not in (Classifier, *found):
                found.append(declared.kind)
    return [Learner, *sorted(found[1:], key=lambda kind: kind.package)]


def by_name(kind: type[Scheme]) -> list[type[Scheme]]:
    return sorted(every(kind), key=lambda each: each.weka_class.rpartition(".")[2].lower())


def since(what: Option | type[Scheme]) -> str:
    return f" (from {what.since})" if what.since else ""


def default_text(declared: Option) -> str:
    if isinstance(declared, Members):
        return declared.default_scheme[0].short_name()
    if isinstance(declared, Nested) and not isinstance(declared.default, str):
        return declared.default_scheme.short_name()
    return f"{declared.default:g}" if isinstance(declared.default, float) else str(declared.default)


def parameter_cells(name: str, declared: Option) -> Iterator[list[str]]:
    """Yield WEKA's flag, the parameter, and its default."""
    flag = f"`{declared.flag}`" if declared.flag else "none"
    if isinstance(declared, Choice):
        for choice, value in declared.selects.items():
            yield [f"`{choice}`", f'`{name}="{value}"`{since(declared)}', ""]
    elif isinstance(declared, Switch):
        yield [flag, f"`{name}={not declared.default}`{since(declared)}", ""]
    else:
        yield [flag, f"`{name}`{since(declared)}", default_text(declared)]


def classifier_rows() -> Iterator[list[str]]:
    yield ["Class", "WEKA", "Parameter", "Default"]
    for learner in by_name(Learner):
        title = f"**{learner.__name__}**{since(learner)}"
        if learner.regresses:
            title += ", for a numeric class too" if learner.classifies else ", for a numeric class"
        lines = [line for option in learner.options().items() for line in parameter_cells(*option)]
        for number, line in enumerate(lines or [["none", "", ""]]):
            yield ["" if number else title, *line]


def flag_text(declared: Option) -> str:
    words = list(declared.flags)
    if isinstance(declared, Tag):
        words = declared.words(declared.default, Spelling(RELEASES["3.9"], "plain"))
    elif declared.takes_value:
        words.append("…" if declared.default in ("", None) else default_text(declared))
    return f"`{' '.join(words)}`{since(declared)}"


def command_line_rows(kind: type[Scheme]) -> Iterator[list[str]]:
    yield ["Class", "Options"]
    for scheme in by_name(kind):
        flags = ", ".join(map(flag_text, scheme.options().values()))
        yield [f"**{scheme.short_name()}**{since(scheme)}", flags or "none"]


def page() -> str:
    sections = [INTRODUCTION]
    for kind in kinds():
        heading, *rows = classifier_rows() if kind is Learner else command_line_rows(kind)
        lines = [f"| {' | '.join(row)} |" for row in (heading, ["---"] * len(heading), *rows)]
        plural = f"{kind.noun}es" if kind.noun.endswith("ch") else f"{kind.noun}s"
        sections.append(f"## {plural.capitalize()}\n\n" + "\n".join(lines) + "\n")
    return "\n".join(sections)


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
