"""What is measured, and the targets. A new learner or filter is one row."""

from collections.abc import Callable
from typing import NamedTuple

import measures
from measures import Figure, against_weka, share_of_javas_memory, share_of_javas_time

from wekatwin.study.paper import SCHEMES


class Row(NamedTuple):
    measure: Callable[[str], Figure]
    subject: str
    at_least: float = 1
    at_most: float | None = None


SMOTE, SELECT = "weka.filters.supervised.instance.SMOTE", "weka.attributeSelection"
CFS = f"{SELECT}.CfsSubsetEval -s {SELECT}.BestFirst"
GROUPS = {
    "paper": [
        Row(against_weka, "NaiveBayes", 2.7),
        Row(against_weka, "RandomSubSpace -W NaiveBayes", 6.8),
        Row(against_weka, "RotationForest -W NaiveBayes", 6),
        *(Row(against_weka, scheme, 5) for scheme in SCHEMES if "NaiveBayes" not in scheme),
        Row(measures.one_by_one_against_weka, "the paper's nine", 18),
        Row(measures.study_against_weka, "the paper's nine", 20),
    ],
    "learners": [
        Row(against_weka, "RandomForest", 3.5),
        Row(against_weka, "AdaBoostM1 -W J48", 4),
        Row(against_weka, "AdaBoostM1", 2),
        Row(against_weka, "SMO", 4),
        # WEKA's 500 epochs on all 16 sets take many minutes.
        Row(against_weka, "MultilayerPerceptron on hepatitis heart-s diabetes", 8),
        Row(against_weka, "MultilayerPerceptron -N 50 on sonar", 8),
        Row(against_weka, "OneR", 2),
        Row(against_weka, "JRip", 3),
        Row(against_weka, "PART", 3),
        Row(against_weka, "Logistic", 2),
        Row(against_weka, "LinearRegression on credit-g.age diabetes.age sonar.band_1", 2),
        Row(against_weka, "M5P on credit-g.age diabetes.age sonar.band_1", 2),
        # As in WEKA's Explorer. Without -D it counts in an ADTree, which takes it far longer.
        Row(against_weka, "BayesNet -D", 2),
        Row(against_weka, "BayesNet -D -Q TAN", 2),
        Row(against_weka, "NaiveBayesUpdateable", 2),
        Row(against_weka, "NaiveBayesMultinomial on diabetes sonar", 2),
        Row(against_weka, "NaiveBayesMultinomialUpdateable on diabetes sonar", 2),
        Row(against_weka, "NaiveBayesMultinomial on sparse", 2),
        Row(against_weka, 'CostSensitiveClassifier -cost-matrix "[0 5; 1 0]" -W J48', 2),
    ],
    "start-up": [
        Row(share_of_javas_time, "J48 -t labor", at_most=2),
        Row(share_of_javas_time, "J48 -t credit-g", at_most=1),
    ],
    "jobs": [
        Row(measures.folds_on_two_cores, "RotationForest on 10000x50", 1.7),
        Row(
            measures.command_on_two_cores, "evaluate kr-vs-kp --scheme 'RotationForest -I 300'", 1.7
        ),
    ],
    "filters": [
        Row(share_of_javas_time, f"{SMOTE} -i 20000x10 -c last", at_most=1),
        Row(share_of_javas_time, f"{SELECT}.ReliefFAttributeEval -M 2000 -i 20000x10", at_most=1),
        Row(share_of_javas_time, f"{SELECT}.ReliefFAttributeEval -i 500x2000", at_most=1),
        Row(share_of_javas_time, f"{CFS} -i 500x2000", at_most=1),
        Row(share_of_javas_time, f"{CFS} -i 20000x200", at_most=1),
    ],
    "baselines": [
        Row(against_weka, "Bagging -W J48", 4),
        Row(against_weka, "Bagging"),
        Row(against_weka, "RandomTree"),
        Row(against_weka, "REPTree"),
        Row(against_weka, "DecisionStump"),
        Row(against_weka, "NaiveBayes -K"),
        Row(against_weka, "NaiveBayes -D"),
        Row(against_weka, "IBk -K 5 -X"),
        Row(against_weka, "Vote -B J48 -B NaiveBayes -B IBk"),
    ],
    "first-run": [
        Row(measures.first_seconds, "run J48 -t labor", at_most=14),
        Row(measures.first_against_warm, "compare", at_most=2.8),
    ],
    "python": [
        Row(measures.one_row_milliseconds, "J48", at_most=1),
        Row(measures.one_row_milliseconds, "RotationForest", at_most=1),
        Row(measures.one_row_in_weka_milliseconds, "J48", at_most=2),
        *(Row(measures.against_scikit_learn, name) for name in ("diabetes", "sonar", "10000x30")),
    ],
    "aeon": [Row(measures.against_aeon, "5000x57", 2)],
    "cores": [
        Row(measures.fit_on_two_cores, "RotationForest on 100000x50", 1.6),
        Row(measures.fit_on_two_cores, "RandomSubSpace -W J48 on 100000x50", 1.6),
        Row(measures.command_on_two_cores, "study --paper --noise 0,20 --out study", 1.8),
    ],
    "growth": [
        Row(measures.time_for_ten_times_the_rows, "RotationForest", at_most=15),
        Row(measures.time_for_ten_times_the_rows, "RandomSubSpace -W J48", at_most=15),
        Row(measures.time_for_ten_times_the_rows, "RandomSubSpace", at_most=15),
        Row(measures.memory_for_ten_times_the_rows, "RotationForest", at_most=10),
        Row(measures.memory_for_ten_times_the_rows, "RandomSubSpace -W J48", at_most=10),
        Row(measures.memory_for_ten_times_the_rows, "IBk", at_most=10),
    ],
    "large": [
        Row(share_of_javas_time, "ZeroR -t credit-g*200 -no-cv -v", at_most=1.25),
        Row(share_of_javas_time, "IBk -t sparse -x 2 -v", at_most=1),
        Row(share_of_javas_time, "RandomSubSpace -I 1 -t sparse -x 2 -v", at_most=1),
        Row(share_of_javas_time, "RandomForest -l forest.model -T credit-g", at_most=3),
        Row(share_of_javas_memory, "RotationForest -I 1 -t 100000x50 -no-cv -v", at_most=1),
    ],
}
#: About ten minutes on two idle cores.
GROUPS["main"] = [
    row for name in ("start-up", "paper", "learners", "jobs", "first-run") for row in GROUPS[name]
]
