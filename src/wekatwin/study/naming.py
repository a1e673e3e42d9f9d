"""Names for a study's data sets and schemes: short, unique, and telling which belong together."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from wekatwin.data.dataset import Dataset
from wekatwin.learners.base import Learner
from wekatwin.learners.meta.cost_sensitive_classifier import CostSensitiveClassifier
from wekatwin.learners.meta.costs import cost_files
from wekatwin.learners.meta.ensemble import EnsembleModel
from wekatwin.learners.registry import LEARNERS
from wekatwin.learners.schemes import as_learner
from wekatwin.learners.sklearn_learner import SklearnLearner, last_step
from wekatwin.release import Release
from wekatwin.schemes.nested import Member
from wekatwin.study import paper
from wekatwin.study.design import BEFORE_HASH, SINGLE, SchemeInfo, abbreviations

_LONGEST_LABEL = 50
_ENSEMBLES = {
    kind.__name__
    for kind in LEARNERS
    if any(issubclass(model, EnsembleModel) for model in kind.models)
}


class Described(NamedTuple):
    """A scheme on its own. What it is called depends on the others in the study too."""

    text: str
    family: str
    #: Its names, from the plainest to the most telling.
    labels: tuple[str, ...]
    #: An ensemble's one kind of member. Without one, a scheme is its own member.
    member: "Described | None" = None


def data_names(datasets: Sequence[Dataset]) -> list[str]:
    """Each file's stem; where two share one, the file's name with its folder's."""
    stems = [data.name for data in datasets]
    return _numbered(
        [
            "/".join(data.source.path.absolute().parts[-2:])
            if data.source and stems.count(data.name) > 1
            else data.name
            for data in datasets
        ]
    )


def describe_learner(learner: Learner, release: Release) -> Described:
    text = learner.describe(release)
    if outsiders := _outsiders(learner):
        from wekatwin.study.fingerprint import fingerprint  # SciPy is slow to import

        text += BEFORE_HASH + fingerprint(outsiders)
    if isinstance(learner, SklearnLearner):
        return _sklearn_scheme(learner, text)
    if learner.name not in _ENSEMBLES:
        return Described(text, SINGLE, _whole(learner.label))
    if not any(isinstance(declared, Member) for declared in learner.options().values()):
        return Described(text, learner.name, _whole(learner.label))
    return _ensemble(text, learner.label, describe_learner(learner.members[0], release))


def describe_command(typed: str, text: str) -> Described:
    """For a scheme that only WEKA can run: `typed` is the user's spelling, and `text` WEKA's."""
    label = _without_packages(typed)
    name, own = label.partition(" ")[0], text.partition(" -W ")[0].split()
    # Among WEKA's meta classifiers, -I counts an ensemble's members, and -B lists them.
    if name not in _ENSEMBLES and not (".meta." in own[0] and {"-I", "-B"} & set(own)):
        return Described(text, SINGLE, _whole(label))
    member = _member_of(text)
    if "-B" in own or not member.startswith("weka.classifiers."):
        return Described(text, name, _whole(label))
    typed_member = _member_of(label) or _without_packages(member).partition(" ")[0]
    return _ensemble(text, label, Described(member, SINGLE, _whole(typed_member)))


def scheme_infos(
    schemes: Sequence[tuple[Described, str, str]],
    names: Mapping[str, str],
    release: Release,
    is_paper: bool,
) -> tuple[SchemeInfo, ...]:
    """Each scheme comes with its engine and that one's release. `names` are the user's, by text."""
    printed = {}
    for command in paper.SCHEMES:
        one = describe_learner(as_learner(command), release)
        printed[one.text] = paper.MEMBERS[paper.SINGLES.index((one.member or one).labels[0])]
    short = abbreviations([(each.family, each.text) for each, *_ in schemes], is_paper)
    plainest = [each.labels[0] for each, *_ in schemes]
    infos = []
    for each, engine, version in schemes:
        label = each.labels[0] if plainest.count(each.labels[0]) < 2 else each.labels[-1]
        label = label.replace(each.family, short.get(each.family, each.family), 1)
        member = each.member or each
        infos.append(
            SchemeInfo(
                text=each.text,
                label=names.get(each.text, label),
                family=each.family,
                member=member.text,
                member_label=member.labels[0],
                in_paper=printed.get(each.text),
                engine=engine,
                weka_version=version,
            )
        )
    # The user's names come first, so that only ours are ever numbered.
    order = sorted(infos, key=lambda info: info.text not in names)
    labels = dict(zip(order, _numbered([info.label for info in order]), strict=True))
    return tuple(replace(info, label=labels[info]) for info in infos)


def _outsiders(learner: Learner) -> list[object]:
    """Return an unfitted copy of each scikit-learn classifier in `learner`, and its cost files."""
    if isinstance(learner, SklearnLearner):
        from sklearn.base import clone

        return [clone(learner.classifier)]
    own = cost_files(learner.cost_matrix) if isinstance(learner, CostSensitiveClassifier) else []
    return [*own, *(found for member in learner.members for found in _outsiders(member))]


def _sklearn_scheme(learner: SklearnLearner, text: str) -> Described:
    """Its class's name; its parameters too, if they are few and another has the same class."""
    from sklearn.ensemble import BaseEnsemble

    last = last_step(learner.classifier)
    name = type(last).__name__
    is_ensemble = isinstance(last, BaseEnsemble) or "sklearn.ensemble" in type(last).__module__
    plain = name if last is learner.classifier else f"Pipeline ({name})"
    labels = plain, *_fitting(text.rpartition(BEFORE_HASH)[0])
    return Described(text, name if is_ensemble else SINGLE, labels)


def _ensemble(text: str, label: str, member: Described) -> Described:
    own = label.partition(" -W ")[0]
    family, bare = own.partition(" ")[0], member.labels[0].partition(" ")[0]
    labels = _fitting(*(f"{own} ({each})" for each in member.labels))
    labels = labels or _fitting(f"{own} ({bare})") or (f"{family} ({bare})",)
    return Described(text, family, labels, member)


def _whole(label: str) -> tuple[str, ...]:
    """A command line, or only its classifier's name if it is long."""
    return _fitting(label) or (label.partition(" ")[0],)


def _fitting(*labels: str) -> tuple[str, ...]:
    return tuple(label for label in labels if len(label) <= _LONGEST_LABEL)


def _without_packages(command: str) -> str:
    return re.sub(r"(?<![\w./])(?:[a-z]\w*\.)+(?=[A-Z])", "", " ".join(command.split()))


def _member_of(command: str) -> str:
    return command.partition(" -W ")[2].replace(" --", "", 1).strip()


def _numbered(names: Sequence[str]) -> list[str]:
    unique: list[str] = []
    for name in names:
        candidate, number = name, 1
        while candidate in unique:
            number += 1
            candidate = f"{name} #{number}"
        unique.append(candidate)
    return unique
