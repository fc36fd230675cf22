"""Quantities and classes: how each takes y, and what it predicts."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from sklearn.base import ClassifierMixin, RegressorMixin
from sklearn.utils.metaestimators import available_if
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_array, column_or_1d

from . import _data, _settings
from ._base import Estimator, Labels
from ._data import Floats, Table
from ._java import Java, bulk, engine, from_list, java, translated


@dataclass(kw_only=True, eq=False, repr=False)
class Regression(RegressorMixin, Estimator):
    def _labels(self, y: Any, weights: Floats | None) -> Labels:
        if _data.is_text(y):
            self._is_flat = True
            return Labels(np.asarray(y, dtype=object).reshape(-1, 1), [])
        values = check_array(y, ensure_2d=False, dtype=np.float64, input_name="y")
        if not self.__sklearn_tags__().target_tags.multi_output:
            values = column_or_1d(values, warn=True)
        self._is_flat = values.ndim == 1
        return Labels(values.reshape(len(values), -1), [])

    def _arguments(self, labels: Labels) -> dict[str, Any]:
        arguments = super()._arguments(labels)
        if str(self.loss).startswith("cox") and arguments.get("event") is None:
            raise ValueError("The loss 'cox' needs event, which names a column of X.")
        # Two values would otherwise be taken for classes.
        usual = "squared" if arguments.get("event") is None else None
        loss = usual if self.loss is None else self.loss
        return {**arguments, "loss": loss}

    def _publish(self) -> None:
        model = self._fitted.model
        if model.positiveClass().isPresent() or model.hasProbabilities():
            del self._fitted
            raise ValueError(f"Invalid loss: '{self.loss}' is for classes. Use a Classifier.")
        self._targets = max(1, model.outputs().size())
        super()._publish()

    def _shaped(self, predictions: Java, key: str) -> Floats:
        values = self._numbers(predictions, key, self._targets)
        return values[:, 0] if self._is_flat else values

    def predict(self, X: Table) -> Floats:
        """The mean response, or for a survival model the relative hazard."""
        return self._shaped(self._predictions(self._found.model, X), "value")

    def score(self, X: Table, y: ArrayLike, sample_weight: ArrayLike | None = None) -> float:
        """R², or for a survival model Harrell's concordance, which needs the event column."""
        loss = self._found.model.jointLoss()
        kinds = java("core.function.Responses").Kind
        survival = loss.isPresent() and loss.get().response() == kinds.SURVIVAL
        if not (survival or _data.is_text(y)):
            return float(super().score(X, y, sample_weight))
        metrics = self._evaluated(X, y, sample_weight).evaluation().metrics()
        return float(metrics.getOrDefault("concordance" if survival else "r2", np.nan))

    def predict_interval(
        self, X: Table, level: float = 0.9, sample_weight: ArrayLike | None = None
    ) -> tuple[Floats, Floats]:
        """The low and the high ends, between which a new label lies with this probability."""
        with translated("level"):
            model = self._found.model.withInterval(_settings.number(level))
        predictions = self._predictions(model, X, sample_weight)
        return self._shaped(predictions, "low"), self._shaped(predictions, "high")


def _sorts_alike(classes: list[str]) -> bool:
    """Whether a table surely has this order, though it ignores case and sorts numbers by value."""
    return all(each[:1].isalpha() for each in classes) and classes == sorted(classes, key=str.lower)


def _response_kind(estimator: Estimator) -> str:
    """What its loss is fitted to, if that is a joint one."""
    if not isinstance(estimator.loss, str):
        return ""
    with translated("loss"):
        return str(
            bulk().responseKind(engine(estimator.plugins, estimator.threads), estimator.loss)
        )


def _has_probabilities(estimator: "Classification") -> bool:
    if estimator.__sklearn_is_fitted__():
        return estimator._probabilities
    return (estimator.loss or estimator._usual_loss) not in ("hinge", "squared-hinge", "squared")


