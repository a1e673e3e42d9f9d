"""A support vector machine as WEKA prints it."""

from collections.abc import Iterator
from typing import NamedTuple

from wekatwin.data.examples import Header
from wekatwin.data.sampling.java_text import aligned, number_text
from wekatwin.learners.functions.machine import Machine
from wekatwin.release import Release


class MachinePrinter(NamedTuple):
    #: The columns that SMO's filters make.
    header: Header
    is_linear: bool
    scaling: str
    release: Release

    def machine(self, machine: Machine | None) -> str:
        if machine is None:
            return "BinarySMO: No model built yet.\n"
        sign, size = ("-", machine.bias) if machine.bias > 0 else ("+", -machine.bias)
        bias = f" {sign} {self._number(size)}"
        if self.is_linear:
            parts = [
                "Machine linear: showing attribute weights, not support vectors.",
                "".join(self._weights(machine)) + bias,
            ]
        else:
            parts = [
                "".join(self._support_vectors(machine)) + bias,
                f"Number of support vectors: {len(machine.vectors)}",
            ]
        return "\n\n".join(["BinarySMO", *parts, self._counts(machine.misses, machine.hits)])

    def calibrator(self, text: str | None) -> str:
        if not self.release.is_at_least("3.8.0"):
            return text or "No logistic model has been fit.\n"
        if text is None:
            return "No calibration model has been fit.\n"
        return f"Calibration model fit to the output:\n{text}"

    def _number(self, value: float) -> str:
        return aligned(value, 12, 4, self.release)

    def _counts(self, misses: int, hits: int) -> str:
        if misses == -1 and not self.release.is_at_least("3.8.0"):  # there was nothing to train
            misses = 0
        text = f"Number of kernel evaluations: {misses}"
        if hits < 0 or misses <= 0:
            return text
        percent = number_text((1 - misses / (hits + misses)) * 100, self.release, 3)
        return f"{text} ({percent}% cached)"

    def _weights(self, machine: Machine) -> Iterator[str]:
        scaled, joint = "" if self.scaling == "none" else f"({self.scaling}d) ", "   "
        for weight, column in zip(machine.vectors[0], self.header.predictors, strict=True):
            if weight != 0:
                yield f"{joint}{self._number(weight)} * {scaled}{column.name}\n"
                joint = " + "

    def _support_vectors(self, machine: Machine) -> Iterator[str]:
        plus = ""
        for vector in machine.places.argsort():
            cells = [number_text(cell, self.release) for cell in machine.vectors[vector].tolist()]
            cells.insert(self.header.target, "")
            factor = machine.factors[vector]
            joint = plus if factor > 0 else " - "
            yield f"{joint}{self._number(abs(factor))} * <{' '.join(cells)}> * X]\n"
            plus = " + "
