"""How well do three schemes stand wrong labels in your data?"""

import argparse
import tempfile

import wekatwin as wt

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("data", nargs="*", default=["labor", "vote"], help="ARFF or CSV files")
parser.add_argument("--out", help="the study's folder (default: a new temporary one)")
args = parser.parse_args()

study = wt.run_study(
    args.data,
    args.out or tempfile.mkdtemp(prefix="wekatwin-study-"),
    schemes=["J48", "RandomSubSpace -W J48", "RotationForest -W J48"],
    noise=[0, 10, 20, 30],
    noise_on="train",  # test labels stay clean
    repeats=3,
)

accuracy = study.tables["mean_accuracy"]
print(accuracy.pivot(index="noise", columns="scheme", values="accuracy").round(2))
print(f"Report: {study.folder / 'report.html'}")
