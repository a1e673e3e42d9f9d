"""Store fitted estimators as users do, for the tests that hold later releases to opening them.

    python scripts/write_samples.py FOLDER

Run it with the release that introduces a format, and never redo a sample. It uses public names
only. `answers.npz` has what each estimator predicted for all of labor before it was stored.
"""

import pickle
import sys
from pathlib import Path

import numpy as np
from sklearn.naive_bayes import GaussianNB

import wekatwin as wt

SCHEMES = {
    "j48": "J48 -B -A",
    "naive-bayes": "NaiveBayes",
    "ibk": "IBk -K 3 -I",
    "reptree": "REPTree -S 4",
    "subspace": "RandomSubSpace -I 2",
    "subspace-of-bayes": "RandomSubSpace -I 3 -W NaiveBayes",
    "forest": "RotationForest -I 2",
    "nested": "RandomSubSpace -I 2 -W RotationForest -- -I 1 -W NaiveBayes",
    "filtered": 'FilteredClassifier -F "AddNoise -P 20 -M" -W IBk',
    "kernels": "NaiveBayes -K",
    "random-forest": "RandomForest -I 2 -O",
    "boosted": "AdaBoostM1 -I 3",
    "vote": 'Vote -R MAX -B "NaiveBayes -D" -B ZeroR',
    "smo": "SMO -M -K RBFKernel",
    "logistic": "Logistic",
    "network": "MultilayerPerceptron -N 5 -H 2",
    "bayes-net": "BayesNet -Q TAN",
    "one-r": "OneR",
    "jrip": "JRip",
    "part": "PART",
    "costs": 'CostSensitiveClassifier -cost-matrix "[0 5; 1 0]" -M -W J48',
    "selected": "AttributeSelectedClassifier",
    "binned": 'FilteredClassifier -F "unsupervised.attribute.Discretize -B 3 -D"',
    "projected": 'FilteredClassifier -F "PrincipalComponents -M 3"',
    "labelled": "FilteredClassifier -F NumericToNominal",
}


def main() -> None:
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True)
    X, y = wt.load_dataset("labor").to_xy()
    models = {name: wt.from_weka(scheme).fit(X, y) for name, scheme in SCHEMES.items()}
    models["j48-3.6"] = wt.J48(weka_version="3.6").fit(X, y)
    models["subspace-3.8.1"] = wt.RandomSubSpace("J48", 2, weka_version="3.8.1").fit(X, y)
    for name, model in models.items():
        wt.save_model(model, folder / f"{name}.model")
    models["foreign"] = wt.RandomSubSpace(GaussianNB(), 2).fit(X, y)
    models["foreign-one-class"] = wt.RandomSubSpace(GaussianNB(), 2).fit(X[:3], y[:3])
    answers = {name: model.predict_proba(X) for name, model in models.items()}
    np.savez_compressed(folder / "answers.npz", **answers)
    models["unfitted"] = wt.RotationForest(wt.IBk(3), 4, min_group=2)
    for name, model in models.items():
        (folder / f"{name}.pickle").write_bytes(pickle.dumps(model, protocol=4))


if __name__ == "__main__":
    main()
