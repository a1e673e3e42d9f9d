from .api.comparison import Comparison as Comparison
from .api.comparison import compare as compare
from .api.evaluation import cross_validate as cross_validate
from .api.evaluation import evaluate as evaluate
from .api.noise import add_noise as add_noise
from .api.selection import select_attributes as select_attributes
from .api.weka_filter import weka_filter as weka_filter
from .data.arff.read import read_arff as read_arff
from .data.catalog import list_datasets as list_datasets
from .data.catalog import load_dataset as load_dataset
from .data.csv.read import read_csv as read_csv
from .data.dataset import Dataset as Dataset
from .data.sources import write_arff as write_arff
from .errors import ArffError as ArffError
from .errors import DataError as DataError
from .errors import ModelFileError as ModelFileError
from .errors import SchemeError as SchemeError
from .errors import WekaError as WekaError
from .errors import WekatwinError as WekatwinError
from .errors import WekaUnavailableError as WekaUnavailableError
from .estimators.bayes.bayes_net import BayesNet as BayesNet
from .estimators.bayes.naive_bayes import NaiveBayes as NaiveBayes
from .estimators.bayes.naive_bayes import NaiveBayesUpdateable as NaiveBayesUpdateable
from .estimators.bayes.naive_bayes_multinomial import NaiveBayesMultinomial as NaiveBayesMultinomial
from .estimators.bayes.naive_bayes_multinomial import (
    NaiveBayesMultinomialUpdateable as NaiveBayesMultinomialUpdateable,
)
from .estimators.convert import from_weka as from_weka
from .estimators.folds import WekaKFold as WekaKFold
from .estimators.functions.linear_regression import LinearRegression as LinearRegression
from .estimators.functions.logistic import Logistic as Logistic
from .estimators.functions.multilayer_perceptron import MultilayerPerceptron as MultilayerPerceptron
from .estimators.functions.multilayer_perceptron import (
    MultilayerPerceptronRegressor as MultilayerPerceptronRegressor,
)
from .estimators.functions.smo import SMO as SMO
from .estimators.lazy.ibk import IBk as IBk
from .estimators.lazy.ibk import IBkRegressor as IBkRegressor
from .estimators.meta.ada_boost_m1 import AdaBoostM1 as AdaBoostM1
from .estimators.meta.attribute_selected_classifier import (
    AttributeSelectedClassifier as AttributeSelectedClassifier,
)
from .estimators.meta.attribute_selected_classifier import (
    AttributeSelectedClassifierRegressor as AttributeSelectedClassifierRegressor,
)
from .estimators.meta.bagging import Bagging as Bagging
from .estimators.meta.bagging import BaggingRegressor as BaggingRegressor
from .estimators.meta.cost_sensitive_classifier import (
    CostSensitiveClassifier as CostSensitiveClassifier,
)
from .estimators.meta.filtered_classifier import FilteredClassifier as FilteredClassifier
from .estimators.meta.filtered_classifier import (
    FilteredClassifierRegressor as FilteredClassifierRegressor,
)
from .estimators.meta.random_forest import RandomForest as RandomForest
from .estimators.meta.random_forest import RandomForestRegressor as RandomForestRegressor
from .estimators.meta.random_subspace import RandomSubSpace as RandomSubSpace
from .estimators.meta.random_subspace import RandomSubSpaceRegressor as RandomSubSpaceRegressor
from .estimators.meta.rotation_forest import RotationForest as RotationForest
from .estimators.meta.rotation_forest import RotationForestRegressor as RotationForestRegressor
from .estimators.meta.vote import Vote as Vote
from .estimators.meta.vote import VoteRegressor as VoteRegressor
from .estimators.rules.jrip import JRip as JRip
from .estimators.rules.one_r import OneR as OneR
from .estimators.rules.part import PART as PART
from .estimators.rules.zero_r import ZeroR as ZeroR
from .estimators.rules.zero_r import ZeroRRegressor as ZeroRRegressor
from .estimators.saving import load_model as load_model
from .estimators.saving import save_model as save_model
from .estimators.trees.decision_stump import DecisionStump as DecisionStump
from .estimators.trees.decision_stump import DecisionStumpRegressor as DecisionStumpRegressor
from .estimators.trees.j48 import J48 as J48
from .estimators.trees.m5p import M5P as M5P
from .estimators.trees.random_tree import RandomTree as RandomTree
from .estimators.trees.random_tree import RandomTreeRegressor as RandomTreeRegressor
from .estimators.trees.reptree import REPTree as REPTree
from .estimators.trees.reptree import REPTreeRegressor as REPTreeRegressor
from .estimators.weka_estimator import WekaEstimator as WekaEstimator
from .estimators.weka_filter import WekaFilter as WekaFilter
from .evaluation.ranking import gm_error_ratio as gm_error_ratio
from .evaluation.result import Result as Result
from .study.report.study import Study as Study
from .study.report.study import load_study as load_study
from .study.run import run_study as run_study
from .version import __version__ as __version__
