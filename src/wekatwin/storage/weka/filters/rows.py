"""The filters of rows. They leave later rows alone, so only their options are read."""

from typing import Any

from wekatwin.filters.rows.add_noise import AddNoise
from wekatwin.filters.rows.resample import Resample, SupervisedResample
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


READERS = [
    FilterReader("supervised.instance.Resample", _supervised_resample),
    FilterReader("unsupervised.attribute.AddNoise", _add_noise),
    FilterReader("unsupervised.instance.Resample", _resample),
]
