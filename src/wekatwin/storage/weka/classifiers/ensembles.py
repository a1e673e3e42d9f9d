"""The ensembles, but for RotationForest."""

from dataclasses import replace
from typing import Any

import numpy as np

from wekatwin.data.examples import Header
from wekatwin.learners.meta.ada_boost_m1 import AdaBoostM1Model
from wekatwin.learners.meta.bagging import BaggingModel
from wekatwin.learners.meta.random_subspace import RandomSubSpaceModel
from wekatwin.learners.meta.vote import VoteModel
from wekatwin.learners.model import Model
from wekatwin.learners.trees.random_tree import RandomTree
from wekatwin.storage.weka.evaluation import summary_of
from wekatwin.storage.weka.filters.columns import kept_columns
from wekatwin.storage.weka.objects import JavaObject, objects
from wekatwin.storage.weka.reading import Reader, Reading, seed_of
from wekatwin.storage.weka.refusal import Refusal

_RULES = {1: "AVG", 2: "PROD", 3: "MAJ", 4: "MIN", 5: "MAX", 6: "MED"}


def _models(members: list[JavaObject], header: Header, reading: Reading) -> tuple[Model, ...]:
    return tuple(reading.model(member, header) for member in members)


def subspace_model(java: JavaObject, header: Header, reading: Reading) -> RandomSubSpaceModel:
    """Each member is a FilteredClassifier with a Remove."""
    members, subspaces, drawn, seeds, targets = [], [], [], [], set()
    for wrapper in java.children("m_Classifiers"):
        take = kept_columns(wrapper.child("m_Filter"), header, reading)
        members.append(reading.model(wrapper.child("m_Classifier"), take.header(header)))
        subspaces.append(take.kept)
        drawn.append(header.predictors_at(wrapper.child("m_Filter").ints("m_SelectedAttributes")))
        seeds.append(seed_of(wrapper.child("m_Classifier")) or 0)
        targets.add(take.target)
    everything = np.arange(len(header.predictors))
    unchanged = targets == {header.target} and all(np.array_equal(s, everything) for s in subspaces)
    return RandomSubSpaceModel(
        tuple(members),
        np.array(subspaces, np.int64),
        unchanged,
        np.array(seeds, np.int64),
        np.array(drawn, np.int64) if unchanged else None,
    )


def bagging_model(java: JavaObject, header: Header, reading: Reading) -> BaggingModel:
    """Also for a RandomForest, which is a Bagging, or before 3.8 holds one."""
    bagging = java.child("m_bagger") if java.has("m_bagger") else java
    members = _models(bagging.children("m_Classifiers"), header, reading)
    model = BaggingModel(members, seed=seed_of(java))
    if bagging.has("m_OutOfBagEvaluationObject"):
        metrics = summary_of(bagging.child("m_OutOfBagEvaluationObject"), header, reading)
        return model.with_out_of_bag(metrics, reading.release)
    error = bagging.number("m_OutOfBagError") if bagging.flag("m_CalcOutOfBag") else None
    return replace(model, out_of_bag_error=error)


def forest_options(java: JavaObject, reading: Reading) -> dict[str, Any]:
    if "m_bagger" in java.fields:
        return {
            "n_estimators": java.whole("m_numTrees"),
            "max_features": java.whole("m_numFeatures"),
            "random_state": java.whole("m_randomSeed"),
            "max_depth": max(java.whole("m_MaxDepth"), 0),
            "break_ties_randomly": java.flag("m_BreakTiesRandomly"),
        }
    tree = reading.scheme(java.child("m_Classifier"), RandomTree)
    return {name: getattr(tree, name) for name in tree.options() if name != "random_state"}


def boosting_model(java: JavaObject, header: Header, reading: Reading) -> Model:
    rounds = java.whole("m_NumIterationsPerformed")
    if rounds <= 0:
        return reading.model(java.child("m_ZeroR"), header)
    members = objects(java.array("m_Classifiers")[:rounds])
    weights = java.floats("m_Betas")[:rounds]
    return AdaBoostM1Model(_models(members, header, reading), weights, java_exp=True)


def vote_options(java: JavaObject, reading: Reading) -> dict[str, Any]:
    if len(_voters(java)) > len(java.array("m_Classifiers")):
        reading.lacking.add("Vote -P")  # its members were trained before, on other rows
    return {"estimators": tuple(map(reading.learner, _voters(java))), "rule": _rule(java)}


def vote_model(java: JavaObject, header: Header, reading: Reading) -> VoteModel:
    # 3.6.14 has the generator too, but no longer uses it.
    if _rule(java) == "MAJ" and java.has("m_Random") and reading.release.is_at_least("3.8.0"):
        raise Refusal("its Vote -R MAJ is from WEKA 3.7, which breaks ties at random")
    members = _models(_voters(java), header, reading)
    return VoteModel(members, _rule(java), reading.follows("votes_skip_abstentions"))


def _voters(java: JavaObject) -> list[JavaObject]:
    trained_before = java.has("m_preBuiltClassifiers") and java.listed("m_preBuiltClassifiers")
    return java.children("m_Classifiers") + objects(trained_before or [])


def _rule(java: JavaObject) -> str:
    return _RULES.get(java.whole("m_CombinationRule"), "unknown")


_HEADERS, _MEMBERS = ("m_data",), ("m_Classifiers",)
READERS = [
    Reader("meta.AdaBoostM1", boosting_model, members=("m_ZeroR", *_MEMBERS)),
    Reader("meta.Bagging", bagging_model, _HEADERS, _MEMBERS),
    Reader("meta.RandomSubSpace", subspace_model, _HEADERS, _MEMBERS, falls_back=True),
    Reader("meta.Vote", vote_model, ("m_structure",), _MEMBERS, options=vote_options),
    Reader(
        "trees.RandomForest",
        bagging_model,
        _HEADERS,
        ("m_bagger", *_MEMBERS),
        options=forest_options,
    ),
]
