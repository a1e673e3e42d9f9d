"""Java's own answers, from a process that imports nothing of wekatwin."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np


def ask_java(question, jars, home, **arrays):
    """Run the function `question` of this file in the Java at `home`, and return its arrays."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "arrays.npz")
        np.savez(file, **arrays)
        command = [sys.executable, __file__, question, file, *jars]
        subprocess.run(command, check=True, env=os.environ | {"JAVA_HOME": str(home)})
        with np.load(file) as answer:
            return list(answer.values())


def eigenpairs(java, bounds, matrices):
    """What WEKA's PrincipalComponents asks of MTJ, and whether `dsyevr` fell back each time.

    Its main method notes where each vector's nonzero entries lie; inverse iteration does not.
    """
    solver = java("no.uib.cipr.matrix.SymmDenseEVD")
    notes = solver.class_.getDeclaredField("isuppz")
    notes.setAccessible(True)
    values, vectors, fell_back, offset = [], [], [], 0
    for order in np.diff(bounds).tolist():
        matrix = java("no.uib.cipr.matrix.UpperSymmDenseMatrix")(order)
        matrix.getData()[:] = matrices[offset : offset + order * order]
        found = solver.factorize(matrix)
        fell_back.append(order > 2 and not np.all(notes.get(found)))
        values.append(np.array(found.getEigenvalues()))
        vectors.append(np.array(found.getEigenvectors().getData()))
        offset += order * order
    return np.concatenate(values), np.concatenate(vectors), fell_back


def number_texts(java, values):
    """WEKA's text for each number in a row, and Java's."""
    utils, double = java("weka.core.Utils"), java("java.lang.Double")
    return (
        [str(utils.doubleToString(value, 6)) for value in values.tolist()],
        [str(double.toString(value)) for value in values.tolist()],
    )


def command_lines(java, lines):
    """What each class's `main` prints for its options, or "Exception" and why."""

    def printed(name, *options):
        try:
            words = java("java.lang.String")[:](options)
            return str(java("weka.classifiers.Evaluation").evaluateModel(name, words)) + "\n"
        except java("java.lang.Throwable") as error:
            return f"Exception {error}"

    java("java.util.Locale").setDefault(java("java.util.Locale").US)
    return [[printed(*json.loads(line)) for line in lines.tolist()]]


def selections(java, lines):
    """What each evaluator's `main` prints, or "Exception" and why; and a ranking's merits."""
    utils, selection = java("weka.core.Utils"), java("weka.attributeSelection.AttributeSelection")
    java("java.util.Locale").setDefault(java("java.util.Locale").US)
    java("java.util.TimeZone").setDefault(java("java.util.TimeZone").getTimeZone("UTC"))
    java("java.lang.System").setProperty("weka.test.maventest", "true")  # see `saved_models`

    def select(name, *options):
        words, evaluator = java("java.lang.String")[:](options), java(name)()
        source = java("java.io.FileReader")(utils.getOption("i", words))
        data = java("weka.core.Instances")(source)
        text = str(selection.SelectAttributes(evaluator, words, data))
        if "Ranked attributes" not in text or "-x" in options:
            return text, "[]"
        # The text has few digits, so the search runs again. The evaluator now has its options.
        search_name, *own = utils.splitOptions(options[options.index("-s") + 1])
        search, again = java(str(search_name))(), selection()
        search.setOptions(own)
        again.setEvaluator(evaluator)
        again.setSearch(search)
        again.SelectAttributes(data)
        return text, json.dumps([float(merit) for _, merit in again.rankedAttributes()])

    answers = []
    for line in lines.tolist():
        try:
            answers.append(select(*json.loads(line)))
        except java("java.lang.Throwable") as error:
            answers.append((f"Exception {error}", "[]"))
    return zip(*answers, strict=True)


def mains(java, lines):
    """What each class's `main` prints on standard output."""
    java("java.util.Locale").setDefault(java("java.util.Locale").US)
    printed = []
    for name, *options in map(json.loads, lines.tolist()):
        output = java("java.io.ByteArrayOutputStream")()
        java("java.lang.System").setOut(java("java.io.PrintStream")(output, True, "UTF-8"))
        java(name).main(options)
        printed.append(str(output.toString("UTF-8")))
    return [printed]


def saved_models(java, paths, targets, schemes):
    """Train each scheme on two thirds of PATH.arff, and save it as PATH.model. Open that afresh,
    and write its answers for all rows to PATH.json. Return what WEKA threw, or "", for each."""
    utils, helper = java("weka.core.Utils"), java("weka.core.SerializationHelper")
    java("java.util.Locale").setDefault(java("java.util.Locale").US)
    java("java.util.TimeZone").setDefault(java("java.util.TimeZone").getTimeZone("UTC"))

    # 3.8.0's search for a short class name fails on Java 9 and later. This leaves it out.
    java("java.lang.System").setProperty("weka.test.maventest", "true")

    def save(number, path, target, scheme):
        text = Path(f"{path}.arff").read_text("utf-8")
        data = java("weka.core.Instances")(java("java.io.StringReader")(text))
        data.setClassIndex(target)
        name, *options = utils.splitOptions(scheme)
        model = java(str(name))()
        model.setOptions(options)
        model.buildClassifier(java("weka.core.Instances")(data, 0, data.numInstances() * 2 // 3))
        rows = [data.instance(row) for row in range(data.numInstances())]
        for row in rows:
            row.setClassMissing()
        if number % 3 == 0:  # as in the Explorer: tested first, and then saved with the header
            model.distributionForInstance(rows[-1])
        header = [java("weka.core.Instances")(data, 0)] * (number % 3 < 2)
        helper.writeAll(f"{path}.model", [model, *header])
        model = helper.read(f"{path}.model")
        options = utils.joinOptions(model.getOptions())
        answers = [list(model.distributionForInstance(row)) for row in rows]
        found = {"answers": answers, "scheme": f"{name} {options}", "text": str(model.toString())}
        Path(f"{path}.json").write_text(json.dumps(found))

    failures = []
    for number, case in enumerate(
        zip(paths.tolist(), targets.tolist(), schemes.tolist(), strict=True)
    ):
        try:
            failures.append(save(number, *case) or "")
        except java("java.lang.Exception") as error:
            failures.append(repr(error))
    return [failures]


if __name__ == "__main__":
    import jpype

    question, file, *jars = sys.argv[1:]
    jpype.startJVM(
        "-Dcom.github.fommil.netlib.LAPACK=com.github.fommil.netlib.F2jLAPACK",
        "-Dfile.encoding=UTF-8",
        "-XX:TieredStopAtLevel=1",
        classpath=jars,
    )
    with np.load(file) as given:
        answer = globals()[question](jpype.JClass, **given)
    np.savez(file, *answer)
