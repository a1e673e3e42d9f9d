"""SMO."""

from itertools import combinations
from typing import Any

import numpy as np

from wekatwin.arrays import Ints, expect
from wekatwin.data.examples import Header
from wekatwin.kernels.functions.gram import Formula
from wekatwin.learners.functions.kernel import Kernel, RBFKernel
from wekatwin.learners.functions.logistic import Logistic
from wekatwin.learners.functions.machine import Machine, linear_machine
from wekatwin.learners.functions.smo import Pair, SMOModel, output_header
from wekatwin.storage.weka.classifiers.regressions import chain_of
from wekatwin.storage.weka.headers import predictor, rows_of
from wekatwin.storage.weka.objects import JavaObject, items, objects
from wekatwin.storage.weka.reading import Reader, Reading
from wekatwin.storage.weka.refusal import Refusal


def options(java: JavaObject, reading: Reading) -> dict[str, Any]:
    if _is_calibrated(java) and java.has("m_calibrator"):
        calibrator = reading.learner(java.child("m_calibrator"))
        if calibrator != Logistic():
            raise Refusal(f"its SMO's calibrator {calibrator.label!r} is not implemented")
    return {"probability": _is_calibrated(java)}


def _is_calibrated(java: JavaObject) -> bool:
    return java.flag("m_fitCalibratorModels") or java.flag("m_fitLogisticModels")


def model(java: JavaObject, header: Header, reading: Reading) -> SMOModel:
    fields = ("m_Missing", "m_NominalToBinary", "m_Filter")
    transform, made = chain_of(java, fields, header, reading)
    kernel = reading.scheme(java.child("m_kernel"), Kernel)
    formula: Formula | None = None
    if not java.flag("m_KernelIsLinear"):
        if isinstance(kernel, RBFKernel):
            reading.follows("rbf_from_distance")
        formula = kernel.formula(reading.release)
    table, pairs = [items(row) for row in java.array("m_classifiers")], []
    if [len(row) for row in table] != [header.n_classes] * header.n_classes:
        raise ValueError("an SMO does not have a machine for each pair of classes")
    for first, second in combinations(range(header.n_classes), 2):
        (binary,) = objects([table[first][second]])
        reading.once(binary)
        if not (binary.has("m_alpha") or binary.has("m_sparseWeights")):
            continue
        machine = (_kernel_machine if formula else _linear_machine)(binary, made, reading)
        calibrator = None
        if _is_calibrated(java):
            held = binary.child("m_logistic" if binary.has("m_logistic") else "m_calibrator")
            calibrator = reading.model(held, output_header(header, first, second))
        pairs.append(Pair(first, second, machine, binary.number("m_sumOfWeights"), calibrator))
    return SMOModel(transform, tuple(pairs), formula)


def _counts(binary: JavaObject) -> tuple[int, int]:
    """Return the cache's misses and hits. 3.6 leaves them in the kernel."""
    if "m_nEvals" in binary.fields:
        return binary.whole("m_nEvals"), binary.whole("m_nCacheHits")
    kernel = binary.child("m_kernel")
    return kernel.whole("m_kernelEvals"), kernel.whole("m_cacheHits")


def _linear_machine(binary: JavaObject, header: Header, reading: Reading) -> Machine:
    reading.spend(header.width)
    positions, normal = binary.ints("m_sparseIndices"), np.zeros(len(header.predictors))
    weights = binary.floats("m_sparseWeights", len(positions))
    if (np.diff(positions) <= 0).any():
        raise ValueError("an SMO's weights are out of order")
    counts = positions != header.target  # WEKA keeps a weight for the class, and never uses it
    normal[predictor(positions[counts], header)] = weights[counts]
    return linear_machine(normal, binary.number("m_b"), *_counts(binary))


def _kernel_machine(binary: JavaObject, header: Header, reading: Reading) -> Machine:
    alphas = binary.floats("m_alpha")
    places = _members(binary.child("m_supportVectors"), len(alphas))
    vectors = np.empty((0, len(header.predictors)))
    if len(places):
        columns = rows_of(binary.child("m_data"), header, reading).columns
        expect(columns, np.float64, -1, len(alphas))
        vectors = np.ascontiguousarray(columns[:, places].T)
    factors = (binary.floats("m_class", len(alphas)) * alphas)[places]
    return Machine(vectors, factors, binary.number("m_b"), places, *_counts(binary))


def _members(linked_list: JavaObject, n_rows: int) -> Ints:
    following, row = linked_list.ints("m_next"), linked_list.whole("m_first")
    rows: dict[int, None] = {}
    while row != -1:
        if row in rows or not 0 <= row < min(n_rows, len(following)):
            raise ValueError("an SMO's list of support vectors is broken")
        rows[row], row = None, int(following[row])
    return np.array(list(rows), np.int64)


READERS = [Reader("functions.SMO", model, headers=("m_Missing.m_InputFormat",), options=options)]
