"""From the arguments that `cross_validate`, `evaluate` and `compare` share to a Job."""

from dataclasses import replace
from functools import partial
from typing import Any

from wekatwin.api.engines import on_engine, real_weka, weka_command
from wekatwin.bridge.learner import RealWeka
from wekatwin.data.columns import Column
from wekatwin.data.dataset import Dataset
from wekatwin.data.examples import Examples, Header, check_weights
from wekatwin.data.matching import Unseen, matched_examples, spare_columns, with_own_contents
from wekatwin.data.sources import DataLike, as_dataset, training_data
from wekatwin.errors import DataError, NoTwinError
from wekatwin.evaluation.engine import Job
from wekatwin.evaluation.protocols import CrossValidation, Plan, Split, WholeFile
from wekatwin.files import Paths
from wekatwin.learners.base import Learner
from wekatwin.learners.schemes import as_learner, command_line_of
from wekatwin.learners.trained import Trained


def plan_for(
    test: object,
    split: float | None,
    preserve_order: bool,
    on_training: bool,
    folds: int = 10,
    repeats: int = 1,
    **others: Any,
) -> Plan:
    """Choose the protocol: a test set, a split, the training rows, or else cross-validation."""
    if test is not None and split is not None:
        raise DataError("Choose one test mode: a test set or a split, not both.")
    if preserve_order and split is None:
        raise DataError("preserve_order (--preserve-order) goes with a split only.")
    if test is None and split is None and not on_training:
        return CrossValidation(folds, repeats=repeats, **others)
    if (folds, repeats) != (10, 1):
        raise DataError("Folds and repeats belong to cross-validation, and to no other test mode.")
    return WholeFile(**others) if split is None else Split(split, bool(preserve_order), **others)


def data_for(classifier: Any, data: DataLike, target: Column | None, y: Any = None) -> Dataset:
    """Read `data`. An estimator says what a class of whole numbers is, which its Learner cannot."""
    if y is None:
        dataset = as_dataset(data, target=target, class_kind="undecided")
    elif target is None:
        from wekatwin.api.frames import joined

        dataset = joined(data, y, classifier)
    else:
        raise DataError("Give the classes as y, or their column as target=, not both.")
    if hasattr(classifier, "_learner"):
        return training_data(dataset, classifier._takes_class)
    return dataset


def job_for(
    classifier: Any,
    data: DataLike,
    plan: Plan,
    test: DataLike | None = None,
    engine: str = "python",
    jars: Paths = (),
) -> Job:
    """For real WEKA a command line stays text, since it may name a classifier that we lack."""
    scheme: Learner | str = on_engine(
        engine, lambda: as_learner(classifier), lambda _: _for_weka(classifier)
    )
    data = training_data(data, partial(takes_class, scheme, engine, jars))
    if not isinstance(scheme, str):
        scheme = scheme.for_columns(len(data.schema.predictors))
    job = Job(data, scheme, plan)
    if isinstance(job.scheme, RealWeka):
        header = job.scheme.with_strings(Header.of(job.data.schema))
        job = replace(job, data=replace(job.data, schema=header.schema))
    if test is None:
        return job
    return replace(job, test=_matched(as_dataset(test, like=job.data.schema), job.data))


def _for_weka(classifier: Any) -> Learner | str:
    return command_line_of(classifier) or as_learner(classifier)


def takes_class(classifier: Any, engine: str, jars: Paths, kind: str) -> bool:
    """Whether `classifier` takes a "nominal" or a "numeric" class. WEKA knows of those we lack."""

    def ask_weka(lack: NoTwinError | None) -> bool:
        weka = real_weka(classifier, None, jars, guarded=engine != "weka")
        traits = weka.traits(weka_command(classifier, weka.release))
        return traits.classifies if kind == "nominal" else traits.regresses

    asked = "python" if engine == "python" else "auto"  # a twin knows without Java
    return on_engine(asked, lambda: as_learner(classifier).takes_class(kind), ask_weka)


def _matched(test: Dataset, train: Dataset) -> Dataset:
    """Return `test` under the header of `train`, but with its own strings and nested tables."""
    header = with_own_contents(Header.of(train.schema), test)
    if test.schema.attributes == header.schema.attributes:
        return replace(test, schema=header.schema)
    _require_class(test, header)
    return replace(matched_examples(test, header, "error").to_dataset(), relation=test.name)


def examples_for(trained: Trained, test: DataLike, unseen: Unseen = "error") -> Examples:
    """Return a labelled test set as a trained model takes it."""
    header, ignored = trained.header, trained.unread
    spare = partial(spare_columns, header=header, ignored=ignored)
    data = as_dataset(test, ignore=spare, like=header.schema)
    check_weights(data)
    if trained.named:
        _require_class(data, header)
    return matched_examples(data, header, unseen, trained.named, ignored)


def _require_class(test: Dataset, header: Header) -> None:
    if (name := header.class_attribute.name) not in test.schema.names:
        raise DataError(
            f"{test.name} lacks the class column {name!r}, so there is nothing to score. "
            "`predict` takes rows without a class."
        )
