"""What all estimators share: fitting, predicting, and what a fit found."""

import html
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from scipy import sparse
from sklearn.base import BaseEstimator
from sklearn.utils.validation import (
    check_array,
    check_consistent_length,
    check_is_fitted,
    validate_data,
)

from . import _checks, _data, _selectors, _settings
from ._data import Floats, Table
from ._fitted import Fitted, stacked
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
    """y with a column for each target: numbers, positions among the classes, or text to be read."""

    values: NDArray[Any]
    classes: list[str]


class Text(str):
    """Shows its lines, and not its quoted form, as the value of a notebook's cell."""

    def __repr__(self) -> str:
        return str(self)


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
    order: Mapping[str, Iterable[object]] | None = None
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

    def _codes(self, cells: pd.DataFrame) -> Floats:
        """New labels as Java takes them beside a matrix."""
        codes: Floats = check_array(cells, dtype=np.float64, input_name="y")
        return codes

    def _outcomes(self) -> list[str | None]:
        """The columns of X that are part of a row's outcome, which a row to predict may lack."""
        return [getattr(self, "event", None), getattr(self, "start", None)]

    def _publish(self) -> None:
        """Sets the attributes that come from the model."""

    def _checked(self, X: Table, reset: bool) -> tuple[Table, bool]:
        """X, and whether it is just a matrix, in double precision. Else it is read as a table."""
        if _data.repeats_names(X):
            validate_data(self, _data.with_distinct_names(X), reset=reset, skip_check_array=True)
            return X, False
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
        # A matrix has no names for roles, and no levels. Only a fit records how to treat gaps.
        idle = ("unseen",) if reset and not sparse.issparse(X) else ("unseen", "missing")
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

    def fit(
        self: Self,
        X: Table,
        y: ArrayLike,
        sample_weight: ArrayLike | None = None,
        *,
        test: tuple[Table, ArrayLike] | tuple[Table, ArrayLike, ArrayLike] | None = None,
    ) -> Self:
        """Fits an array, a sparse matrix or a frame, which may have categories and dates.

        ``test`` is an X, a y and any weights, on which the summary and the report measure the
        model. They do not affect the fit.
        """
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
        if test is not None:
            _check_test(test, X)
            # Test rows are weighted by the column that the training rows are.
            sample_weight = 1 if sample_weight is None and len(test) == 3 else sample_weight
        weights = _weights(sample_weight, X.shape[0])
        labels = self._labels(y, weights)
        targets = _target_names(y, labels.values.shape[1], names)
        arguments = self._arguments(labels)
        onsager = engine(self.plugins, self.threads)
        with translated():
            if is_matrix and test is None and labels.values.dtype == np.float64:
                rows = _data.samples(X, labels.values, weights)
                fitting = onsager.fit(rows, *map(to_list, [names, targets, labels.classes]))
            else:
                more: dict[str, Any] = dict(zip(targets, labels.values.T, strict=True))
                if labels.classes:
                    codes = labels.values[:, 0].astype(int)
                    more[targets[0]] = pd.Categorical.from_codes(
                        codes, pd.Index(labels.classes), True
                    )
                if weights is not None:
                    more[_WEIGHTS] = weights
                fitting = onsager.fit(_data.data_file(X, names, more, arguments)).targets(*targets)
                fitting = fitting if weights is None else fitting.weights(_WEIGHTS)
            if test is not None:
                fitting.test(_test_file(test, names, targets, weights is not None, arguments))
            _settings.describe(fitting, arguments)
            if len(targets) > 1:
                fitting.jointLoss(java("losses.SeveralSquared")())
            result = run(fitting)
        self._adopt(Fitted(result.model(), result, self.plugins, self.threads), names)
        lambdas = [each.lambda_() for each in self._fitted.results().values()]
        self.lam_ = lambdas[0] if len(lambdas) == 1 else np.array(lambdas)
        self.converged_ = bool(result.convergence().converged())
        self.n_iter_ = int(result.convergence().iterations())
        warn(bulk().notices(result))
        return self

    def _adopt(self, fitted: Fitted, names: list[str], stored: Stored | None = None) -> None:
        self._fitted = fitted
        self._names = names
        self._stored = stored
        model = fitted.model
        self._additive = bool(model.isAdditive())
        # An additive model of a table would take a level in a matrix for its position.
        coded = self._additive and model.provenance().data().file().isPresent()
        plain = not (coded or model.hasOffset())
        self._takes_matrix = plain and from_list(model.inputs()) == names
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
        rest = [name for name in self._names if name not in self._outcomes()]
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

    def _evaluated(
        self,
        X: Table,
        y: ArrayLike,
        sample_weight: ArrayLike | None,
        by: Columns | None = None,
        horizon: float | None = None,
    ) -> Java:
        """What ``onsager evaluate`` finds, with its page. An event or a stratum is in X."""
        model = self._found.model
        with translated("by"):
            model = model.withBy(_settings.columns(by or []))
        with translated("horizon"):
            model = model if horizon is None else model.withHorizon(_settings.number(horizon))
        X = _data.to_pandas(X)
        others = [name for name in _listed(by) if name not in self._names]
        beside = X[others] if others and isinstance(X, pd.DataFrame) else pd.DataFrame()
        X, names, is_matrix = self._new_rows(X.drop(columns=others) if len(beside) else X)
        with translated():
            if is_matrix and not others and (hasattr(self, "classes_") or not _data.is_text(y)):
                labels = self._codes(self._responses(X, y))
                report = model.report(
                    _data.samples(X, labels, _weights(sample_weight, len(labels)))
                )
            else:
                more = {str(name): each for name, each in beside.items()}
                report = model.report(*self._labelled(X, names, y, sample_weight, more))
        warn(report.evaluation().notices())
        return report

    def _responses(self, X: Table, y: ArrayLike) -> pd.DataFrame:
        model = self._found.model
        several = [] if model.hasProbabilities() else from_list(model.outputs().keySet())
        return _responses(X, y, several or [str(model.target())])

    def _labelled(
        self,
        X: Table,
        names: list[str],
        y: ArrayLike,
        sample_weight: ArrayLike | None,
        more: dict[str, Any],
    ) -> tuple[Java, str]:
        """X, y and further columns as one table, and the name of its weights."""
        more = more | {str(name): each for name, each in self._responses(X, y).items()}
        column = str(self._found.model.provenance().data().weights().orElse(_WEIGHTS))
        if sample_weight is not None or column not in names:
            more[column] = _weights(1 if sample_weight is None else sample_weight, X.shape[0])
        kept = [j for j, name in enumerate(names) if name not in more]
        if len(kept) < len(names):
            X, names = pd.DataFrame(X).iloc[:, kept], [names[j] for j in kept]
        return _data.data_file(X, names, more, self.get_params(deep=False)), column

    def evaluate(
        self,
        X: Table,
        y: ArrayLike,
        sample_weight: ArrayLike | None = None,
        *,
        by: Columns | None = None,
        horizon: float | None = None,
    ) -> pd.DataFrame:
        """Each metric on these rows, for the ``model`` and for the constant ``baseline``.

        ``attrs`` has the number of ``rows``, the ``standardErrors``, a classifier's ``confusion``
        by true and then by predicted class, any ``calibrationSlope`` and ``calibrationIntercept``,
        and for each column in ``by`` the actual and expected totals. A survival model's
        ``horizon`` adds its Brier score and its ``calibration``.
        """
        return _checks.evaluation(self._evaluated(X, y, sample_weight, by, horizon).evaluation())

    def compare(
        self,
        other: "Estimator",
        X: Table,
        y: ArrayLike,
        sample_weight: ArrayLike | None = None,
        *,
        metric: str | None = None,
    ) -> dict[str, Any]:
        """This model's metric less another's on the same rows, with its paired standard error.

        A frame may hold the inputs of both. The keys are those of ``onsager compare``.
        """
        X = _data.to_pandas(X)
        named = isinstance(X, pd.DataFrame) and not isinstance(X.columns, pd.RangeIndex)
        X, names = (X, list(map(str, X.columns))) if named else self._new_rows(X)[:2]
        with translated():
            file, weights = self._labelled(X, names, y, sample_weight, {})
            found = bulk().compare(
                self._found.model, other._found.model, file, metric or "", weights
            )
        warn(found.notices())
        return _checks.comparison(found)

    def drift(self, X: Table, *, report: Place | None = None) -> pd.DataFrame:
        """How far each input of new rows, and the prediction, has moved from the training rows.

        ``report`` names a file for a page of HTML.
        """
        X, names, _ = self._new_rows(X)
        with translated():
            file = _data.data_file(X, names, {}, self.get_params(deep=False))
            found = self._found.model.drift(file)
            if report is not None:
                found.save(path(report))
        warn(found.notices())
        return _checks.drift(found)

    def explain(self, X: Table) -> pd.DataFrame:
        """Each input's share of each row's link. With ``(base)`` and any ``(offset)``, a row's
        shares sum to its link. Several classes or targets have the outer index ``output``.
        """
        with translated():
            model = self._found.model.withExplanations()
        X = _data.to_pandas(X)
        labels = from_list(model.labels()) or [""]
        keys = ["(base)", "(offset)", *from_list(model.explained())]
        shares = self._numbers(self._predictions(model, X), "explanation", len(labels) * len(keys))
        index = X.index if isinstance(X, pd.DataFrame) else None
        frames = {
            label: pd.DataFrame(part, index=index, columns=keys)
            for label, part in zip(labels, np.hsplit(shares, len(labels)), strict=True)
        }
        table = stacked(frames)
        return table if model.hasOffset() else table.drop(columns="(offset)")

    def table(self, term: str | None = None) -> pd.DataFrame:
        """The model as a rating table, with a row for each level, band or knot of each term.

        Given a term, its rows alone, indexed by its inputs. Several classes or targets have the
        outer index ``output``.
        """
        return self._found.table(term)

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

    def summary(self) -> str:
        """How good the model is, how the columns were read, and the largest terms, as text."""
        return Text(self._found.summary)

    def report(
        self,
        X: Table = None,
        y: ArrayLike | None = None,
        sample_weight: ArrayLike | None = None,
        *,
        by: Columns | None = None,
        horizon: float | None = None,
    ) -> str:
        """A page of HTML: of the model on these labelled rows, or else of the fit.

        A model that was loaded has no page of its fit.
        """
        if (X is None) != (y is None):
            raise ValueError("A report on new rows needs both X and y.")
        if y is None:
            return self._found.report
        evaluated = self._evaluated(X, y, sample_weight, by, horizon)
        with translated():
            return str(evaluated.html())

    def save(self, file: Place) -> None:
        """Writes the model file, which the command line and the scorer read."""
        with translated("file"):
            self._found.model.save(path(file))

    def export(self, file: Place) -> None:
        """Writes the model as SQL if the file's name ends in .sql, and else as ONNX."""
        if Path(file).suffix.lower() == ".sql":
            Path(file).write_bytes(self.to_sql().encode())
            return
        with translated():
            Path(file).write_bytes(bytes(self._found.model.toOnnx()))

    def to_sql(self, keep: Columns | None = None) -> str:
        """One SELECT over a table named input, which predicts after the columns ``keep``."""
        with translated():
            return str(self._found.model.toSql(_settings.columns(keep or [])))

    def _repr_html_inner(self) -> str:
        if not (self.__sklearn_is_fitted__() and self.report()):
            return str(super()._repr_html_inner())
        page = html.escape(self.report())
        return f'<iframe sandbox style="width:100%;height:48em;border:0" srcdoc="{page}"></iframe>'

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        return {"text/plain": repr(self), "text/html": self._repr_html_inner()}


