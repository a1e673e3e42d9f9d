"""WEKA's ensembles in Python, with WEKA's predictions.

`__init__.pyi` lists the public interface. Each name is loaded on first use, because importing
scikit-learn takes longer than most commands run.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
__all__.remove("__version__")
