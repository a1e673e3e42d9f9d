"""From a file that WEKA saved to a Trained."""

from dataclasses import replace
from typing import IO, Any

import numpy as np

from wekatwin.data.mapping import InputMapping
from wekatwin.data.signatures import JAVA_OBJECT
from wekatwin.errors import ModelFileError, SchemeError
from wekatwin.learners.base import Learner
from wekatwin.learners.rivals import Rival
from wekatwin.learners.trained import Trained
from wekatwin.release import Release
from wekatwin.storage.weka import releases, stream
from wekatwin.storage.weka.headers import INSTANCES, training_header
from wekatwin.storage.weka.objects import LISTS, JavaArray, JavaObject
from wekatwin.storage.weka.reading import Reading, reader_of
from wekatwin.storage.weka.refusal import Refusal


def read_weka_model(file: IO[bytes], named: Release | None) -> Trained:
    """Return a checked model. Unless its release is `named`, it may have rivals."""
    content = stream.unpacked(file)
    if not content.startswith(JAVA_OBJECT):
        raise Refusal("it is compressed with gzip, but holds no WEKA model")
    first = stream.first_class(content)
    if first and first not in (INSTANCES, *LISTS):
        reader_of(first)  # refuses an unknown classifier before the whole file is parsed
    parsed = stream.parse(content, file.tell())
    found = [each for top in parsed.contents for each in _saved_objects(top)]
    beside = [each for each in found if each.java_class == INSTANCES]
    classifier = next((each for each in found if each.java_class != INSTANCES), None)
    if classifier is None:
        problem = f"{file.name} is not a wekatwin model file, nor one of WEKA's."
        raise ModelFileError(f"{problem} It holds data." if beside else problem)

    possible = releases.possible_releases(parsed)
    reading = Reading(possible[-1])
    try:
        learner = reading.learner(classifier)
        possible = releases.able_to_run(learner, possible)
    except SchemeError as error:
        raise Refusal(f"wekatwin does not take its options. {str(error).rstrip('.')}") from None
    reading.release = releases.chosen_release(possible, named)
    trained = _trained(classifier, beside, learner, reading)
    if named is None:
        rivals = []
        for group in releases.unlike(reading.release, possible, reading.flags):
            model = _trained(classifier, beside, learner, Reading(group[-1])).model
            rivals.append(Rival(tuple(each.name for each in group), model))
        saved_by = tuple(each.name for each in possible)
        trained = replace(trained, saved_by=saved_by, rivals=tuple(rivals))
    trained.check()
    return trained


def _saved_objects(top: Any) -> list[JavaObject]:
    """Programs often save a classifier and its header as one list or array."""
    if isinstance(top, JavaArray):
        held = list(top.content) if isinstance(top.content, list) else []
    elif isinstance(top, JavaObject) and top.java_class in LISTS:
        held = top.as_list()
    else:
        held = [top]
    found = [each for each in held if isinstance(each, JavaObject)]
    classifiers = [each for each in found if each.java_class.startswith("weka.classifiers.")]
    if len(classifiers) > 1:
        raise Refusal(f"it holds a list of {len(classifiers)} classifiers. Save each on its own")
    return found


def _trained(
    classifier: JavaObject, beside: list[JavaObject], learner: Learner, reading: Reading
) -> Trained:
    header = training_header(classifier, beside, reading)
    if header.n_outputs == 0 or header.class_attribute.kind not in ("nominal", "numeric"):
        raise Refusal(f"its class {header.class_attribute.name!r} has neither labels nor numbers")
    with np.errstate(all="ignore"):
        model = reading.model(classifier, header)
    labels = np.array(header.class_attribute.labels, object)
    trained = Trained(learner, reading.release, header, model, labels)
    if classifier.name == "InputMappedClassifier":
        mapping = InputMapping(classifier.flag("m_trim"), classifier.flag("m_ignoreCase"))
        trained = replace(trained, header=trained.header._replace(mapping=mapping))
    return replace(trained, lacking=tuple(sorted(reading.lacking)))
