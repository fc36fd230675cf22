"""The estimators. Their parameters are the flags of ``onsager fit``, and ``lam`` is lambda."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.utils.validation import check_is_fitted

from . import _data, _selectors
from ._base import Estimator, Labels
from ._data import Floats, Table
from ._fitted import Fitted
from ._java import Place, Places, engine, from_list, from_map, path, translated
from ._settings import Columns, Grid
from ._stored import Stored
from ._tasks import Classification, Regression


@dataclass(kw_only=True, eq=False, repr=False)
class _Penalized(Estimator):
    penalty: str = "lasso"
    tune: str | None = None
    folds: int | None = None
    select: str | None = None
    solver: str | None = None
    tolerance: float | None = None
    unpenalized: Columns | None = None
    penalty_factor: Mapping[str, float] | None = None
    lower: float | Mapping[str, float] | None = None
    upper: float | Mapping[str, float] | None = None
    group: Iterable[Columns] | None = None
    relax: bool = False
    gamma: Grid | None = None
    adaptive: bool = False
    additive: bool = False
    pairs: int | None = None
    monotone: Mapping[str, str] | Columns | None = None
    linear: Columns | None = None
    steps: bool = False
    errors: str | None = None
    forecast_rows: Grid | None = None
    intervals: bool | Columns = False
    level: float | None = None
    stability: int | None = None

    def _arguments(self, labels: Labels) -> dict[str, Any]:
        arguments = super()._arguments(labels)
        # An additive fit takes no penalty, and must refuse only one that was asked for.
        if self.additive and self.penalty == _Penalized.penalty:
            arguments["penalty"] = None
        return arguments

    @property
    def coef_(self) -> Floats:
        """The coefficients of ``columns_``, on the original scale."""
        check_is_fitted(self)
        if self._additive:
            raise AttributeError(
                "An additive model has no coef_. Use terms_ for the ranking of its terms, and"
                " table() for their effects."
            )
        if list(self.columns_) != self._names:
            _selectors.refuse_coefficients()
        coefficients: Floats = self.__dict__["coef_"]
        return coefficients

    @coef_.setter
    def coef_(self, coefficients: Floats) -> None:
        self.__dict__["coef_"] = coefficients

    @property
    def terms_(self) -> pd.DataFrame:
        """After ``additive``, the curves, levels and pairs, by falling importance."""
        return self._found.terms

    @property
    def forecast_(self) -> pd.DataFrame:
        """The risk to expect with more rows. If there is none, attrs['reason'] may say why."""
        return self._found.forecast

    @property
    def intervals_(self) -> pd.DataFrame:
        """After ``intervals``, each coefficient's confidence interval and p-value."""
        return self._found.intervals

    @property
    def term_tests_(self) -> pd.DataFrame:
        """After ``intervals``, the test of each category, spline or product as a whole."""
        return self._found.term_tests

    @property
    def stability_(self) -> pd.DataFrame:
        """After ``stability``, the share of the half-samples that select each column."""
        return self._found.stability


@dataclass(kw_only=True, eq=False, repr=False)
class _Filtered(Estimator):
    kernel: str | None = "gaussian"
    filter: str = "nu"
    centers: int | None = None
    step: float | str | None = None
    stop: str | None = None
    folds: int | None = None
    iterations: int | None = None
    truth: str | None = None


