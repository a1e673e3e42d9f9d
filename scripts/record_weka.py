"""Record real WEKA's predictions, for the tests that run without Java.

    python scripts/record_weka.py

writes weka-3.6.npz and weka-3.9.npz into tests/recordings. Each array is one 10-fold
cross-validation, under the key `dataset|scheme|noise|noise_on|seed`, with one line for each row of
the file: its fold, the class that it was scored against, and its probabilities. The key
`weka_version` holds the exact release.
"""

from itertools import product
from pathlib import Path

import numpy as np
from tqdm import tqdm

import wekatwin as wt
from wekatwin.files import replacing
from wekatwin.release import MAIN_RELEASES, RELEASES

FOLDER = Path(__file__).parents[1] / "tests" / "recordings"
DATASETS = ["labor", "echoc", "hepatitis", "breast-c", "heart-s"]
NOISES = [(0, "all"), (20, "all"), (20, "train")]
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


def record(version: str) -> None:
    cases, arrays = list(product(DATASETS, SCHEMES, NOISES)), {}
    if RELEASES[version].lapack_components:  # its eigenvectors are tested on all sets
        others = [name for name in wt.list_datasets() if name not in DATASETS]
        cases += product(others, ["RotationForest -W J48"], [(20, "all")])
    for name, scheme, (level, place) in tqdm(cases, desc=version, disable=None):
        result = wt.cross_validate(
            scheme, name, noise=level, noise_on=place, weka_version=version, engine="weka"
        )
        key = f"{name}|{result.scheme}|{level}|{place}|1"
        arrays[key] = np.column_stack([result.fold[0], result.labels[0], result.proba[0]])
    with replacing(FOLDER / f"weka-{version}.npz") as temporary:
        np.savez_compressed(temporary, weka_version=result.weka_version, **arrays)


if __name__ == "__main__":
    for version in MAIN_RELEASES:
        record(version)
