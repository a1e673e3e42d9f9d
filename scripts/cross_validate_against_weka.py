"""Cross-validate an ensemble here and in real WEKA, and see whether they agree."""

import argparse

import wekatwin as wt

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("data", nargs="?", default="hepatitis", help="an ARFF or CSV file")
args = parser.parse_args()

ensemble = wt.RandomSubSpace(wt.J48(), n_estimators=20)
comparison = wt.compare(ensemble, args.data, folds=10, seed=1, noise=10)

print(comparison.weka_scheme, comparison, comparison.ours.summary(), sep="\n\n")
