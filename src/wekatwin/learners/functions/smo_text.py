"""A support vector machine as WEKA 3.9 prints it."""

from collections.abc import Iterator

from wekatwin.data.examples import Header
from wekatwin.data.sampling.java_text import aligned, trimmed
from wekatwin.learners.functions.machine import Machine


def machine_text(machine: Machine, header: Header, is_linear: bool, scaling: str) -> str:
    sign = "-" if machine.bias > 0 else "+"
    bias = f" {sign} {aligned(machine.bias if machine.bias > 0 else -machine.bias, 12, 4)}"
    if is_linear:
        parts = [
            "Machine linear: showing attribute weights, not support vectors.",
            "".join(_weights(machine, header, scaling)) + bias,
        ]
    else:
        parts = [
            "".join(_support_vectors(machine, header)) + bias,
            f"Number of support vectors: {len(machine.vectors)}",
        ]
    counts = f"Number of kernel evaluations: {machine.misses}"
    if machine.hits >= 0 and machine.misses > 0:
        share = 1 - machine.misses / (machine.hits + machine.misses)
        counts += f" ({trimmed(share * 100, 3)}% cached)"
    return "\n\n".join(["BinarySMO", *parts, counts])


def _weights(machine: Machine, header: Header, scaling: str) -> Iterator[str]:
    scaled, joint = "" if scaling == "none" else f"({scaling}d) ", "   "
    for weight, column in zip(machine.vectors[0].tolist(), header.predictors, strict=True):
        if weight != 0:
            yield f"{joint}{aligned(weight, 12, 4)} * {scaled}{column.name}\n"
            joint = " + "


def _support_vectors(machine: Machine, header: Header) -> Iterator[str]:
    plus = ""
    for vector in machine.places.argsort():
        factor, cells = machine.factors[vector], [trimmed(x, 6) for x in machine.vectors[vector]]
        cells.insert(header.target, "")
        joint = plus if factor > 0 else " - "
        yield f"{joint}{aligned(abs(factor), 12, 4)} * <{' '.join(cells)}> * X]\n"
        plus = " + "
