"""Copies arrays, sparse matrices and frames to Java in bulk."""

import sys
from collections.abc import Mapping, Sequence
from itertools import chain, count
from numbers import Integral, Real
from typing import Any, TypeAlias

import jpype
import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

from . import _settings
from ._java import Java, bulk, java

Floats: TypeAlias = NDArray[np.float64]
# An array, a sparse matrix or a frame.
Table: TypeAlias = Any

# What messages and model files call a table.
NAME = "X"


def _is_number(dtype: Any) -> bool:
    return pd.api.types.is_numeric_dtype(dtype) and not pd.api.types.is_bool_dtype(dtype)


def _from_polars(series: Any) -> Any:
    """Its own ``to_pandas`` would need pyarrow, and rounds long integers beside a null."""
    kind = type(series.dtype).__name__
    if kind == "Enum":
        return pd.Categorical(series.to_list(), series.dtype.categories.to_list(), ordered=True)
    if kind == "Categorical":
        return pd.Categorical(series.to_list())
    if kind == "Datetime" and series.dtype.time_zone:
        return pd.DatetimeIndex(series.to_numpy(), tz="UTC").tz_convert(series.dtype.time_zone)
    if series.dtype.is_nested():
        return pd.Series(series.to_list(), dtype=object)
    if series.dtype.is_integer() and series.null_count():
        return pd.array(series.to_list())
    return series.cast(float).to_numpy() if kind == "Decimal" else series.to_numpy()


def to_pandas(X: Table) -> Table:
    """Another library's frame or series as that of pandas, with its names; anything else as is."""
    polars = sys.modules.get("polars")
    if polars is not None and isinstance(X, polars.DataFrame):
        return pd.DataFrame({each.name: _from_polars(each) for each in X.get_columns()})
    if polars is not None and isinstance(X, polars.Series):
        return pd.Series(_from_polars(X), name=X.name or None)
    return X.to_pandas() if hasattr(type(X), "to_pandas") and hasattr(X, "columns") else X


def is_mixed(X: Table) -> bool:
    """Whether it is a frame with more than numbers in it."""
    return isinstance(X, pd.DataFrame) and not all(map(_is_number, set(X.dtypes)))


def repeats_names(X: Table) -> bool:
    return isinstance(X, pd.DataFrame) and X.columns.has_duplicates


def with_distinct_names(X: pd.DataFrame) -> pd.DataFrame:
    """For scikit-learn, which refuses a repeated name. Java gets the names as they are."""
    names: dict[str, None] = {}
    for name in map(str, X.columns):
        suffixed = chain([name], (f"{name}.{k}" for k in count(1)))
        names[next(each for each in suffixed if each not in names)] = None
    return X.set_axis(list(names), axis=1)


def is_text(y: Any) -> bool:
    """Whether it is one column with text in it, such as amounts with their unit."""
    cells = np.asarray(y)
    return cells.ndim == 1 and cells.dtype.kind in "OU" and any(isinstance(c, str) for c in cells)


def label(value: object) -> str:
    """A level or a class as a data file would have it."""
    if isinstance(value, pd.Timestamp):
        return value.isoformat() if value.utcoffset() else value.tz_localize(None).isoformat() + "Z"
    if isinstance(value, Real) and not isinstance(value, Integral) and float(value).is_integer():
        return str(int(float(value)))
    return str(value).strip()


def doubles(values: Any) -> Java:
    return jpype.JArray(jpype.JDouble)(np.ascontiguousarray(values, dtype=np.float64))


def _ints(values: Any) -> Java:
    return jpype.JArray(jpype.JInt)(np.ascontiguousarray(values, dtype=np.int32))


def _labels(values: Any) -> Java:
    return jpype.JArray(jpype.JString)([label(value) for value in values])


