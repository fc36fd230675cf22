"""Fits convex generalised linear models and predicts their error.

The work is done in Java, which starts when it is first needed.
"""

from importlib.metadata import version

from ._estimators import Classifier, KernelClassifier, KernelRegressor, Regressor, load
from ._java import NoAnswerError, OnsagerWarning
from ._sweeps import plugins, simulate, theory

__version__ = version("onsager")

__all__ = [
    "Classifier",
    "KernelClassifier",
    "KernelRegressor",
    "NoAnswerError",
    "OnsagerWarning",
    "Regressor",
    "load",
    "plugins",
    "simulate",
    "theory",
]