@dataclass(kw_only=True, eq=False, repr=False)
class Classification(ClassifierMixin, Estimator):
    positive: object = None
    multiclass: bool = False
    class_weights: str | None = None
    threshold: float | str | None = None

    _usual_loss = "logistic"

    def _labels(self, y: Any, weights: Floats | None) -> Labels:
        values = check_array(
            column_or_1d(y, warn=True), ensure_2d=False, dtype=None, input_name="y"
        )
        check_classification_targets(values)
        # A class whose rows have no weight is not among the classes.
        self.classes_: NDArray[Any] = np.unique(values if weights is None else values[weights > 0])
        positions = np.searchsorted(self.classes_, values).clip(max=len(self.classes_) - 1)
        classes = [_data.label(each) for each in self.classes_]
        ranks = self._ranks(y)
        if ranks is not None:
            classes, positions = [classes[k] for k in np.argsort(ranks)], ranks[positions]
        return Labels(positions.astype(np.float64).reshape(-1, 1), classes)

    def _ranks(self, y: Any) -> NDArray[np.intp] | None:
        """For an ordinal loss, the place of each of classes_ in their order."""
        name = str(getattr(y, "name", None) or "y")
        if _response_kind(self) != "ORDERED":
            return None
        dtype = getattr(y, "dtype", None)
        declared = (
            dtype.categories if isinstance(dtype, pd.CategoricalDtype) and dtype.ordered else None
        )
        given = (self.order or {}).get(name, declared)
        if given is None and self.classes_.dtype.kind in "OU":
            raise ValueError(
                "The classes of y are words, whose order is not known. Make y an ordered"
                f" Categorical, or list them from the lowest up in order={{{name!r}: [...]}}."
            )
        places = pd.Index(self.classes_ if given is None else list(given)).get_indexer(
            pd.Index(self.classes_)
        )
        if places.min() < 0:
            raise ValueError(f"order leaves out the class '{self.classes_[places.argmin()]}'.")
        self._ordered_target = name
        return np.argsort(np.argsort(places))

    def _arguments(self, labels: Labels) -> dict[str, Any]:
        arguments = super()._arguments(labels)
        several = len(labels.classes) > 2
        if _response_kind(self) == "ORDERED":
            others = {k: v for k, v in (self.order or {}).items() if k != self._ordered_target}
            return {**arguments, "order": others or None}
        if self.loss is None:
            joint = several and not self.multiclass and self._usual_loss == "logistic"
            arguments["loss"] = "multinomial" if joint else self._usual_loss
        if arguments["loss"] != "multinomial":
            arguments["multiclass"] = several
        texts = self.classes_.dtype.kind in "OU" and arguments["loss"] != "multinomial"
        if self.positive is not None:
            arguments["positive"] = _data.label(self.positive)
        elif texts and not several and not _sorts_alike(labels.classes):
            arguments["positive"] = labels.classes[1]
        return arguments

    def _publish(self) -> None:
        model = self._fitted.model
        places = {_data.label(each): k for k, each in enumerate(self.classes_)}
        self._is_pair = bool(model.positiveClass().isPresent())
        if self._is_pair:
            positive = places[str(model.positiveClass().get())]
            order = [1 - positive, positive]
        else:
            order = [places.get(label, -1) for label in from_list(model.classLabels())]
        if sorted(order) != list(range(len(places))):
            del self._fitted
            raise ValueError(
                "A class of y has no row left to fit, or is spelled as a missing value or as"
                " another class is. Rename or drop it."
            )
        # For each of the model's classes, its place in classes_.
        self._order = np.array(order)
        self._probabilities = bool(model.hasProbabilities())
        super()._publish()

    def _codes(self, cells: pd.DataFrame) -> Floats:
        """A class is its label if all are numbers, and else its position in the model."""
        labels = pd.Index([_data.label(each) for each in self.classes_[self._order]])
        places = labels.get_indexer(pd.Index(cells.iloc[:, 0].map(_data.label)))
        if places.min() < 0:
            stranger = cells.iloc[int(places.argmin()), 0]
            raise ValueError(f"y has '{stranger}', which is not among classes_.")
        numbers = pd.to_numeric(pd.Series(labels), errors="coerce").to_numpy(np.float64)
        codes = numbers[places] if np.isfinite(numbers).all() else places.astype(np.float64)
        return codes.reshape(-1, 1)

    def explain(self, X: Table) -> pd.DataFrame:
        """Each input's share of the link of classes_[1], or of each of more classes."""
        shares = super().explain(X)
        return -shares if self._is_pair and self._order[1] == 0 else shares

    def table(self, term: str | None = None) -> pd.DataFrame:
        """The rating table of the link of classes_[1], or of each of more classes."""
        rows = super().table(term)
        if self._is_pair and self._order[1] == 0:
            rows = rows.assign(effect=-rows["effect"], low=-rows["high"], high=-rows["low"])
            if "factor" in rows:
                rows["factor"] = 1 / rows["factor"]
        return rows

    def _by_class(self, values: Floats) -> Floats:
        """Puts the last axis in the order of classes_."""
        return values[..., np.argsort(self._order)]

    def predict(self, X: Table) -> NDArray[Any]:
        """The class of each row."""
        values = self._numbers(self._predictions(self._found.model, X), "value")[:, 0]
        if np.isnan(values).any():
            raise ValueError("X has rows with missing values, and missing='drop' gives no class.")
        # Of two classes the value is the side, -1 or +1.
        return np.asarray(self.classes_[self._order[values.clip(min=0).astype(int)]])

    @available_if(_has_probabilities)
    def predict_proba(self, X: Table) -> Floats:
        """The probability of each of classes_."""
        predictions = self._predictions(self._found.model, X)
        if self._is_pair:
            positive = self._numbers(predictions, "probability")
            return self._by_class(np.hstack([1 - positive, positive]))
        return self._by_class(self._numbers(predictions, "probability", len(self._order)))

    def decision_function(self, X: Table) -> Floats:
        """The link of classes_[1], or of each class; under multinomial, its log-probability."""
        model = self._found.model
        if self._is_pair:
            links = self._numbers(self._predictions(model, X), "link")[:, 0]
            links = links - float(model.loss().classBoundary())
            return links if self._order[1] == 1 else -links
        if model.classes().isEmpty():
            logs: Floats = np.log(self.predict_proba(X).clip(min=np.finfo(float).tiny))
            return logs[:, 1] - logs[:, 0] if len(self._order) == 2 else logs
        parts = [self._predictions(part, X) for part in model.classes().values()]
        return self._by_class(np.hstack([self._numbers(part, "link") for part in parts]))