def matrix(X: Table) -> Java:
    """Takes finite numbers in double precision."""
    rows, columns = X.shape
    if (X.nnz if sparse.issparse(X) else X.nbytes) >= 2**31:
        if sparse.issparse(X):
            raise ValueError("X has 2^31 entries or more, which is beyond Java's arrays.")
        # One buffer cannot span it.
        copies = jpype.JArray(jpype.JDouble, 2)([doubles(column) for column in X.T])
        return java("core.linear.DenseMatrix").wrapColumns(rows, copies)
    if sparse.issparse(X):
        X = X.tocsc()
        if not X.has_canonical_format:
            X = X.copy()
            X.sum_duplicates()
        return java("core.linear.SparseMatrix").wrapColumns(
            rows, _ints(X.indptr), _ints(X.indices[: X.nnz]), doubles(X.data[: X.nnz])
        )
    by_rows = not X.flags.f_contiguous
    flat = X.ravel(order="C" if by_rows else "F")
    # JPype lends Java only memory that may be written. Java just reads it.
    buffer = jpype.nio.convertToDirectBuffer(flat if flat.flags.writeable else flat.copy())
    return bulk().dense(buffer, rows, columns, by_rows)


def _times(stamps: pd.DatetimeIndex) -> tuple[Java, Java]:
    """Microseconds in UTC, and the minutes by which each one's own clock is ahead of that."""
    local, utc = (
        times.to_numpy("datetime64[us]").view(np.int64)
        for times in (stamps.tz_localize(None), stamps.tz_convert(None) if stamps.tz else stamps)
    )
    return jpype.JArray(jpype.JLong)(np.ascontiguousarray(utc)), _ints((local - utc) // 60_000_000)


def _add(frame: Java, name: str, column: Any) -> None:
    kind = getattr(column.dtype, "numpy_dtype", column.dtype)
    if pd.api.types.is_timedelta64_dtype(column.dtype):
        frame.addNumbers(name, doubles(column.dt.total_seconds()))
    elif pd.api.types.is_integer_dtype(column.dtype) and (abs(column.dropna()) > 2**53).any():
        codes, values = pd.factorize(column)
        frame.addTexts(name, _ints(codes), _settings.columns(values))
    elif _is_number(column.dtype):
        numbers = doubles(column.to_numpy(dtype=np.float64, na_value=np.nan))
        (frame.addSingles if kind == np.float32 else frame.addNumbers)(name, numbers)
    elif pd.api.types.is_datetime64_any_dtype(column.dtype):
        frame.addTimes(name, *_times(pd.DatetimeIndex(column)))
    elif isinstance(column.dtype, pd.CategoricalDtype):
        used = column.cat.remove_unused_categories().cat
        frame.addCategory(name, _ints(used.codes), _labels(used.categories), bool(used.ordered))
    else:
        try:
            codes, values = pd.factorize(column)
        except TypeError:
            raise ValueError(f"The column '{name}' of X is nested. Flatten or drop it.") from None
        if isinstance(column.dtype, pd.BooleanDtype) or column.dtype == bool:
            frame.addCategory(name, _ints(codes), _labels(values), False)
        else:
            frame.addTexts(name, _ints(codes), _labels(values))


def data_file(
    X: Table,
    names: Sequence[str],
    more: Mapping[str, Any],
    arguments: Mapping[str, Any],
    title: str = NAME,
) -> Java:
    """X and more columns, to be read as a file with a header is."""
    if sparse.issparse(X):
        raise ValueError(
            "X is sparse, so it can have no missing values, categories or columns with other"
            " roles. Make it dense, or leave those arguments out."
        )
    table = X if isinstance(X, pd.DataFrame) else pd.DataFrame(X, copy=False)
    frame = java("app.bridge.Frame")(len(table))
    for name, (_, column) in zip(names, table.items(), strict=True):
        _add(frame, name, column)
    for name, values in more.items():
        _add(frame, name, pd.Series(values))
    place = java("java.nio.file.Path").of(title)
    file = java("app.data.DataFile").of(place).withReader(frame).withHeader(True)
    return _settings.read_as(file, arguments)


def samples(X: Table, y: Floats, weights: Floats | None) -> Java:
    """Takes a column of y for each target."""
    rows = java("algorithms.fit.Samples").of(matrix(X), doubles(y[:, 0]))
    if y.shape[1] > 1:
        rows = rows.withResponses(jpype.JArray(jpype.JDouble, 2)([doubles(c) for c in y.T]))
    return rows if weights is None else rows.withWeights(doubles(weights))