@dataclass(kw_only=True, eq=False, repr=False)
class Regressor(Regression, _Penalized):
    """A penalised linear model of one or more quantities; by default a tuned lasso.

    ``coef_`` has a number for each of ``columns_``, on the original scale. With ``event``, which
    names a column of X, y holds times and the model is Cox's.
    """

    event: str | None = None
    strata: str | None = None
    start: str | None = None

    @property
    def proportional_hazards_(self) -> pd.DataFrame:
        """For a survival model, the test that each term's effect stays the same over time."""
        return self._found.hazards

    def _publish(self) -> None:
        super()._publish()
        coefficients, intercepts = self._fitted.coefficients()
        self.coef_ = coefficients[0] if self._is_flat else coefficients
        self.intercept_ = float(intercepts[0]) if self._is_flat else intercepts

    def predict_survival(self, X: Table, times: ArrayLike) -> Floats:
        """For each row, the chance to outlive each of the times."""
        moments = np.atleast_1d(times)
        with translated("times"):
            model = self._found.model.withTimes(_data.doubles(moments))
        return self._numbers(self._predictions(model, X), "survival", len(moments))

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        plain = self.event is None and not self.additive
        tags.target_tags.multi_output = self.loss in (None, "squared") and plain
        return tags


@dataclass(kw_only=True, eq=False, repr=False)
class Classifier(Classification, _Penalized):
    """A penalised linear classifier; by default a tuned logistic or multinomial lasso.

    ``coef_`` has a row for each of ``classes_``, or of two classes one for the second. With
    ``loss="ordinal"`` it has one row, and ``thresholds_`` part the classes. Their order is that of
    numbers, of an ordered Categorical, or of ``order`` under the name of y.
    """

    def _publish(self) -> None:
        super()._publish()
        coefficients, intercepts = self._fitted.coefficients()
        if thresholds := from_map(self._fitted.model.thresholds()):
            self.coef_, self.intercept_ = coefficients, intercepts
            self.thresholds_ = pd.Series({name: float(each) for name, each in thresholds.items()})
        elif self._is_pair:
            sign = 1 if self._order[1] == 1 else -1
            self.coef_, self.intercept_ = sign * coefficients, sign * intercepts
        else:
            self.coef_, self.intercept_ = (
                self._by_class(coefficients.T).T,
                self._by_class(intercepts),
            )


@dataclass(kw_only=True, eq=False, repr=False)
class KernelRegressor(Regression, _Filtered):
    """Kernel regression that is regularised by a spectral filter, and stopped early."""


@dataclass(kw_only=True, eq=False, repr=False)
class KernelClassifier(Classification, _Filtered):
    """The same for classes, by regression on -1 and +1 unless a loss is given."""

    _usual_loss = "squared"


def _classes(labels: list[str]) -> Any:
    """Numbers or booleans, if that is what the labels spell."""
    if sorted(labels) == ["False", "True"]:
        return np.array([False, True])
    numbers = pd.to_numeric(pd.Series(labels), errors="coerce")
    return np.unique(numbers if list(map(_data.label, numbers)) == labels else labels)


def load(file: Place, *, plugins: Places = None, threads: int | None = None) -> Estimator:
    """Reads a model file as a fitted estimator, which finds a frame's columns by name."""
    with translated():
        model = engine(plugins, threads).load(path(file))
    stored = json.loads(Path(file).read_bytes())
    schema = stored["schema"]
    labels = from_list(model.classLabels())
    first = next(iter(model.classes().values()), model)
    linear = not first.labels().isEmpty() or first.kernel().isEmpty()
    estimator: Estimator
    if labels:
        estimator = Classifier() if linear else KernelClassifier()
        estimator.classes_ = _classes(labels)
    else:
        estimator = Regressor() if linear else KernelRegressor()
        estimator._is_flat = model.outputs().isEmpty()
    estimator.set_params(
        loss=stored["loss"],
        missing="mean" if schema.get("imputed") else None,
        na=schema.get("na"),
        plugins=plugins,
        threads=threads,
    )
    if model.isAdditive():
        estimator.set_params(additive=True)
    names = [column["name"] for column in schema.get("columns", [])] or from_list(model.inputs())
    estimator.n_features_in_ = len(names)
    from_python = stored["provenance"]["data"]["file"] == _data.NAME
    estimator._adopt(
        Fitted(model, None, plugins, threads), names, Stored(names, schema, from_python)
    )
    return estimator
