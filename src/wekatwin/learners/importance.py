"""How much each column matters to a tree, or to an ensemble of trees."""

from collections.abc import Iterator

import numpy as np

from wekatwin.arrays import Floats
from wekatwin.data.examples import Header
from wekatwin.kernels.trees.tree import LEAF
from wekatwin.learners.meta.adaboost import AdaBoostM1Model
from wekatwin.learners.meta.ensemble import EnsembleModel
from wekatwin.learners.meta.random_subspace import RandomSubSpaceModel
from wekatwin.learners.meta.rotation_forest import RotationForestModel
from wekatwin.learners.model import Model
from wekatwin.learners.trees.model import TreeModel
from wekatwin.learners.trees.stump import DecisionStumpModel


def innermost(model: Model) -> Iterator[Model]:
    """Yield the models that hold no others, from ensembles within each other too."""
    if isinstance(model, EnsembleModel):
        for member in model.members:
            yield from innermost(member)
    else:
        yield model


def importances(model: Model, header: Header) -> Floats:
    """Return each column's share; all zeros if no split changes a prediction.

    `model` is a tree, or an ensemble that holds nothing but trees.
    """
    if isinstance(model, EnsembleModel):
        return _as_shares(_of_members(model, header))
    assert isinstance(model, TreeModel)
    return _as_shares(_of_tree(model, len(header.predictors)))


def _as_shares(amounts: Floats) -> Floats:
    return amounts / amounts.sum() if amounts.sum() > 0 else amounts


def _of_tree(model: TreeModel, n_columns: int) -> Floats:
    """The variance of the predictions between each node's branches, times the node's weight.

    It needs only the shares and the leaves, which every stored tree has.
    """
    tree, amounts, levels = model.tree, np.zeros(n_columns), model.levels()
    answers = np.nan_to_num(tree.proba)
    answers /= np.abs(answers).max() or 1.0  # so that no square overflows
    if isinstance(model, DecisionStumpModel):  # it does not know its branches' weights
        amounts[tree.column[0]] = (answers[1:] != answers[1]).any()
        return amounts
    forks = [nodes[tree.test[nodes] != LEAF] for nodes in levels[:-1]]
    parents = [nodes.repeat(tree.n_children[nodes]) for nodes in forks]
    reach, steps = np.ones(len(tree.test)), list(zip(parents, levels[1:], strict=True))
    for above, nodes in steps:
        reach[nodes] = reach[above] * tree.share[nodes]
    for above, nodes in reversed(steps):
        answers[above] = 0.0
        np.add.at(answers, above, tree.share[nodes, None] * answers[nodes])
        distances = ((answers[nodes] - answers[above]) ** 2).sum(axis=1)
        np.add.at(amounts, tree.column[above], reach[nodes] * distances)
    return amounts


def _of_members(model: EnsembleModel, header: Header) -> Floats:
    amounts = np.zeros(len(header.predictors))
    for number, own_header in enumerate(model.member_headers(header)):
        own = importances(model.members[number], own_header)
        if isinstance(model, RandomSubSpaceModel) and not model.unchanged:
            np.add.at(amounts, model.subspaces[number], own)
        elif isinstance(model, RotationForestModel):
            rotation = model.rotations[number]
            squares = rotation.matrix() ** 2  # a component's sum to 1
            np.add.at(amounts, model.scaling.useful[rotation.coding.source], squares @ own)
        elif isinstance(model, AdaBoostM1Model) and len(model.members) > 1:
            amounts += model.says[number] * own
        else:
            amounts += own
    return amounts
