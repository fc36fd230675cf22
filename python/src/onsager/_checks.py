"""Evaluations, comparisons, drift and tests, from Java's records."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from ._java import Java, from_map


def _floats(named: Java) -> dict[str, float]:
    return {name: float(value) for name, value in from_map(named).items()}


def _columns(records: Iterable[Java], *keys: str) -> dict[str, list[Any]]:
    """Plain lists, since a frame's attrs are compared and copied whole."""
    rows = list(records)
    return {key: [_plain(getattr(row, key)()) for row in rows] for key in keys}


def _plain(value: Any) -> Any:
    if hasattr(value, "orElse"):
        return float(value.orElse(np.nan))
    return (
        float(value)
        if isinstance(value, float)
        else int(value)
        if isinstance(value, int)
        else str(value)
    )


def evaluation(found: Java) -> pd.DataFrame:
    metrics = {"model": _floats(found.metrics()), "baseline": _floats(found.baseline())}
    table = pd.DataFrame(metrics).rename_axis("metric")
    table.attrs = {"rows": int(found.rows()), "standardErrors": _floats(found.standardErrors())}
    table.attrs.update(_floats(found.calibration()).items())
    if confusion := from_map(found.confusion()):
        table.attrs["confusion"] = {label: _floats(row) for label, row in confusion.items()}
    if found.horizon().isPresent():
        table.attrs["calibration"] = _columns(found.tenths(), "predicted", "observed")
    if by := from_map(found.by()):
        keys = ["at", "rows", "weight", "actual", "expected", "standardError"]
        table.attrs["by"] = {name: _columns(levels, *keys) for name, levels in by.items()}
    return table


def comparison(found: Java) -> dict[str, Any]:
    keys = ["metric", "rows", "difference", "standardError", "p"]
    values = [float(value) for value in found.values()]
    return {"values": values} | {key: _plain(getattr(found, key)()) for key in keys}


def drift(found: Java) -> pd.DataFrame:
    keys = ["input", "psi", "outside", "missing", "unseen"]
    return pd.DataFrame(_columns(found.inputs(), *keys)).set_index("input")


def tests(named: Java) -> pd.DataFrame:
    found = from_map(named)
    columns = _columns(found.values(), "statistic", "degreesOfFreedom", "p")
    return pd.DataFrame(columns, index=pd.Index(list(found), name="term"))
