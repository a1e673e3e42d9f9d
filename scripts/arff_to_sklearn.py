"""Load an ARFF file, and set one of our ensembles beside one of scikit-learn's."""

import argparse

from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.model_selection import cross_val_score

import wekatwin as wt

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("file", nargs="?", help="an ARFF file (default: the bundled vote)")
args = parser.parse_args()

data = wt.read_arff(args.file) if args.file else wt.load_dataset("vote")
X, y = data.to_xy()  # nominal columns are Categoricals, and missing values are NaN
X, y = X[y.notna()], y.dropna()

for model in (wt.RotationForest(), HistGradientBoostingClassifier(max_iter=30)):
    scores = cross_val_score(model, X, y, cv=wt.WekaKFold(10, random_state=1))
    print(f"{type(model).__name__}: {scores.mean():.1%} ± {scores.std():.1%}")
