"""Save and load a trained model, without pickle. docs/files.md describes the format.

Every format must open in every later release. A change to the fields of a Model or a Learner
therefore needs a new FORMAT, code here that upgrades the older ones, and a new sample in the tests.
"""

from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from wekatwin.data.arff.dates import check_pattern
from wekatwin.data.examples import Header
from wekatwin.data.schema import Attribute, Schema
from wekatwin.errors import ModelFileError
from wekatwin.files import PathLike
from wekatwin.learners.base import Learner, Model
from wekatwin.learners.ensemble import EnsembleModel, Wrapper
from wekatwin.learners.filtered import FilteredClassifier
from wekatwin.learners.foreign import Foreign
from wekatwin.learners.trained import Trained
from wekatwin.release import RELEASES
from wekatwin.storage.archive import DAMAGE, Archive, Arrays, write_archive
from wekatwin.storage.fields import KIND_OF, flatten, rebuild
from wekatwin.version import __version__

FORMAT = 1
_SIGNATURE = "wekatwin model"
_JAVA_OBJECT = b"\xac\xed"


class _Column(NamedTuple):
    name: str
    type: str
    labels: tuple[str, ...]
    date_format: str | None


class _Contents(NamedTuple):
    release: str
    learner: Learner
    #: Every column in file order, and the position of the class among them.
    columns: tuple[_Column, ...]
    target: int
    named: bool
    ignored: tuple[str, ...]
    #: What the class labels stand for: their text, in an array of "object" or of "str"; or each
    #: a "number" in the array `classes`.
    class_type: str
    model: Model


def write_model(trained: Trained, path: PathLike) -> None:
    """Write `trained` to exactly `path`, which is replaced only once all of it is written."""
    learner, header, classes = trained.learner, trained.header, trained.classes
    check_savable(learner)
    attributes = list(header.predictors)
    attributes.insert(header.target, header.class_attribute)
    columns = tuple(_Column(a.name, a.kind, a.labels, a.date_format) for a in attributes)
    arrays: Arrays = {}
    if classes.tolist() == list(header.class_attribute.labels):
        class_type = "object" if classes.dtype == object else "str"
    elif classes.dtype.kind in "biuf":
        class_type, arrays["classes"] = "number", classes
    else:
        raise ModelFileError(
            f"A model file holds classes that are text, numbers or booleans, not {classes[0]!r}. "
            "Convert y, or use pickle."
        )
    contents = _Contents(
        trained.release.name, learner, columns, header.target,
        trained.named, trained.ignored, class_type, trained.model,
    )  # fmt: skip
    about = {"file": _SIGNATURE, "format": FORMAT, "written_by": __version__}
    about["scheme"] = learner.describe(trained.release)
    write_archive(Path(path), about | flatten(contents, "", arrays), arrays)


def check_savable(learner: Learner) -> None:
    while isinstance(learner, Wrapper):
        learner = learner.estimator
    if isinstance(learner, Foreign):
        raise ModelFileError(
            f"A model file cannot hold a {type(learner.classifier).__name__}, which is not one of "
            "wekatwin's classifiers. In Python, save the fitted model with pickle or joblib."
        )


def read_model(path: PathLike) -> Trained:
    """Read a model, with every index checked: the kernels follow them without looking."""
    content = Path(path).read_bytes()
    try:
        archive = Archive(content) if content.startswith(b"PK") else None
        manifest = archive and archive.manifest()
        if not (archive and isinstance(manifest, dict) and manifest.get("file") == _SIGNATURE):
            java = " WEKA's own models cannot be read: train the same scheme on the same data."
            raise ModelFileError(
                f"{path} is not a wekatwin model file.{java * content.startswith(_JAVA_OBJECT)}"
            )
        number = manifest.get("format")
        if type(number) is not int or number < 1:
            raise ValueError(f"its format is {number!r}")
        if number > FORMAT:
            raise ModelFileError(
                f"{path} has format {number}, from a newer wekatwin. This one ({__version__}) "
                f"reads up to format {FORMAT}: upgrade wekatwin."
            )
        return _trained(manifest, archive)
    except ModelFileError:
        raise
    except DAMAGE as error:
        raise ModelFileError(f"{path} is damaged: {str(error).rstrip('.')}.") from None


def _trained(manifest: dict[str, Any], archive: Archive) -> Trained:
    stored = {name: manifest[name] for name in _Contents._fields if name in manifest}
    contents: _Contents = rebuild(_Contents, stored, "", archive)
    if contents.release not in RELEASES:
        raise ValueError(f"it names the unknown release {contents.release!r}")
    release = RELEASES[contents.release]
    header = Header.of(Schema(tuple(map(_attribute, contents.columns)), contents.target))
    if header.n_classes == 0:
        raise ValueError("the class has no labels")
    if contents.class_type == "number":
        classes = archive.array("classes")
    else:
        labels = header.class_attribute.labels
        classes = np.array(labels, str if contents.class_type == "str" else object)
    if classes.shape != (header.n_classes,):
        raise ValueError("the classes do not fit their labels")
    contents.learner.check(header, release)
    _check_kinds(contents.learner, contents.model)
    contents.model.check(header)
    return Trained(
        contents.learner, release, header, contents.model, classes, contents.named, contents.ignored
    )


def _attribute(column: _Column) -> Attribute:
    # A kernel takes any column with labels for nominal, and indexes by its values.
    if column.type not in ("nominal", *(() if column.labels else ("numeric", "date"))):
        raise ValueError(f"column {column.name!r} cannot be {column.type!r}")
    if column.date_format is not None:
        check_pattern(column.date_format)
    kind: Any = column.type
    return Attribute(column.name, kind, column.labels, column.date_format)


def _check_kinds(learner: Learner, model: Model) -> None:
    while isinstance(learner, FilteredClassifier):  # it leaves only its member's model
        learner = learner.estimator
    wanted, found = KIND_OF[type(learner)], KIND_OF[type(model)]
    if found not in (wanted, "ZeroR") or (found, wanted) == ("ZeroR", "RotationForest"):
        raise ValueError(f"it holds a {found} in place of a {wanted}")
    if isinstance(learner, Wrapper) and isinstance(model, EnsembleModel):
        for member in model.members:
            _check_kinds(learner.estimator, member)
