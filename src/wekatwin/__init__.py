"""WEKA's Random Subspace and Rotation Forest in Python, with WEKA's predictions.

The names in `__all__` are the public interface. Each is loaded on first use, because importing
scikit-learn takes longer than most commands run.
"""

from importlib import import_module

__version__ = "0.1.0"

_HOMES = {
    "api.comparison": ["Comparison", "compare"],
    "api.cross_validation": ["cross_validate"],
    "data.arff_read": ["read_arff"],
    "data.arff_write": ["write_arff"],
    "data.catalog": ["list_datasets", "load_dataset"],
    "data.csv_io": ["read_csv"],
    "data.dataset": ["Dataset"],
    "errors": [
        "ArffError",
        "DataError",
        "ModelFileError",
        "SchemeError",
        "WekaError",
        "WekaUnavailableError",
        "WekatwinError",
    ],
    "api.noise": ["add_noise"],
    "estimators.convert": ["from_weka"],
    "estimators.ensembles": ["FilteredClassifier", "RandomSubSpace", "RotationForest"],
    "estimators.folds": ["WekaKFold"],
    "estimators.saving": ["load_model", "save_model"],
    "estimators.single": ["IBk", "J48", "NaiveBayes", "REPTree"],
    "evaluation.engine": ["Result"],
    "evaluation.ranking": ["gm_error_ratio"],
    "study.run": ["Study", "load_study", "run_study"],
}
_HOME_OF = {name: home for home, names in _HOMES.items() for name in names}
__all__ = sorted(_HOME_OF)


def __getattr__(name: str) -> object:
    if name not in _HOME_OF:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOME_OF[name]}"), name)


def __dir__() -> list[str]:
    return __all__
