"""The filters of rows. They leave later rows alone, so only their options are read."""

from typing import Any

from wekatwin.filters.rows.add_noise import AddNoise
from wekatwin.filters.rows.class_balancer import ClassBalancer
from wekatwin.filters.rows.randomize import Randomize
from wekatwin.filters.rows.remove_misclassified import RemoveMisclassified
from wekatwin.filters.rows.resample import Resample, SupervisedResample
from wekatwin.filters.rows.smote import SMOTE
from wekatwin.filters.rows.spread_subsample import SpreadSubsample
from wekatwin.storage.weka.objects import JavaObject
from wekatwin.storage.weka.reading import FilterReader, Reading


def _add_noise(java: JavaObject, reading: Reading) -> AddNoise:
    return AddNoise(
        column=java.child("m_AttIndex").text("m_IndexString"),
        percent=java.whole("m_Percent"),
        random_state=java.whole("m_RandomSeed"),
        use_missing=java.flag("m_UseMissing"),
    )


def _sampling(java: JavaObject) -> dict[str, Any]:
    return {
        "random_state": java.whole("m_RandomSeed"),
        "percent": java.number("m_SampleSizePercent"),
        "replace": not java.flag("m_NoReplacement"),
        "invert": java.flag("m_NoReplacement") and java.flag("m_InvertSelection"),
    }


def _resample(java: JavaObject, reading: Reading) -> Resample:
    return Resample(**_sampling(java))


def _supervised_resample(java: JavaObject, reading: Reading) -> SupervisedResample:
    return SupervisedResample(bias=java.number("m_BiasToUniformClass"), **_sampling(java))


def _spread(java: JavaObject, reading: Reading) -> SpreadSubsample:
    return SpreadSubsample(
        spread=java.number("m_DistributionSpread"),
        most_rows=java.whole("m_MaxCount"),
        random_state=java.whole("m_RandomSeed"),
        keep_class_weights=java.flag("m_AdjustWeights"),
    )


def _balancer(java: JavaObject, reading: Reading) -> ClassBalancer:
    return ClassBalancer(java.whole("m_NumIntervals", 10))


def _smote(java: JavaObject, reading: Reading) -> SMOTE:
    return SMOTE(
        label_position=java.text("m_ClassValueIndex"),
        n_neighbors=java.whole("m_NearestNeighbors"),
        percent=java.number("m_Percentage"),
        random_state=java.whole("m_RandomSeed"),
    )


def _randomize(java: JavaObject, reading: Reading) -> Randomize:
    return Randomize(java.whole("m_Seed"))


def _remove_misclassified(java: JavaObject, reading: Reading) -> RemoveMisclassified:
    return RemoveMisclassified(
        classifier=reading.learner(java.child("m_cleansingClassifier")),
        target=java.whole("m_classIndex"),
        n_folds=java.whole("m_numOfCrossValidationFolds"),
        threshold=java.number("m_numericClassifyThreshold"),
        most_rounds=java.whole("m_numOfCleansingIterations"),
        invert=java.flag("m_invertMatching"),
    )


READERS = [
    FilterReader("supervised.instance.ClassBalancer", _balancer),
    FilterReader("supervised.instance.SMOTE", _smote),
    FilterReader("supervised.instance.SpreadSubsample", _spread),
    FilterReader("unsupervised.instance.Randomize", _randomize),
    FilterReader("unsupervised.instance.RemoveMisclassified", _remove_misclassified),
    FilterReader("supervised.instance.Resample", _supervised_resample),
    FilterReader("unsupervised.attribute.AddNoise", _add_noise),
    FilterReader("unsupervised.instance.Resample", _resample),
]
