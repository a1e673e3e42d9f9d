"""Each classifier whose files we open, with its converter."""

from wekatwin.data.examples import Header
from wekatwin.learners.base import Learner
from wekatwin.learners.model import Model
from wekatwin.storage.weka import bayes, ensembles, filters, ibk, j48, rotation, trees, zero_r
from wekatwin.storage.weka.objects import JavaObject
from wekatwin.storage.weka.reading import Converter, Reading


def _or_zero_r(learner_and_model: Converter) -> Converter:
    """For a classifier that lets a ZeroR answer if the data had nothing but the class."""

    def model(java: JavaObject, header: Header, reading: Reading) -> Model:
        for field in ("m_ZeroR", "m_zeroR"):
            if java.has(field):
                return zero_r.model(java.child(field), header, reading)
        return learner_and_model.model(java, header, reading)

    return learner_and_model._replace(model=model)


def _mapped_learner(java: JavaObject, reading: Reading) -> Learner:
    """InputMappedClassifier trains as its member does. `read` gives the header its mapping."""
    return reading.learner(java.child("m_Classifier"))


def _mapped_model(java: JavaObject, header: Header, reading: Reading) -> Model:
    return reading.model(java.child("m_Classifier"), header)


def _updateable_learner(java: JavaObject, reading: Reading) -> Learner:
    reading.lost.add("NaiveBayesUpdateable")
    return bayes.learner(java, reading)


_BY_NAME = {
    "bayes.NaiveBayes": Converter(bayes.learner, bayes.model),
    "bayes.NaiveBayesUpdateable": Converter(_updateable_learner, bayes.model),
    "lazy.IBk": Converter(ibk.learner, ibk.model),
    "meta.AdaBoostM1": Converter(ensembles.boosting_learner, ensembles.boosting_model),
    "meta.Bagging": Converter(ensembles.bagging_learner, ensembles.bagging_model),
    "meta.FilteredClassifier": Converter(filters.learner, filters.model),
    "meta.RandomSubSpace": _or_zero_r(
        Converter(ensembles.subspace_learner, ensembles.subspace_model)
    ),
    "meta.RotationForest": Converter(rotation.learner, rotation.model),
    "meta.Vote": Converter(ensembles.vote_learner, ensembles.vote_model),
    "misc.InputMappedClassifier": Converter(_mapped_learner, _mapped_model),
    "rules.ZeroR": Converter(zero_r.learner, zero_r.model),
    "trees.DecisionStump": _or_zero_r(Converter(trees.stump_learner, trees.stump_model)),
    "trees.J48": Converter(j48.learner, j48.model),
    "trees.RandomForest": Converter(ensembles.forest_learner, ensembles.bagging_model),
    "trees.RandomTree": _or_zero_r(Converter(trees.random_tree_learner, trees.random_tree_model)),
    "trees.REPTree": _or_zero_r(Converter(trees.reptree_learner, trees.reptree_model)),
}
CONVERTERS = {f"weka.classifiers.{name}": converter for name, converter in _BY_NAME.items()}
