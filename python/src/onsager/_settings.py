"""Passes keyword arguments to the setters of a Java builder."""

from collections.abc import Callable, Iterable, Mapping
from numbers import Integral, Real
from typing import Any, TypeAlias

import jpype
import numpy as np

from ._java import Java, java, translated

Setter: TypeAlias = Callable[[Java, Any], object]
Grid: TypeAlias = float | str | Iterable[float]
Columns: TypeAlias = str | Iterable[str]


def _typed(value: Any, kind: Any, wanted: str) -> Any:
    if not isinstance(value, kind):
        raise TypeError(f"it must be {wanted}, not {value!r}.")
    return value


def text(value: Any) -> str:
    return str(_typed(value, str, "text"))


def number(value: Any) -> float:
    return float(_typed(value, Real, "a number"))


def whole(value: Any) -> int:
    return int(_typed(value, Integral, "a whole number"))


def flag(value: Any) -> bool:
    return bool(_typed(value, (bool, np.bool_), "True or False"))


def spec(value: Any) -> Java:
    return java("core.plugin.Spec").parse(text(value))


def columns(value: Any) -> Java:
    names = [value] if isinstance(value, str) else _typed(value, Iterable, "names")
    return jpype.JArray(jpype.JString)([str(name) for name in names])


def grid(value: Any) -> Java:
    """A number, several, or the command line's text, such as '1e-3..1/30log'."""
    if isinstance(value, str):
        return java("app.sweep.Grid").parse(value)
    values = value if isinstance(value, Iterable) else [value]
    return java("app.sweep.Grid").of(jpype.JArray(jpype.JDouble)([number(v) for v in values]))


def choice(enumeration: str) -> Callable[[Any], Java]:
    return lambda value: java("core.Names").choice("value", text(value), java(enumeration).values())


def call(method: str, convert: Callable[[Any], Any]) -> Setter:
    return lambda builder, value: getattr(builder, method)(convert(value))


def switch(method: str) -> Setter:
    return lambda builder, value: flag(value) and getattr(builder, method)()


def by_column(method: str) -> Setter:
    def apply_each(builder: Java, value: Any) -> None:
        for column, each in _typed(value, Mapping, "a dict by column").items():
            getattr(builder, method)(str(column), number(each))

    return apply_each


def _bound(method: str) -> Setter:
    return lambda builder, value: (
        by_column(method) if isinstance(value, Mapping) else call(method, number)
    )(builder, value)


def _intervals(builder: Java, value: Any) -> None:
    if value is not False:
        builder.intervals(columns([] if value is True else value))


def _step(builder: Java, value: Any) -> object:
    return builder.supremumStep() if value == "sup" else builder.step(number(value))


def apply(builder: Java, setters: Mapping[str, Setter], arguments: Mapping[str, Any]) -> Java:
    """Sets each argument that has a setter and is not None."""
    for name, setter in setters.items():
        if arguments.get(name) is not None:
            with translated(name):
                result = setter(builder, arguments[name])
            # An immutable object gives a changed copy.
            builder = result if isinstance(result, type(builder)) else builder
    return builder


READING: Mapping[str, Setter] = {
    "missing": call("withMissing", choice("app.data.Missing")),
    "unseen": call("withUnseen", choice("app.data.Unseen")),
    "na": call("withNa", lambda cells: columns([cells] if isinstance(cells, Real) else cells)),
}

CONTROL: Mapping[str, Setter] = {
    "tolerance": call("withTolerance", number),
    "max_iterations": call("withMaxIterations", whole),
    "seed": call("withSeed", whole),
}

# These name columns of X, so X is then read as a table and not taken as a matrix.
ROLES: Mapping[str, Setter] = {
    "ignore": call("ignore", columns),
    "categorical": call("categorical", columns),
    "offset": call("offset", text),
    "exposure": call("exposure", text),
    "counts": call("counts", text),
    "fold_column": call("foldColumn", text),
    "time_column": call("timeColumn", text),
    "event": call("event", text),
    "strata": call("strata", text),
}

FITTING: Mapping[str, Setter] = {
    **ROLES,
    "expand": call("expand", columns),
    "loss": call("loss", spec),
    "joint": lambda builder, joint: joint and builder.jointLoss(java("losses.SeveralSquared")()),
    "penalty": call("penalty", spec),
    "lam": call("lambda_", grid),
    "tune": call("tune", spec),
    "folds": call("folds", whole),
    "select": call("select", choice("app.result.Select")),
    "metric": call("metric", choice("core.function.Metric")),
    "solver": call("solver", spec),
    "standardize": call("standardize", flag),
    "intercept": call("intercept", flag),
    "unpenalized": call("unpenalized", columns),
    "penalty_factor": by_column("penaltyFactor"),
    "lower": _bound("lower"),
    "upper": _bound("upper"),
    "group": lambda builder, groups: [builder.group(columns(group)) for group in groups],
    "relax": switch("relax"),
    "gamma": lambda builder, value: builder.relax(*map(float, grid(value).values())),
    "adaptive": call("adaptive", flag),
    "errors": call("errors", choice("core.validation.Errors")),
    "forecast_rows": call("forecastRows", grid),
    "intervals": _intervals,
    "level": call("level", number),
    "stability": call("stability", whole),
    "nested": call("nested", whole),
    "positive": call("positive", text),
    "multiclass": call("multiclass", flag),
    "class_weights": call("classWeights", choice("app.data.ClassWeights")),
    "threshold": call("threshold", str),
}

FILTERING: Mapping[str, Setter] = {
    "kernel": call("kernel", spec),
    "centers": call("centers", whole),
    "step": _step,
    "stop": call("stop", spec),
    "iterations": call("iterations", whole),
    "truth": call("truth", text),
}