def _listed(names: Columns | None) -> list[str]:
    return [names] if isinstance(names, str) else list(names or [])


def _responses(X: Table, y: Any, targets: list[str]) -> pd.DataFrame:
    """The y of new rows under the model's names, by which a frame is matched if it has them."""
    cells = pd.DataFrame(_data.to_pandas(y)).rename(columns=str)
    check_consistent_length(X, cells)
    if cells.shape[1] != len(targets):
        raise ValueError(f"y has {cells.shape[1]} columns, and the model needs {len(targets)}.")
    return cells[targets] if set(cells.columns) == set(targets) else cells.set_axis(targets, axis=1)


def _check_test(test: Any, X: Table) -> None:
    if not isinstance(test, tuple | list) or len(test) not in (2, 3):
        raise ValueError("Invalid test: it must be (X, y) or (X, y, sample_weight).")
    if sparse.issparse(X) or sparse.issparse(test[0]):
        raise ValueError("test takes no sparse X. After the fit, use evaluate or report(X, y).")


def _test_file(
    test: Any, names: list[str], targets: list[str], weighted: bool, arguments: dict[str, Any]
) -> Java:
    """A frame's columns are found by name, and an array's by place."""
    X = _data.to_pandas(test[0])
    if isinstance(X, pd.DataFrame) and not isinstance(X.columns, pd.RangeIndex):
        names = list(map(str, X.columns))
    elif np.shape(X)[1:] != (len(names),):
        raise ValueError(
            f"The X of test has the shape {np.shape(X)}, and needs {len(names)} columns."
        )
    more: dict[str, Any] = {str(k): each for k, each in _responses(X, test[1], targets).items()}
    if weighted:
        more[_WEIGHTS] = _weights(test[2] if len(test) == 3 else 1, len(X))
    return _data.data_file(X, names, more, arguments, "test")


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
