"""What `java CLASSIFIER -t FILE ...` does and prints, in the order of WEKA's `evaluateModel`."""

from collections.abc import Iterator
from dataclasses import dataclass
from time import perf_counter
from typing import NamedTuple

import numpy as np

from wekatwin.data.examples import Examples
from wekatwin.data.sampling.java_text import trimmed
from wekatwin.evaluation.protocols import Plan, Split, WholeFile
from wekatwin.evaluation.text.predictions import Listing
from wekatwin.files import write_text
from wekatwin.learners.base import Context
from wekatwin.learners.model import Model
from wekatwin.learners.rules.zero_r import ZeroRModel
from wekatwin.learners.trained import Trained
from wekatwin.scores.metrics import Metrics, RegressionMetrics, measure_any
from wekatwin.scores.summary import summary_text


class _Part(NamedTuple):
    """A model, the rows that it was trained on if they are known, and the rows to test it on."""

    model: Model | Trained
    train: Examples | None
    test: Examples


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

    def scores(self, on_training: bool, by_class: bool) -> str:
        """The figures for the training rows, if they are wanted, and then for the test mode."""
        text = ""
        model: Model | Trained = self.trained
        if on_training and self.train is not None:
            part = _Part(model, self.train, self.train)
            text += self._scores(iter([part]), "training data", by_class)
            if self.test is not None:  # the same model goes on, and an IBk is no longer as it was
                model = self.trained.model.after_predicting(self.train.unlabelled())
        if self._mode != "training data":
            text += self._scores(self._parts(model), self._mode, by_class)
        return text

    def predictions(self, listing: Listing) -> str:
        is_folded = self._mode == "cross-validation"
        # Outside a cross-validation WEKA leaves the class in the row, which a sparse IBk notices.
        answers = (
            (test, model.predict(test.unlabelled() if is_folded else test, in_sequence=True))
            for model, _, test in self._parts(self.trained)
        )
        lines = listing.text(self.trained.header, answers)
        if listing.file:
            write_text(listing.file, f"{lines}\n")
        title = f"Predictions {'under' if is_folded else 'on'} {self._mode}"
        return f"\n\n=== {title} ===\n\n{'' if listing.suppress else lines}"

    def _description(self) -> str:
        trained = self.trained
        lines = [trained.learner.describe(trained.release), ""]
        lines += ["This model's file lacks what WEKA's text shows. Train it again to print it."]
        return "".join(f"{line}\n" for line in lines)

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
                yield _Part(self.trained.learner.build(own, context), own, train.take(test_rows))

    def _scores(self, parts: Iterator[_Part], mode: str, by_class: bool) -> str:
        header, is_folded = self.trained.header, mode == "cross-validation"
        if not is_folded:  # only a cross-validation's time includes the building
            parts = iter(list(parts))
        started = perf_counter()
        metrics = self._measure(parts)
        seconds = trimmed(perf_counter() - started, 2)
        task, title = f"test model on {mode}", f"Error on {mode}"
        if is_folded:
            task = "perform cross-validation"
            title = "Cross-validation" if header.is_regression else "Stratified cross-validation"
        labels, relative = header.class_attribute.labels, self.train is not None
        text = summary_text(metrics, labels, title, relative=relative, by_class=by_class)
        gap = "\n" * (3 if is_folded else 2)
        return f"\nTime taken to {task}: {seconds} seconds{gap}{text}"

    def _measure(self, parts: Iterator[_Part]) -> Metrics | RegressionMetrics:
        answers = []
        for model, train, test in parts:
            proba = model.predict(test.unlabelled(), in_sequence=True)
            prior = np.nan if train is None else ZeroRModel.of(train).prior
            answers.append((proba, np.broadcast_to(prior, proba.shape), test.y, test.weights))
        proba, priors, labels, weights = map(np.concatenate, zip(*answers, strict=True))
        return measure_any(proba, priors, labels, weights, self.trained.release)
