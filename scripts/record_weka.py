"""Record real WEKA's predictions, for the tests that run without Java.

    python scripts/record_weka.py [FOLDER]

writes weka-3.6.npz and weka-3.9.npz, by default into tests/recordings. Each array is one 10-fold
cross-validation, under the key `dataset|scheme|noise|noise_on|seed`, with one line for each row of
the file: its fold, the class that it was scored against, and its probabilities. Two keys hold
something else: `weka_version`, the exact release, and `format`, the version of this layout.
"""

import argparse
from itertools import product
from pathlib import Path

import numpy as np
from tqdm import tqdm

from wekatwin import list_datasets, load_dataset
from wekatwin.bridge.engine import WekaEngine
from wekatwin.evaluation.engine import Job
from wekatwin.evaluation.noise import Noise
from wekatwin.evaluation.protocols import CrossValidation
from wekatwin.files import replacing
from wekatwin.release import MAIN_RELEASES, Release, release_named

FORMAT = 1
DATASETS = ["labor", "echoc", "hepatitis", "breast-c", "heart-s"]
PLANS = [
    CrossValidation(),
    CrossValidation(noise=Noise(20)),
    CrossValidation(noise=Noise(20, place="train")),
]
MEMBERS = ["J48", "NaiveBayes", "IBk -- -K 3"]
SCHEMES = [
    "J48",
    "NaiveBayes",
    "IBk -K 3",
    "REPTree",
    "RandomSubSpace",
    *(f"RandomSubSpace -W {member}" for member in MEMBERS),
    *(f"RotationForest -W {member}" for member in MEMBERS),
]


def record(release: Release, path: Path) -> None:
    with WekaEngine(release) as weka:
        arrays = {"format": np.array(FORMAT), "weka_version": np.array(weka.about().weka_version)}
        cases = list(product(DATASETS, SCHEMES, PLANS))
        if release.lapack_components:  # its forest's agreement is a share, pooled over all sets
            others = [name for name in list_datasets() if name not in DATASETS]
            cases += product(others, ["RotationForest -W J48"], [CrossValidation(noise=Noise(20))])
        for name, scheme, plan in tqdm(cases, desc=path.name, disable=None):
            result = weka.run(Job(load_dataset(name), scheme, plan))
            key = f"{name}|{result.scheme}|{plan.noise.level}|{plan.noise.place}|{plan.seed}"
            arrays[key] = np.column_stack([result.fold[0], result.labels[0], result.proba[0]])
    with replacing(path) as temporary:
        np.savez_compressed(temporary, **arrays)


def main() -> None:
    parser = argparse.ArgumentParser(description="Record real WEKA's predictions for the tests.")
    default = Path(__file__).parents[1] / "tests" / "recordings"
    parser.add_argument("folder", nargs="?", type=Path, default=default)
    folder = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)
    for release in map(release_named, MAIN_RELEASES):
        record(release, folder / f"weka-{release.name}.npz")


if __name__ == "__main__":
    main()
