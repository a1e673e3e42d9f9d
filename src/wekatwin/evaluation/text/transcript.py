"""What `java CLASSIFIER -t FILE ...` does and prints, in the order of WEKA's `evaluateModel`."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from time import perf_counter
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wekatwin.arrays import Codes, Floats
from wekatwin.data.examples import Examples
from wekatwin.data.sampling.java_text import trimmed
from wekatwin.evaluation.protocols import Plan, Split, WholeFile
from wekatwin.evaluation.text.predictions import Column, Listing
from wekatwin.files import write_text
from wekatwin.learners.model import Model
from wekatwin.learners.rules.zero_r import ZeroRModel
from wekatwin.learners.trained import Trained
from wekatwin.schemes.scheme import Context
from wekatwin.scores.extras import cost_lines, information_lines
from wekatwin.scores.metrics import Metrics, measure_any
from wekatwin.scores.summary import summary_text


class Figures(NamedTuple):
    """Which figures to print."""

    on_training: bool
    by_class: bool
    #: The areas under the ROC and precision-recall curves.
    areas: bool
    information: bool
    costs: Floats | None


class Answers(NamedTuple):
    """Each array has one line a prediction, in the order of testing."""

    proba: Floats
    priors: Floats
    labels: NDArray[Any]
    weights: Floats


class _Part(NamedTuple):
    """A model, the rows that it was trained on if they are known, and the rows to test it on."""

    model: Model | Trained
    train: Examples | None
    test: Examples
    #: The test rows' positions in their file, unless they are all of it.
    positions: Codes | slice = slice(None)


@dataclass(frozen=True)
class Transcript:
    """The sections of one run."""

    #: Built on all of `train`, or loaded.
    trained: Trained
    train: Examples | None
    test: Examples | None
    plan: Plan

    def model(self, options: list[str], seconds: float) -> str:
        """`options` are the classifier's, as they were typed."""
        typed = "".join(f'"{word}" ' if " " in word else f"{word} " for word in options if word)
        text = self.trained.text() or self._description()
        return (
            (f"\nOptions: {typed}\n" if typed else "")
            + f"\n=== Classifier model (full training set) ===\n\n{text}\n"
            + f"\nTime taken to build model: {trimmed(seconds, 2)} seconds\n"
        )

    def scores(self, figures: Figures) -> tuple[str, Answers | None]:
        """The figures for the training rows, if they are wanted, and then for the test mode.

        Also return the predictions behind the last figures.
        """
        sections: list[tuple[str, Answers]] = []
        model: Model | Trained = self.trained
        if figures.on_training and self.train is not None:
            part = _Part(model, self.train, self.train)
            sections.append(self._section(iter([part]), "training data", figures))
            if self.test is not None:  # the same model goes on, and an IBk is no longer as it was
                model = self.trained.model.after_predicting(self.train.unlabelled())
        if self._mode != "training data":
            sections.append(self._section(self._parts(model), self._mode, figures))
        return "".join(text for text, _ in sections), sections[-1][1] if sections else None

    def predictions(self, listing: Listing, columns: list[Column]) -> str:
        """`columns` are all those of the tested rows' file."""
        is_folded = self._mode == "cross-validation"
        # Outside a cross-validation WEKA leaves the class in the row, which a sparse IBk notices.
        answers = (
            (
                rows,
                test.y,
                model.predict(test.unlabelled() if is_folded else test, in_sequence=True),
            )
            for model, _, test, rows in self._parts(self.trained)
        )
        lines = listing.text(self.trained.header, columns, answers)
        if listing.file:
            write_text(listing.file, f"{lines}\n")
        title = f"Predictions {'under' if is_folded else 'on'} {self._mode}"
        return f"\n\n=== {title} ===\n\n{'' if listing.suppress else lines}"

    def _description(self) -> str:
        return (
            f"{self.trained.learner.describe(self.trained.release)}\n\n"
            "This model's file lacks what WEKA's text shows. Train it again to print it.\n"
        )

    @property
    def _mode(self) -> str:
        if isinstance(self.plan, WholeFile):
            return "training data" if self.test is None else "test data"
        return "test split" if isinstance(self.plan, Split) else "cross-validation"

    def _parts(self, whole: Model | Trained) -> Iterator[_Part]:
        train, context = self.train, Context(self.trained.release)
        if self.test is not None:
            yield _Part(whole, train, self.test)
        elif train is not None and isinstance(self.plan, WholeFile):
            yield _Part(whole, train, train)
        elif train is not None:
            for train_rows, test_rows in self.plan.parts(train, len(train.y), self.plan.seed):
                own = train.take(train_rows)
                model = self.trained.learner.build(own, context)
                yield _Part(model, own, train.take(test_rows), test_rows)

    def _section(self, parts: Iterator[_Part], mode: str, figures: Figures) -> tuple[str, Answers]:
        header, is_folded = self.trained.header, mode == "cross-validation"
        if not is_folded:  # only a cross-validation's time includes the building
            parts = iter(list(parts))
        started = perf_counter()
        answers = _answers(parts)
        seconds = trimmed(perf_counter() - started, 2)
        task, title = f"test model on {mode}", f"Error on {mode}"
        if is_folded:
            task = "perform cross-validation"
            title = "Cross-validation" if header.is_regression else "Stratified cross-validation"
        gap, summary = "\n" * (3 if is_folded else 2), self._summary(answers, title, figures)
        return f"\nTime taken to {task}: {seconds} seconds{gap}{summary}", answers

    def _summary(self, answers: Answers, title: str, figures: Figures) -> str:
        metrics, extras = measure_any(*answers, self.trained.release), []
        if figures.costs is not None:
            extras += cost_lines(answers.proba, answers.labels, answers.weights, figures.costs)
        if isinstance(metrics, Metrics) and figures.information:
            extras += information_lines(*answers)
        if isinstance(metrics, Metrics) and not figures.areas:
            metrics = _without_areas(metrics)
        labels, relative = self.trained.header.class_attribute.labels, self.train is not None
        return summary_text(
            metrics, labels, title, relative=relative, by_class=figures.by_class, extras=extras
        )


def _answers(parts: Iterator[_Part]) -> Answers:
    answers = []
    for model, train, test, _ in parts:
        proba = model.predict(test.unlabelled(), in_sequence=True)
        prior = np.nan if train is None else ZeroRModel.of(train).prior
        answers.append((proba, np.broadcast_to(prior, proba.shape), test.y, test.weights))
    return Answers(*map(np.concatenate, zip(*answers, strict=True)))


def _without_areas(metrics: Metrics) -> Metrics:
    none = np.full_like(metrics.roc_area, np.nan)
    return replace(
        metrics, roc_area=none, prc_area=none, weighted_roc_area=np.nan, weighted_prc_area=np.nan
    )
