"""The package's version. A study computes its cells afresh under a new one."""

__version__ = "0.3.0"
