"""The theory of a teacher and a student, its simulation, and the list of plugins."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

import pandas as pd

from ._java import Java, Places, bulk, engine, from_list, java, path, run, warn
from ._settings import Setter, apply, call, grid, spec, switch, text, whole


def _lambda(sweep: Java, value: Any) -> object:
    if isinstance(value, str):
        return sweep.bestLambda() if value == "best" else sweep.lambda_(_lambdas(value))
    return sweep.lambda_(
        _lambdas(",".join(map(str, value))) if isinstance(value, Iterable) else grid(value)
    )


def _lambdas(value: str) -> Java:
    return java("app.sweep.Grid").parseLambdas(value)


def _iterations(sweep: Java, value: Any) -> object:
    if isinstance(value, str) and value == "best":
        return sweep.bestIterations()
    return sweep.iterations(grid(value))


def _estimator(sweep: Java, value: Any) -> object:
    if value not in ("convex", "bayes"):
        raise TypeError(f"it must be 'convex' or 'bayes', not {value!r}.")
    return value == "bayes" and sweep.bayes()


_SHARED: Mapping[str, Setter] = {
    **{
        name: call(name, spec)
        for name in ("loss", "penalty", "filter", "ensemble", "teacher", "prior", "solver")
    },
    "estimator": _estimator,
    "alpha": call("alpha", grid),
    "lam": _lambda,
    "iterations": _iterations,
    "trace": switch("trace"),
    "fields": switch("fields"),
    "plot": call("plot", path),
    "y": call("plotted", text),
}
_THEORY = {
    **_SHARED,
    "solve_for": call("solveFor", lambda goal: java("app.sweep.Goal").parse(text(goal))),
}
_SIMULATION = {
    **_SHARED,
    **{name: call(name, whole) for name in ("size", "trials", "seed")},
    "rate": switch("rate"),
}


def _frame(sweep: Java, setters: Mapping[str, Setter], flags: Mapping[str, Any]) -> pd.DataFrame:
    if unknown := sorted(flags.keys() - setters.keys()):
        raise ValueError(f"There is no argument {unknown[0]}, only {', '.join(sorted(setters))}.")
    result = run(apply(sweep, setters, flags))
    warn([*result.notices(), *result.failure().stream().toList()])
    return pd.DataFrame(json.loads(str(bulk().rows(result))), columns=from_list(result.columns()))


def theory(*, plugins: Places = None, threads: int | None = None, **flags: Any) -> pd.DataFrame:
    """The rows of ``onsager theory``, given its flags as keywords, with ``lam`` for lambda.

    A row without an answer has ``converged`` false and a ``note``, and there is a warning.
    """
    return _frame(engine(plugins, threads).theory(), _THEORY, flags)


def simulate(*, plugins: Places = None, threads: int | None = None, **flags: Any) -> pd.DataFrame:
    """The rows of ``onsager simulate``, in the same way as :func:`theory`."""
    return _frame(engine(plugins, threads).simulate(), _SIMULATION, flags)


def plugins(places: Places = None) -> pd.DataFrame:
    """The built-in losses, penalties and other parts, and those of these JARs or folders."""
    return pd.DataFrame(
        [
            (
                str(each.kind().name()),
                str(each.name()),
                str(each.description()),
                [str(parameter.name()) for parameter in each.parameters()],
            )
            for each in engine(places).catalogue().providers()
        ],
        columns=["kind", "name", "description", "parameters"],
    )
