"""WEKA's Random Subspace and Rotation Forest in Python, with WEKA's predictions.

The names in `__all__` are the public interface. Each is loaded on first use, because importing
scikit-learn takes longer than most commands run.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # for editors and type checkers, which cannot follow __getattr__
    from wekatwin.api.comparison import Comparison as Comparison
    from wekatwin.api.comparison import compare as compare
    from wekatwin.api.cross_validation import cross_validate as cross_validate
    from wekatwin.api.noise import add_noise as add_noise
    from wekatwin.data.arff_read import read_arff as read_arff
    from wekatwin.data.arff_write import write_arff as write_arff
    from wekatwin.data.catalog import list_datasets as list_datasets
    from wekatwin.data.catalog import load_dataset as load_dataset
    from wekatwin.data.csv_io import read_csv as read_csv
    from wekatwin.data.dataset import Dataset as Dataset
    from wekatwin.errors import ArffError as ArffError
    from wekatwin.errors import DataError as DataError
    from wekatwin.errors import ModelFileError as ModelFileError
    from wekatwin.errors import SchemeError as SchemeError
    from wekatwin.errors import WekaError as WekaError
    from wekatwin.errors import WekatwinError as WekatwinError
    from wekatwin.errors import WekaUnavailableError as WekaUnavailableError
    from wekatwin.estimators.convert import from_weka as from_weka
    from wekatwin.estimators.ensembles import FilteredClassifier as FilteredClassifier
    from wekatwin.estimators.ensembles import RandomSubSpace as RandomSubSpace
    from wekatwin.estimators.ensembles import RotationForest as RotationForest
    from wekatwin.estimators.folds import WekaKFold as WekaKFold
    from wekatwin.estimators.saving import load_model as load_model
    from wekatwin.estimators.saving import save_model as save_model
    from wekatwin.estimators.single import J48 as J48
    from wekatwin.estimators.single import IBk as IBk
    from wekatwin.estimators.single import NaiveBayes as NaiveBayes
    from wekatwin.estimators.single import REPTree as REPTree
    from wekatwin.evaluation.engine import Result as Result
    from wekatwin.evaluation.ranking import gm_error_ratio as gm_error_ratio
    from wekatwin.study.run import Study as Study
    from wekatwin.study.run import load_study as load_study
    from wekatwin.study.run import run_study as run_study

__version__ = "0.1.0"

_HOMES = {
    "api.comparison": ["Comparison", "compare"],
    "api.cross_validation": ["cross_validate"],
    "api.noise": ["add_noise"],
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
