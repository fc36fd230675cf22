"""Refuses the uses by scikit-learn's feature selectors that would keep the wrong columns.

A selector takes the entries of ``coef_`` for the columns of X, and some refit to ever fewer columns
without their names. It asks an estimator nothing first, so only the callers show such a use.
"""

import inspect
from collections.abc import Iterable, Mapping
from typing import Any

from . import _settings

_SELECTORS = "sklearn.feature_selection"
_REFITTING = (f"{_SELECTORS}._rfe", f"{_SELECTORS}._sequential")


def _called_from(modules: str | tuple[str, ...]) -> bool:
    frame = inspect.currentframe()
    while frame is not None and not str(frame.f_globals.get("__name__")).startswith(modules):
        frame = frame.f_back
    return frame is not None


def refuse_places(arguments: Mapping[str, Any]) -> None:
    """For an X without names, where x0, x1, ... are other columns once some are dropped."""
    naming = [
        name
        for name, option, value in _settings.given(arguments)
        if option.names_columns and isinstance(value, Iterable)
    ]
    if naming and _called_from(_REFITTING):
        raise ValueError(
            f"This feature selector drops and renumbers the columns of X, so {naming[0]} cannot"
            " name any. Leave it out, or let the lasso select."
        )


def refuse_coefficients() -> None:
    """For a model whose columns are not those of X."""
    if _called_from(_SELECTORS):
        raise ValueError(
            "A feature selector needs a coefficient for each column of X, and this model has one"
            " for each of columns_, which differ. Encode X as plain numbers first, or let the"
            " lasso select."
        )
