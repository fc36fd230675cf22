"""What all estimators share: fitting, predicting, and what a fit found."""

import html
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import sparse
from sklearn.base import BaseEstimator
from sklearn.utils.validation import (
    check_array,
    check_consistent_length,
    check_is_fitted,
    column_or_1d,
    validate_data,
)

from . import _data, _selectors, _settings
from ._data import Floats, Table
from ._fitted import Fitted
from ._java import (
    Java,
    Place,
    Places,
    bulk,
    engine,
    from_list,
    java,
    path,
    run,
    to_list,
    translated,
    warn,
)
from ._settings import Columns, Grid
from ._stored import Stored

Self = TypeVar("Self", bound="Estimator")

_WEIGHTS = "sample_weight"


def _weights(sample_weight: ArrayLike | None, rows: int) -> Floats | None:
    if sample_weight is None:
        return None
    weights: Floats = check_array(
        np.full(rows, sample_weight) if np.isscalar(sample_weight) else sample_weight,
        ensure_2d=False,
        dtype=np.float64,
        input_name=_WEIGHTS,
    )
    if weights.shape != (rows,):
        raise ValueError(f"{_WEIGHTS} has the shape {weights.shape}, but X has {rows} rows.")
    if weights.min() < 0 or weights.max() == 0:
        raise ValueError(f"{_WEIGHTS} must have no negative weight, and not be all zero.")
    return weights


def _names_identifier(X: Table) -> bool:
    return isinstance(X, pd.DataFrame) and bulk().namesIdentifier(to_list([*map(str, X.columns)]))


@dataclass(frozen=True)
class Labels:
    """y as numbers, with a column for each target; for classes, as positions among those."""

    values: Floats
    classes: list[str]


