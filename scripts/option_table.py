"""Print the manual's table of options, for docs/from-weka.md, from the learners' declarations."""

from collections.abc import Iterator

from wekatwin.learners.base import Learner
from wekatwin.learners.registry import LEARNERS
from wekatwin.schemes.nested import Members, Nested
from wekatwin.schemes.options import Choice, Option, Switch


def entries(name: str, declared: Option) -> Iterator[str]:
    since = f" (from {declared.since})" if declared.since else ""
    if isinstance(declared, Choice):
        for flag, value in declared.selects.items():
            yield f'`{flag}` | `{name}="{value}"`{since} | '
    elif isinstance(declared, Switch):
        flag = f"`{declared.flag}`" if declared.flag else "none"
        yield f"{flag} | `{name}={not declared.default}`{since} | "
    elif isinstance(declared, Nested):
        default = declared.default_scheme
        default = default[0] if isinstance(declared, Members) else default
        yield f"`{declared.flag}` | `{name}` | {default.name}"
    elif declared.flag:
        yield f"`{declared.flag}` | `{name}`{since} | {declared.default}"


def rows(kind: type[Learner]) -> Iterator[str]:
    lines = [line for option in kind.options().items() for line in entries(*option)]
    title = f"`{kind.__name__}`"
    if kind.regresses:
        title += ", and its regressor"
    for number, line in enumerate(lines or ["none | | "]):
        yield f"| {'' if number else title} | {line} |".replace("  ", " ")


def table() -> str:
    heading = ["| Class | WEKA | Parameter | Default |", "|---|---|---|---|"]
    return "\n".join(heading + [row for kind in LEARNERS for row in rows(kind)])


if __name__ == "__main__":
    print(table())
