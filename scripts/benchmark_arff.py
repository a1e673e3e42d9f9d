"""Time `read_arff` against WEKA's reader on one large file, and compare their peak memory.

    python scripts/benchmark_arff.py [--rows 200000] [--runs 3]

Time is the CPU time of the reading thread, on a process's second read, so that both sides are warm.
Memory is the peak of a whole process that reads once. The two sides take turns. Needs `java` and
`javac` on the PATH, and `os.wait4` (not on Windows). Exits with 1 if the target is missed.
"""

import argparse
import importlib.util
import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

TARGET = 1.25  # at most this many times WEKA's time, and in less memory

# Both read the file a given number of times. They print the seconds that the last read took, then
# its rows and missing cells as a cross-check.
JAVA = """
public class Read {
  public static void main(String[] args) throws Exception {
    var clock = java.lang.management.ManagementFactory.getThreadMXBean();
    weka.core.Instances data = null;
    double seconds = 0;
    for (int left = Integer.parseInt(args[1]); left > 0; left--) {
      data = null;
      long start = clock.getCurrentThreadCpuTime();
      var reader = java.nio.file.Files.newBufferedReader(java.nio.file.Path.of(args[0]));
      data = new weka.core.Instances(reader);
      seconds = (clock.getCurrentThreadCpuTime() - start) / 1e9;
    }
    long missing = 0;
    for (var row : data)
      for (int i = 0; i < row.numAttributes(); i++) if (row.isMissing(i)) missing++;
    System.out.println(seconds + " " + data.size() + " " + missing);
  }
}
"""
PYTHON = """
import sys, time, numpy
from wekatwin import read_arff
for _ in range(int(sys.argv[2])):
    data = None
    start = time.thread_time()
    data = read_arff(sys.argv[1])
    seconds = time.thread_time() - start
print(seconds, len(data), numpy.count_nonzero(numpy.isnan(data.values)))
"""


def write_sample(path: Path, rows: int) -> None:
    """Write 35 numeric and 15 nominal columns, 5 of them quoted, with 2% of the cells missing."""
    generator = random.Random(1)
    plain = ["red", "green", "blue", "yellow", "black"]
    quoted = ["'light red'", "'dark green'", "'sky blue'", "'it\\'s pale'"]
    nominal = [quoted] * 5 + [plain] * 10
    with path.open("w", encoding="utf-8") as file:
        file.write("@relation large\n")
        file.writelines(f"@attribute x{i} numeric\n" for i in range(35))
        file.writelines(f"@attribute n{i} {{{','.join(v)}}}\n" for i, v in enumerate(nominal))
        file.write("@data\n")
        for _ in range(rows):
            cells = [f"{generator.gauss(0, 10):.5f}" for _ in range(35)]
            cells += map(generator.choice, nominal)
            file.write(",".join("?" if generator.random() < 0.02 else c for c in cells) + "\n")


def measure(command: list[str]) -> tuple[list[float], list[str]]:
    """Return a warm read's seconds, a one-read process's CPU seconds and peak MB; and counts."""
    with subprocess.Popen([*command, "1"], stdout=subprocess.DEVNULL) as process:
        usage = os.wait4(process.pid, 0)[2]
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    seconds, *counts = subprocess.check_output([*command, "2"], text=True).split()
    return [float(seconds), usage.ru_utime + usage.ru_stime, megabytes], counts


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rows", type=int, default=200_000)
    parser.add_argument("--runs", type=int, default=3, help="the best of these is shown")
    args = parser.parse_args()
    jar = Path(importlib.util.find_spec("weka").origin).with_name("lib") / "weka.jar"
    with tempfile.TemporaryDirectory() as folder:
        sample, source = Path(folder, "large.arff"), Path(folder, "Read.java")
        write_sample(sample, args.rows)
        source.write_text(JAVA)
        subprocess.run(["javac", "-cp", jar, source], check=True)
        commands = {
            "WEKA": ["java", "-cp", f"{jar}{os.pathsep}{folder}", "Read", str(sample)],
            "wekatwin": [sys.executable, "-c", PYTHON, str(sample)],
        }
        runs = [[measure(command) for command in commands.values()] for _ in range(args.runs)]
        print(f"{args.rows:,} rows x 50 columns, {sample.stat().st_size / 1e6:.0f} MB")
    if len({tuple(counts) for run in runs for _, counts in run}) > 1:
        sys.exit("the two readers counted different rows or missing cells")
    weka, ours = ([min(run[side][0][i] for run in runs) for i in range(3)] for side in (0, 1))
    ratios = [a / b for a, b in zip(ours, weka, strict=True)]
    print(f"{'':10}{'warm, s':>10}{'process CPU, s':>16}{'peak MB':>10}")
    for name, (read, cpu, peak) in {"WEKA": weka, "wekatwin": ours, "ratio": ratios}.items():
        print(f"{name:10}{read:10.2f}{cpu:16.2f}{peak:10.2f}")
    return int(ratios[0] > TARGET or ratios[2] >= 1)


if __name__ == "__main__":
    sys.exit(main())