@dataclass(kw_only=True, eq=False, repr=False)
class Estimator(BaseEstimator):
    loss: str | None = None
    lam: Grid | None = None
    metric: str | None = None
    standardize: bool = True
    intercept: bool = True
    expand: Columns | None = None
    ignore: Columns | None = None
    categorical: Columns | None = None
    numeric: Columns | None = None
    offset: str | None = None
    exposure: str | None = None
    counts: str | None = None
    fold_column: str | None = None
    time_column: str | None = None
    missing: str | None = None
    na: Columns | float | None = None
    date_format: str | None = None
    unseen: str | None = None
    nested: int | None = None
    max_iterations: int | None = None
    seed: int = 0
    threads: int | None = None
    plugins: Places = None

    def _labels(self, y: Any, weights: Floats | None) -> Labels:
        raise NotImplementedError

    def _arguments(self, labels: Labels) -> dict[str, Any]:
        """The parameters, with the defaults that depend on the labels."""
        return dict(self.get_params(deep=False))

    def _publish(self) -> None:
        """Sets the attributes that come from the model."""

    def _checked(self, X: Table, reset: bool) -> tuple[Table, bool]:
        """X, and whether it is just a matrix, in double precision. Else it is read as a table."""
        if _data.is_mixed(X):
            return validate_data(self, X, reset=reset, skip_check_array=True), False
        numbers = validate_data(
            self,
            X,
            reset=reset,
            accept_sparse="csc",
            dtype=np.float64,
            ensure_min_samples=2 if reset else 1,
            ensure_all_finite=sparse.issparse(X),
        )
        # A matrix has no names for roles. It has no levels, and a sparse one no missing cells.
        idle = ("unseen", "missing") if sparse.issparse(X) else ("unseen",)
        settings = _settings.given(self.get_params(deep=False))
        if (
            not any(option.needs_table and name not in idle for name, option, _ in settings)
            and (not _names_identifier(X) if reset else self._takes_matrix)
            and (sparse.issparse(X) or np.isfinite(numbers).all())
        ):
            return numbers, True
        # A table keeps its own types, since long codes and single-precision levels must match.
        typed = isinstance(X, pd.DataFrame) or (isinstance(X, np.ndarray) and X.dtype.kind in "fiu")
        return X if typed else numbers, False

    def fit(self: Self, X: Table, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Fits an array, a sparse matrix or a frame, which may have categories and dates."""
        self.__dict__.pop("_fitted", None)
        if y is None:
            raise ValueError(
                f"{type(self).__name__} requires y to be passed, but the target y is None."
            )
        X, y = _data.to_pandas(X), _data.to_pandas(y)
        given = X.columns if isinstance(X, pd.DataFrame) else None
        if given is None:
            _selectors.refuse_places(self.get_params(deep=False))
        X, is_matrix = self._checked(X, reset=True)
        check_consistent_length(X, y)
        names = [f"x{j}" for j in range(X.shape[1])] if given is None else list(map(str, given))
        weights = _weights(sample_weight, X.shape[0])
        labels = self._labels(y, weights)
        targets = _target_names(y, labels.values.shape[1], names)
        arguments = self._arguments(labels)
        onsager = engine(self.plugins, self.threads)
        with translated():
            if is_matrix:
                rows = _data.samples(X, labels.values, weights)
                fitting = onsager.fit(rows, *map(to_list, [names, targets, labels.classes]))
            else:
                more: dict[str, Any] = dict(zip(targets, labels.values.T, strict=True))
                if labels.classes:
                    codes = labels.values[:, 0].astype(int)
                    more[targets[0]] = pd.Categorical(np.array(labels.classes)[codes])
                if weights is not None:
                    more[_WEIGHTS] = weights
                fitting = onsager.fit(_data.data_file(X, names, more, arguments)).targets(*targets)
                fitting = fitting if weights is None else fitting.weights(_WEIGHTS)
            _settings.describe(fitting, arguments)
            if len(targets) > 1:
                fitting.jointLoss(java("losses.SeveralSquared")())
            result = run(fitting)
        self._adopt(Fitted(result.model(), result, self.plugins, self.threads), names)
        lambdas = [each.lambda_() for each in self._fitted.results().values()]
        self.lam_ = lambdas[0] if len(lambdas) == 1 else np.array(lambdas)
        self.converged_ = bool(result.convergence().converged())
        self.n_iter_ = int(result.convergence().iterations())
        warn(result.notices())
        return self

    def _adopt(self, fitted: Fitted, names: list[str], stored: Stored | None = None) -> None:
        self._fitted = fitted
        self._names = names
        self._stored = stored
        model = fitted.model
        self._takes_matrix = not model.hasOffset() and from_list(model.inputs()) == names
        self.columns_ = np.array(from_list(model.columns()), dtype=object)
        self._publish()

    def __sklearn_is_fitted__(self) -> bool:
        return "_fitted" in vars(self)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        tags.input_tags.allow_nan = self.missing != "error"
        return tags

    @property
    def _found(self) -> Fitted:
        check_is_fitted(self)
        return self._fitted

    def _names_of(self, X: Table) -> list[str]:
        """New rows may lack columns that are no inputs. Java names any that it needs."""
        if self._stored is not None:
            return self._stored.names_of(X)
        if self._takes_matrix:
            return self._names
        if isinstance(X, pd.DataFrame) and not isinstance(X.columns, pd.RangeIndex):
            labels = list(map(str, X.columns))
            return labels if set(labels) < set(self._names) else self._names
        rest = [name for name in self._names if name != getattr(self, "event", None)]
        return rest if np.shape(X)[1:] == (len(rest),) else self._names

    def _new_rows(self, X: Table) -> tuple[Table, list[str], bool]:
        """X after the fit, its columns' names, and whether it is just a matrix."""
        X = _data.to_pandas(X)
        names = self._names_of(X)
        if names != self._names:
            is_matrix = False
        elif self._stored is not None and isinstance(X, pd.DataFrame):
            X, is_matrix = self._checked(X.set_axis(range(len(names)), axis=1), reset=False)
        else:
            X, is_matrix = self._checked(X, reset=False)
        return X if hasattr(X, "shape") else np.asarray(X), names, is_matrix

    def _predictions(self, model: Java, X: Table, sample_weight: ArrayLike | None = None) -> Java:
        X, names, is_matrix = self._new_rows(X)
        weights = _weights(sample_weight, X.shape[0])
        with translated():
            if is_matrix:
                known = _data.doubles(np.zeros(X.shape[0]) if weights is None else weights)
                return bulk().predict(model, _data.matrix(X), known)
            name = str(model.provenance().data().weights().orElse(_WEIGHTS))
            more = {} if weights is None else {name: weights}
            notices = java("java.util.ArrayList")()
            file = _data.data_file(X, names, more, self.get_params(deep=False))
            predictions = bulk().predict(model, file, notices)
        warn(notices)
        if predictions.size() != X.shape[0]:
            raise ValueError("X has a row in which every cell is empty text. Drop it.")
        return predictions

    def _evaluation(self, X: Table, y: ArrayLike, sample_weight: ArrayLike | None) -> Java:
        """What ``onsager evaluate`` finds for one target. Any other responses are in X."""
        model = self._found.model
        X, names, _ = self._new_rows(X)
        check_consistent_length(X, y)
        weights = _weights(1 if sample_weight is None else sample_weight, X.shape[0])
        more = {str(model.target()): column_or_1d(y, dtype=np.float64), _WEIGHTS: weights}
        kept = [j for j, name in enumerate(names) if name not in more]
        X, names = pd.DataFrame(X).iloc[:, kept], [names[j] for j in kept]
        with translated():
            file = _data.data_file(X, names, more, self.get_params(deep=False))
            return model.evaluate(file, _WEIGHTS)

    @staticmethod
    def _numbers(predictions: Java, key: str, width: int = 1) -> Floats:
        return np.array(bulk().numbers(predictions, key, width)).reshape(-1, width)

    @property
    def path_(self) -> pd.DataFrame:
        """The risk and the coefficients at each lambda, or a filter's errors at each iteration."""
        return self._found.path

    @property
    def risk_(self) -> pd.DataFrame:
        """The estimated error on new rows, and after ``nested`` that of the whole procedure."""
        return self._found.risk

    def report(self) -> str:
        """The fit's report, as a page of HTML. A model that was loaded has none."""
        return self._found.report

    def save(self, file: Place) -> None:
        """Writes the model file, which the command line and the scorer read."""
        with translated("file"):
            self._found.model.save(path(file))

    def export(self, file: Place) -> None:
        """Writes the model as an ONNX file."""
        with translated():
            Path(file).write_bytes(bytes(self._found.model.toOnnx()))

    def _repr_html_inner(self) -> str:
        if not (self.__sklearn_is_fitted__() and self.report()):
            return str(super()._repr_html_inner())
        page = html.escape(self.report())
        return f'<iframe sandbox style="width:100%;height:48em;border:0" srcdoc="{page}"></iframe>'

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        return {"text/plain": repr(self), "text/html": self._repr_html_inner()}


def _target_names(y: Any, count: int, taken: list[str]) -> list[str]:
    if isinstance(y, pd.DataFrame):
        names = list(map(str, y.columns))
    elif isinstance(y, pd.Series) and isinstance(y.name, str):
        names = [y.name]
    else:
        names = ["y"] if count == 1 else [f"y{k}" for k in range(count)]
    while not set(names).isdisjoint(taken):
        names = [f"{name}_" for name in names]
    return names
