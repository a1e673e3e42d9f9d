"""Names for a study's data sets and schemes: short, unique, and telling which belong together."""

import re
from collections.abc import Sequence
from dataclasses import replace

from wekatwin.data.dataset import Dataset
from wekatwin.learners.base import Learner
from wekatwin.learners.paper import MEMBERS, SCHEMES
from wekatwin.learners.schemes import as_learner
from wekatwin.release import Release
from wekatwin.study import paper
from wekatwin.study.design import SchemeInfo

_FAMILIES = {"RandomSubSpace": "RS", "RotationForest": "RF"}
_LONGEST_LABEL = 48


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


def learner_info(learner: Learner, release: Release) -> SchemeInfo:
    text = learner.describe(release)
    if learner.name not in _FAMILIES:
        return SchemeInfo(text, learner.label, "single", text, learner.label, None)
    family, member = _FAMILIES[learner.name], learner.members[0]
    label = _ensemble_label(family, learner.label, member.label)
    return SchemeInfo(text, label, family, member.describe(release), member.label, None)


def command_info(typed: str, text: str) -> SchemeInfo:
    """For a scheme that only WEKA can run: `typed` is the user's spelling, and `text` WEKA's."""
    label = re.sub(r"\bweka\.(?:[a-z]\w*\.)+", "", " ".join(typed.split()))
    family = _FAMILIES.get(label.partition(" ")[0])
    if family is None:
        return SchemeInfo(text, label, "single", text, label, None)
    member = _member_of(text)
    member_label = _member_of(label) or member.partition(" ")[0].rpartition(".")[2]
    label = _ensemble_label(family, label, member_label)
    return SchemeInfo(text, label, family, member, member_label, None)


def among_others(schemes: Sequence[SchemeInfo], release: Release) -> tuple[SchemeInfo, ...]:
    """Make the labels short and unique, and mark the paper's schemes."""
    names = dict(zip(MEMBERS, paper.MEMBERS, strict=True))
    papers = [learner_info(as_learner(command), release) for command in SCHEMES]
    printed = {scheme.text: names[scheme.member_label] for scheme in papers}
    labels = _numbered([_shortened(scheme.label) for scheme in schemes])
    return tuple(
        replace(
            s, label=label, member_label=_shortened(s.member_label), in_paper=printed.get(s.text)
        )
        for s, label in zip(schemes, labels, strict=True)
    )


def _member_of(command: str) -> str:
    return command.partition(" -W ")[2].replace(" --", "", 1).strip()


def _ensemble_label(family: str, label: str, member_label: str) -> str:
    options = label.partition(" -W ")[0].split()[1:]
    return " ".join([family, *options, f"({member_label})"])


def _shortened(label: str) -> str:
    return label if len(label) <= _LONGEST_LABEL else label[: _LONGEST_LABEL - 1] + "…"


def _numbered(names: Sequence[str]) -> list[str]:
    unique: list[str] = []
    for name in names:
        candidate, number = name, 1
        while candidate in unique:
            number += 1
            candidate = f"{name} #{number}"
        unique.append(candidate)
    return unique
