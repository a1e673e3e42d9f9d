"""From a file that WEKA saved to a Trained."""

import warnings
from dataclasses import replace
from typing import IO

import numpy as np

from wekatwin.data.examples import Header
from wekatwin.data.mapping import InputMapping
from wekatwin.data.schema import Schema
from wekatwin.errors import ModelFileError, SchemeError
from wekatwin.learners.meta.filters import RemoveModel
from wekatwin.learners.meta.vote import Vote
from wekatwin.learners.trained import Trained
from wekatwin.release import Release
from wekatwin.storage.weka import dating, stream
from wekatwin.storage.weka.headers import INSTANCES, training_header
from wekatwin.storage.weka.objects import JavaObject
from wekatwin.storage.weka.reading import Reading, reader_of
from wekatwin.storage.weka.refusal import Refusal


def read_weka_model(file: IO[bytes], named: Release | None) -> Trained:
    """Return a checked model. Warn of what had to be assumed or left out."""
    content = stream.unpacked(file)
    if not content.startswith(stream.MAGIC):
        raise Refusal("it is compressed with gzip, but holds no WEKA model")
    first = stream.first_class(content)
    if first and first != INSTANCES:
        reader_of(first)  # refuses an unknown classifier before the whole file is parsed
    contents, classes = stream.parse(content, file.tell())
    found = [each for each in contents if isinstance(each, JavaObject)]
    beside = [each for each in found if each.java_class == INSTANCES]
    classifier = next((each for each in found if each.java_class != INSTANCES), None)
    if classifier is None:
        data = " It holds data." * bool(beside)
        raise ModelFileError(f"{file.name} is not a wekatwin model file, nor one of WEKA's.{data}")

    possible = dating.possible_releases(classes)
    reading = Reading(possible[-1])
    try:
        learner = reading.learner(classifier)
        possible = dating.able_to_run(learner, possible)
    except SchemeError as error:
        raise Refusal(f"wekatwin does not take its options. {str(error).rstrip('.')}") from None
    reading.release = dating.chosen_release(possible, named)
    header = training_header(classifier, beside, reading)
    if header.is_regression and isinstance(learner, Vote):
        raise Refusal("its Vote has a numeric class, which is not implemented")
    if header.n_outputs == 0 or header.class_attribute.kind not in ("nominal", "numeric"):
        raise Refusal(f"its class {header.class_attribute.name!r} has neither labels nor numbers")
    with np.errstate(all="ignore"):
        model = reading.model(classifier, header)
    labels = np.array(header.class_attribute.labels, object)
    trained = _without_text_columns(Trained(learner, reading.release, header, model, labels))
    if classifier.name == "InputMappedClassifier":
        mapping = InputMapping(classifier.flag("m_trim"), classifier.flag("m_ignoreCase"))
        trained = replace(trained, header=trained.header._replace(mapping=mapping))
    trained.check()

    if named is None and (doubt := dating.doubt(possible, reading.release, reading.flags)):
        warnings.warn(f"{file.name} {doubt}", stacklevel=4)
    if reading.lost:
        warnings.warn(
            f"{file.name} was trained with {', '.join(sorted(reading.lost))}, which wekatwin "
            "lacks. It predicts as in WEKA, but its scheme leaves that out, so fitting it again "
            "gives another model.",
            stacklevel=4,
        )
    return trained


def _without_text_columns(trained: Trained) -> Trained:
    """People keep an ID column by having Remove take it out. Such a column is `ignored`."""
    header, model = trained.header, trained.model
    unusable = np.array([each.kind in ("string", "relational") for each in header.predictors], bool)
    if not unusable.any():
        return trained
    if isinstance(model, RemoveModel) and not unusable[model.kept].any():
        model = replace(model, kept=model.kept - unusable.cumsum()[model.kept])
    elif model.kind != "ZeroR":
        column = header.predictors[unusable.argmax()]
        raise Refusal(f"wekatwin's models cannot use its {column.kind} column {column.name!r}")
    ignored = tuple(header.predictors[at].name for at in np.flatnonzero(unusable))
    left = tuple(each for each in header.schema.attributes if each.name not in ignored)
    header = Header.of(Schema(left, left.index(header.class_attribute)))
    return replace(trained, header=header, model=model, ignored=ignored)
