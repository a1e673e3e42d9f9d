"""Save and load a trained model, without pickle. docs/models.md describes the format.

Every format must open in every later release. A new field with a default needs nothing here. Any
other change to the fields of a Model or a Learner needs a new FORMAT, a step in `upgrades`, and
new samples in the tests.
"""

import gzip
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple, get_type_hints

import numpy as np

from wekatwin.data.arff.dates import check_pattern
from wekatwin.data.examples import Header
from wekatwin.data.mapping import InputMapping
from wekatwin.data.schema import KINDS, Attribute, Schema
from wekatwin.data.signatures import GZIP, JAVA_OBJECT, ZIP
from wekatwin.errors import ModelFileError, UnopenedModelError
from wekatwin.files import PathLike
from wekatwin.learners.trained import Trained
from wekatwin.release import RELEASES, Release, full_version, release_named
from wekatwin.storage.archive import DAMAGE, Archive, write_archive
from wekatwin.storage.fields import flatten, rebuild
from wekatwin.storage.upgrades import upgraded
from wekatwin.storage.weka.refusal import Refusal
from wekatwin.version import __version__

FORMAT = 3
_SIGNATURE = "wekatwin model"


class _Column(NamedTuple):
    name: str
    type: str
    labels: tuple[str, ...]
    date_format: str | None
    #: The columns of a relational one.
    within: "tuple[_Column, ...]" = ()


#: The fields of a Trained that are entries of the manifest, and their types.
_STORED_AS_THEY_ARE = {
    name: kind
    for name, kind in get_type_hints(Trained).items()
    if name not in ("release", "header", "classes")
}
#: A manifest's entries, and their types.
_CONTENTS: dict[str, Any] = {
    "release": str,
    "columns": tuple[_Column, ...],  # all of them, in file order
    "target": int,  # the position of the class among them
    "mapping": InputMapping | None,
    "relation": str,
    # What the class labels stand for: their text, in an array of "object" or of "str"; or each a
    # "number" in the array `classes`.
    "class_type": str,
    **_STORED_AS_THEY_ARE,
}


def write_model(trained: Trained, path: PathLike) -> None:
    """Write `trained` to exactly `path`, which is replaced only once all of it is written."""
    trained.learner.check_savable()
    manifest, arrays = contents_of(trained)
    if "classes" in arrays and trained.classes.dtype.kind not in "biuf":
        raise ModelFileError(
            "A model file holds classes that are text, numbers or booleans, not "
            f"{trained.classes[0]!r}. Convert y, or use pickle."
        )
    about = {"file": _SIGNATURE, "written_by": __version__}
    about["scheme"] = trained.learner.describe(trained.release)
    write_archive(Path(path), about | manifest, arrays)


def contents_of(
    trained: Trained, flatten_record: Callable[..., Any] = flatten
) -> tuple[dict[str, Any], dict[str, Any]]:
    """Return the manifest, and the arrays by their paths in it."""
    header, classes, parts = trained.header, trained.classes, {}
    if classes.tolist() == list(header.class_attribute.labels):
        class_type = "object" if classes.dtype == object else "str"
    else:
        class_type, parts["classes"] = "number", classes
    columns = list(map(_column, header.schema.attributes))
    manifest = {
        "format": FORMAT,
        "release": trained.release.name,
        "columns": flatten(columns, "columns", parts),
        "target": int(header.target),
        "mapping": flatten(header.mapping, "mapping", parts),
        "relation": header.relation,
        "class_type": class_type,
    }
    for name in _STORED_AS_THEY_ARE:
        manifest[name] = flatten_record(getattr(trained, name), name, parts)
    return manifest, parts


def read_model(path: PathLike, weka_version: str | None = None) -> Trained:
    """Read our file or WEKA's, with every index checked: the kernels follow them without looking.

    `weka_version` names the release that saved a file of WEKA's. Ours name their own.
    """
    named = None if weka_version is None else release_named(weka_version)
    with Path(path).open("rb") as file:
        try:
            if file.peek(2).startswith((JAVA_OBJECT, GZIP)):
                from wekatwin.storage.weka.read import read_weka_model

                return read_weka_model(file, named)
            return _read_ours(file.read() if file.peek(2).startswith(ZIP) else b"", path, named)
        except ModelFileError:
            raise
        except Refusal as refusal:
            raise UnopenedModelError(f"{path} cannot be opened: {refusal}.") from None
        except MemoryError:
            pass  # leaving the block frees what was read
        except (*DAMAGE, gzip.BadGzipFile) as error:
            raise ModelFileError(f"{path} is damaged: {str(error).rstrip('.')}.") from None
    raise ModelFileError(f"{path} cannot be opened: there is not enough memory for it.")


def _read_ours(content: bytes, path: PathLike, named: Release | None) -> Trained:
    archive = Archive(content) if content else None
    manifest = archive and archive.manifest()
    if not (archive and isinstance(manifest, dict) and manifest.get("file") == _SIGNATURE):
        raise ModelFileError(f"{path} is not a wekatwin model file, nor one of WEKA's.")
    trained = trained_from(manifest, archive.array, str(path))
    trained.check()
    if named and named.name in trained.saved_by:
        return trained.under(named)
    if named and named._replace(name=trained.release.name) != trained.release:
        raise Refusal(
            f"it was trained to match WEKA {full_version(trained.release)}, not "
            f"{full_version(named)}. Leave out weka_version (--weka-version)"
        )
    return trained


def trained_from(
    manifest: dict[str, Any], part: Callable[[str], Any], source: str = "The pickle"
) -> Trained:
    """Undo `contents_of`, for any format up to this release's."""
    number = manifest.get("format")
    if type(number) is not int or number < 1:
        raise ValueError(f"its format is {number!r}")
    if number > FORMAT:
        raise ModelFileError(
            f"{source} has format {number}, from a newer wekatwin. This one ({__version__}) "
            f"reads up to format {FORMAT}: upgrade wekatwin."
        )
    if number < FORMAT:
        manifest = upgraded(manifest, part)
    found = {
        name: rebuild(kind, manifest.get(name), name, part) for name, kind in _CONTENTS.items()
    }
    if found["release"] not in RELEASES:
        raise ValueError(f"it names the unknown release {found['release']!r}")
    header = Header.of(Schema(tuple(map(_attribute, found["columns"])), found["target"]))
    header = header._replace(mapping=found["mapping"], relation=found["relation"])
    if found["class_type"] == "number":
        classes = part("classes")
    else:
        labels = header.class_attribute.labels
        classes = np.array(labels, str if found["class_type"] == "str" else object)
    as_found = {name: found[name] for name in _STORED_AS_THEY_ARE}
    return Trained(release=RELEASES[found["release"]], header=header, classes=classes, **as_found)


def _column(attribute: Attribute) -> _Column:
    """The texts of a string column are the user's data, and no part of the model."""
    labels = attribute.labels if attribute.kind == "nominal" else ()
    within = tuple(map(_column, attribute.attributes))
    return _Column(attribute.name, attribute.kind, labels, attribute.date_format, within)


def _attribute(column: _Column) -> Attribute:
    if column.type not in KINDS or (column.labels and column.type != "nominal"):
        raise ValueError(f"column {column.name!r} cannot be {column.type!r}")
    if column.date_format is not None:
        check_pattern(column.date_format)
    kind: Any = column.type
    within = tuple(map(_attribute, column.within)) if kind == "relational" else ()
    return Attribute(column.name, kind, column.labels, column.date_format, attributes=within)
