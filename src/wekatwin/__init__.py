"""WEKA in Python, with WEKA's predictions.

`__init__.pyi` lists the public interface. Each name is loaded on first use, because importing
scikit-learn takes longer than most commands run.
"""

import sys

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
__all__.remove("__version__")

# Pickles of 0.1 and 0.2 name these modules. The estimators that they look for there are all here.
for _former in (
    "api.weka_estimator",
    "estimators.baselines",
    "estimators.ensembles",
    "estimators.j48",
    "estimators.single",
):
    sys.modules[f"{__name__}.{_former}"] = sys.modules[__name__]
