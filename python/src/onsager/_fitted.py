"""A Java model and what its fit found, as arrays and frames that can be pickled."""

import json
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from . import _checks
from ._data import Floats
from ._java import Java, Places, bulk, engine, from_list, from_map, translated

_FINDINGS = ("path", "risk", "forecast", "intervals", "stability", "summary", "report")
_TESTS = ("term_tests", "hazards")


def _number(optional: Java) -> float:
    return float(optional.orElse(np.nan))


def _risk(estimate: Java) -> dict[str, Any]:
    risk = estimate.risk()
    return {
        "method": str(estimate.method()),
        "metric": str(risk.metric()),
        "value": risk.value(),
        "standardError": _number(risk.standardError()),
    }


def stacked(frames: dict[str, pd.DataFrame]) -> pd.DataFrame:
    """One frame, with an outer index if it is by class or target."""
    if list(frames) == [""]:
        return frames[""]
    return pd.concat(frames, names=["output"]) if frames else pd.DataFrame()


class Fitted:
    """Each finding is made when it is first asked for, and is empty if the fit has none."""

    def __init__(self, model: Java, result: Java, plugins: Places, threads: int | None) -> None:
        self.model = model
        self._result = result
        self._wiring = (plugins, threads)
        self._json = ""

    def __getattr__(self, name: str) -> Java:
        # An unpickled one starts Java only to predict.
        if name != "model":
            raise AttributeError(name)
        with translated():
            self.model = engine(*self._wiring).parseModel(self._json)
        return self.model

    def __getstate__(self) -> dict[str, Any]:
        return {
            **{name: getattr(self, name) for name in _FINDINGS + _TESTS},
            "_json": self._json or str(self.model.toJson()),
            "_wiring": self._wiring,
            "_result": None,
        }

    def coefficients(self) -> tuple[Floats, Floats]:
        """A row of them and an intercept for each class or target, or else one.

        An additive model's rows are empty.
        """
        model = self.model
        keys = [[label] for label in from_list(model.labels())] or [[]]
        additive = model.isAdditive()
        rows = [np.array([] if additive else bulk().values(model.coefficients(*k))) for k in keys]
        return np.array(rows), np.array([model.intercept(*key) for key in keys])

    @cached_property
    def terms(self) -> pd.DataFrame:
        keys = ["term", "inputs", "importance", "degreesOfFreedom"]
        terms = pd.DataFrame(json.loads(str(bulk().terms(self.model))), columns=keys)
        return terms.astype(dict.fromkeys(keys[2:], float)).set_index("term")

    @cached_property
    def _ratings(self) -> pd.DataFrame:
        numbers = ["effect", "factor", "low", "high", "share"]
        with translated():
            rows = json.loads(str(bulk().table(self.model)))
        table = pd.DataFrame(rows, columns=["output", "term", "cells", "at", *numbers])
        table = table.astype(dict.fromkeys(numbers, float))
        return table if table["factor"].notna().any() else table.drop(columns="factor")

    def table(self, term: str | None) -> pd.DataFrame:
        """The whole rating table, or one term's rows with its inputs as their index."""
        rows = self._ratings
        if term is not None and not (rows["term"] == term).any():
            known = ", ".join(map(repr, rows["term"].unique()[:10]))
            raise ValueError(f"The model has no term {term!r}. Its first terms are {known}.")
        frames = {}
        chosen = rows if term is None else rows[rows["term"] == term]
        for label, own in chosen.groupby("output", sort=False):
            cells = own["cells"].tolist()
            part = own.drop(columns=["output", "cells"]).reset_index(drop=True)
            if term is None:
                at = [c[0][1] if len(c) == 1 else t for c, t in zip(cells, part["at"], strict=True)]
                part["at"] = pd.Series(at, dtype=object)
            elif cells[0]:
                places = [
                    pd.Index([row[k][1] for row in cells], name=name)
                    for k, (name, _) in enumerate(cells[0])
                ]
                part = part.drop(columns=["term", "at"]).set_index(places)
            frames[str(label)] = part
        return stacked(frames)

    def results(self) -> dict[str, Java]:
        """The fit, or that of each class against the rest."""
        if self._result is None:
            return {}
        return from_map(self._result.classes()) or {"": self._result}

    @cached_property
    def path(self) -> pd.DataFrame:
        frames = {}
        for label, result in self.results().items():
            if result.model().isAdditive():
                continue
            if result.path().isPresent():
                frames[label] = self._penalty_path(result.path().get())
            elif not result.curve().isEmpty():
                stages = np.array(bulk().curve(result.curve())).reshape(-1, 4)
                keys = ["iteration", "lambda", "trainingError", "heldOutError"]
                frames[label] = pd.DataFrame(stages, columns=keys).astype({"iteration": int})
            for name, output in from_map(result.outputs()).items():
                frames[name] = self._penalty_path(output.path())
        return stacked(frames)

    def _penalty_path(self, path: Java) -> pd.DataFrame:
        keys = from_list(bulk().PATH_KEYS)
        names = [f"coefficient:{n}" if n in keys else n for n in from_list(self.model.columns())]
        cells = np.array(bulk().path(path, len(names))).reshape(-1, len(keys) + len(names))
        return pd.DataFrame(cells, columns=keys + names).astype({"converged": bool, "chosen": bool})

    @cached_property
    def risk(self) -> pd.DataFrame:
        models = from_map(self.model.classes()) or {"": self.model}
        estimates = {label: [model.risk()] for label, model in models.items()}
        if self._result is not None:
            estimates.setdefault("", []).append(self._result.nestedRisk())
        return stacked(
            {
                label: pd.DataFrame(rows)
                for label, each in estimates.items()
                if (rows := [_risk(found.get()) for found in each if found.isPresent()])
            }
        )

    @cached_property
    def forecast(self) -> pd.DataFrame:
        frames = {}
        for label, result in self.results().items():
            if (found := result.forecast()).isPresent():
                points = [(p.rows(), _number(p.risk())) for p in found.get().points()]
                frames[label] = pd.DataFrame(points, columns=["rows", "risk"])
                frames[label].attrs["reason"] = str(found.get().reason())
        return stacked(frames)

    @cached_property
    def intervals(self) -> pd.DataFrame:
        keys = ["estimate", "standardError", "low", "high", "p", "adjustedP"]
        frames = {}
        for label, result in self.results().items():
            if (found := result.intervals()).isPresent():
                each = from_map(found.get().coefficients())
                rows = [[getattr(interval, key)() for key in keys] for interval in each.values()]
                frames[label] = pd.DataFrame(rows, index=list(each), columns=keys)
        return stacked(frames)

    @cached_property
    def term_tests(self) -> pd.DataFrame:
        return stacked(
            {
                label: _checks.tests(found.get().termTests())
                for label, result in self.results().items()
                if (found := result.intervals()).isPresent()
            }
        )

    @cached_property
    def hazards(self) -> pd.DataFrame:
        if self._result is None:
            return pd.DataFrame()
        return _checks.tests(self._result.proportionalHazards())

    @cached_property
    def stability(self) -> pd.DataFrame:
        return stacked(
            {
                label: pd.DataFrame(
                    {"share": np.array(bulk().values(shares))}, index=from_list(shares.keySet())
                )
                for label, result in self.results().items()
                if not (shares := result.stability()).isEmpty()
            }
        )

    @cached_property
    def summary(self) -> str:
        with translated():
            return str((self.model if self._result is None else self._result).summary())

    @cached_property
    def report(self) -> str:
        with translated():
            return "" if self._result is None else str(self._result.report().html())
