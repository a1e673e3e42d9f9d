"""What it costs to open WEKA's RandomForest of 100 trees on credit-g.

    python scripts/benchmark_model_files.py

WEKA trains and saves the forest, so this needs Java. Each figure is from a process of its own.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmark_measure import Verdict, cost_of

import wekatwin as wt
from wekatwin.bridge.engine import shared_engine
from wekatwin.release import RELEASES

OPEN = """
import sys, time
from wekatwin import load_model
start = time.process_time()
model = load_model(sys.argv[1])
print(time.process_time() - start)
assert len(model.estimators_) == 100
"""


def save_forest(path: Path) -> None:
    about, data = shared_engine(RELEASES["3.9"]).about(), path.with_suffix(".arff")
    wt.write_arff(wt.load_dataset("credit-g"), data)
    java = [about.java_home / "bin" / "java", "-cp", os.pathsep.join(map(str, about.jars))]
    forest = ["weka.classifiers.trees.RandomForest", "-t", data, "-no-cv", "-d", path]
    home = os.environ | {"WEKA_HOME": str(path.parent)}
    subprocess.run([*java, *forest], check=True, capture_output=True, env=home)


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "forest.model")
        save_forest(path)
        print(f"The file has {path.stat().st_size:,} bytes.")
        loading = cost_of([sys.executable, "-c", OPEN, str(path)])
        command = cost_of([sys.executable, "-m", "wekatwin", "info", str(path)])
    verdicts = [
        Verdict("load_model, CPU time", float(loading.output), " s", at_most=3),
        Verdict("load_model, the process's peak", loading.peak_megabytes, " MB", at_most=300),
    ]
    print(*verdicts, sep="\n")
    print(f"With Python's start and the imports, that process takes {loading.cpu_seconds:.2f} s.")
    print(f"`wekatwin info` takes {command.cpu_seconds:.2f} s and {command.peak_megabytes:.0f} MB.")
    return int(not all(verdict.met for verdict in verdicts))


if __name__ == "__main__":
    sys.exit(main())
