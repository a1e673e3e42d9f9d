"""Every learner. The parser, model files, the manual's table and the shared tests read this."""

from wekatwin.learners.base import Learner
from wekatwin.learners.bayes.naive_bayes import NaiveBayes
from wekatwin.learners.lazy.ibk import IBk
from wekatwin.learners.meta.adaboost import AdaBoostM1
from wekatwin.learners.meta.bagging import Bagging
from wekatwin.learners.meta.filtered import FilteredClassifier
from wekatwin.learners.meta.random_forest import RandomForest
from wekatwin.learners.meta.random_subspace import RandomSubSpace
from wekatwin.learners.meta.rotation_forest import RotationForest
from wekatwin.learners.meta.vote import Vote
from wekatwin.learners.rules.zero_r import ZeroR
from wekatwin.learners.trees.j48 import J48
from wekatwin.learners.trees.random_tree import RandomTree
from wekatwin.learners.trees.reptree import REPTree
from wekatwin.learners.trees.stump import DecisionStump

LEARNERS: tuple[type[Learner], ...] = (
    RandomSubSpace,
    RotationForest,
    Bagging,
    RandomForest,
    AdaBoostM1,
    Vote,
    J48,
    REPTree,
    RandomTree,
    DecisionStump,
    NaiveBayes,
    IBk,
    ZeroR,
    FilteredClassifier,
)
