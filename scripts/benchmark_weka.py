"""WEKA in a plain JVM, so that neither its time nor its memory includes our bridge."""

import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from wekatwin.release import Release

# Each line of input is: file TAB noise TAB folds TAB scheme; 0 folds means one fit on all rows.
# The answer is this thread's CPU seconds, which leaves out the JVM's compiler and collector, and
# the number of correct predictions. Method handles let one source serve 3.6 and 3.9.
SOURCE = """
import java.io.*;
import java.lang.invoke.*;
import java.util.Random;
import weka.core.*;

public class Timed {
  static final Class<?> CLASSIFIER = weka.classifiers.Classifier.class;
  static final MethodHandle BUILD = find("buildClassifier", Instances.class);
  static final MethodHandle PREDICT = find("distributionForInstance", Instance.class);

  static MethodHandle find(String name, Class<?> parameter) {
    try {
      return MethodHandles.publicLookup().unreflect(CLASSIFIER.getMethod(name, parameter));
    } catch (ReflectiveOperationException error) {
      throw new IllegalStateException(error);
    }
  }

  static Object make(String scheme) throws Exception {
    String[] words = Utils.splitOptions(scheme);
    Object model = Class.forName(words[0]).getConstructor().newInstance();
    words[0] = "";
    ((OptionHandler) model).setOptions(words);
    return model;
  }

  public static void main(String[] args) throws Throwable {
    var clock = java.lang.management.ManagementFactory.getThreadMXBean();
    var input = new BufferedReader(new InputStreamReader(System.in));
    for (String line; (line = input.readLine()) != null; ) {
      String[] job = line.split("\\t");
      var data = new Instances(new BufferedReader(new FileReader(job[0])));
      data.setClassIndex(data.numAttributes() - 1);
      if (!job[1].equals("0")) {
        var noise = new weka.filters.unsupervised.attribute.AddNoise();
        noise.setOptions(new String[] {"-C", "last", "-P", job[1], "-S", "1"});
        noise.setInputFormat(data);
        data = weka.filters.Filter.useFilter(data, noise);
      }
      int folds = Integer.parseInt(job[2]), correct = 0;
      var models = new Object[Math.max(folds, 1)];
      for (int fold = 0; fold < models.length; fold++) models[fold] = make(job[3]);

      long start = clock.getCurrentThreadCpuTime();
      var random = new Random(1);
      if (folds == 0) {
        BUILD.invoke(models[0], data);
      } else {
        data.randomize(random);
        data.stratify(folds);
      }
      for (int fold = 0; fold < folds; fold++) {
        BUILD.invoke(models[fold], data.trainCV(folds, fold, random));
        Instances test = data.testCV(folds, fold);
        for (int i = 0; i < test.numInstances(); i++) {
          Instance row = test.instance(i);
          double label = row.classValue();
          row.setClassMissing();
          if (Utils.maxIndex((double[]) PREDICT.invoke(models[fold], row)) == label) correct++;
        }
        models[fold] = null;
      }
      double seconds = (clock.getCurrentThreadCpuTime() - start) / 1e9;
      System.out.println("answer " + seconds + " " + correct);
    }
  }
}
"""


@contextmanager
def timed_weka(release: Release) -> Iterator[list[str]]:
    """Yield the command that runs `SOURCE` on `release`."""
    from wekatwin.bridge.engine import WekaEngine

    with WekaEngine(release) as engine:
        engine.require("RotationForest")
        about = engine.about()
    print(f"WEKA {about.weka_version} on Java {about.java_version}")
    with TemporaryDirectory() as folder:
        source, programs = Path(folder, "Timed.java"), about.java_home / "bin"
        source.write_text(SOURCE)
        class_path = os.pathsep.join([*map(str, about.jars), folder])
        subprocess.run([programs / "javac", "-nowarn", "-cp", class_path, source], check=True)
        settings = {
            "com.github.fommil.netlib.LAPACK": "com.github.fommil.netlib.F2jLAPACK",
            "com.github.fommil.netlib.BLAS": "com.github.fommil.netlib.F2jBLAS",
            "com.github.fommil.netlib.ARPACK": "com.github.fommil.netlib.F2jARPACK",
            "user.language": "en",
            "WEKA_HOME": folder,
        }
        flags = [f"-D{name}={value}" for name, value in settings.items()]
        yield [str(programs / "java"), *flags, "-cp", class_path, "Timed"]


def ask(weka: subprocess.Popen[str], *job: object) -> tuple[float, int]:
    """Return the CPU seconds and the correct predictions of one job."""
    print(*job, sep="\t", file=weka.stdin, flush=True)
    for line in weka.stdout:
        if line.startswith("answer "):
            return float(line.split()[1]), int(line.split()[2])
    raise SystemExit(f"WEKA did not finish {job}")
