"""How well do three schemes stand wrong labels in your data?"""

import argparse

import wekatwin as wt

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("out", help="the folder for the results and the report")
parser.add_argument("data", nargs="*", default=["labor", "vote"], help="ARFF or CSV files")
args = parser.parse_args()

study = wt.run_study(
    args.data,
    args.out,
    schemes=[wt.J48(), wt.RandomSubSpace(wt.J48()), wt.RotationForest(wt.J48())],
    noise=[0, 10, 20, 30],
    noise_on="train",  # test labels stay clean
    repeats=5,
)

accuracy = study.tables["mean_accuracy"]
print(accuracy.pivot(index="noise", columns="scheme", values="accuracy").round(2))
print(f"Report: {study.folder / 'report.html'}")
