"""Files, frames and columns mean what they do elsewhere in Python."""

import os

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from sklearn.feature_selection import RFE, RFECV, SelectFromModel, SequentialFeatureSelector
from sklearn.model_selection import cross_val_score

import onsager
from onsager import Regressor

RANDOM = np.random.default_rng(2)
X = pd.DataFrame(RANDOM.normal(size=(120, 4)), columns=list("abcd"))
Y = 3 * X.b - 2 * X.d + RANDOM.normal(size=120)


def test_every_path_follows_chdir(tmp_path, monkeypatch):
    start = set(os.listdir())
    for scale in (1, 2):
        fitted = Regressor(lam=0.1).fit(X, scale * Y)
        (tmp_path / str(scale)).mkdir()
        monkeypatch.chdir(tmp_path / str(scale))
        fitted.save("model.json")
        fitted.export("model.onnx")
        assert list(onsager.load("model.json").coef_) == list(fitted.coef_)
        (X * [1, 1, 1, scale**3]).to_csv("rows.csv", index=False)
        relative, absolute = (
            onsager.theory(ensemble=f"correlated:file={file}", alpha=[1, 2], lam=1, plot="plot.svg")
            for file in ("rows.csv", os.path.abspath("rows.csv"))
        )
        assert list(relative.mse) == list(absolute.mse)
        assert sorted(os.listdir()) == ["model.json", "model.onnx", "plot.svg", "rows.csv"]
    monkeypatch.undo()
    assert set(os.listdir()) == start


@pytest.mark.parametrize("other", [pl.from_pandas, pa.Table.from_pandas])
def test_another_librarys_frame_is_read_by_name(other, train, fresh, tmp_path):
    for frame, y, new in [(X, Y, X), (train[0], train[1].y, fresh)]:
        arguments = {"lam": 0.01, "missing": None if frame is X else "level"}
        expected = Regressor(**arguments).fit(frame, y).predict(new)
        fitted = Regressor(**arguments).fit(other(frame), pl.from_pandas(y))
        assert fitted.predict(other(new)) == pytest.approx(expected)
        fitted.save(tmp_path / "model.json")
        loaded = onsager.load(tmp_path / "model.json")
        assert loaded.predict(other(new[new.columns[::-1]])) == pytest.approx(expected)


@pytest.mark.parametrize("strata", [None, "ward"])
def test_a_cox_model_scores_by_concordance_and_predicts_without_events(strata, tmp_path):
    random = np.random.default_rng(3)
    times = random.exponential(np.exp(-X.a))
    frame = X.assign(died=random.random(120) < 0.7, ward=np.arange(120) % 2)
    fitted = Regressor(event="died", strata=strata, lam=0.01).fit(frame, times)
    hazards = fitted.predict(frame.drop(columns="died"))
    assert list(hazards) == list(fitted.predict(frame))
    with pytest.raises(ValueError, match="'a'"):
        fitted.predict(frame.drop(columns="a"))

    pairs = frame.died.to_numpy()[:, None] & (times[:, None] < times)
    if strata:
        pairs &= frame.ward.to_numpy()[:, None] == frame.ward.to_numpy()
    right = hazards[:, None] > hazards
    assert fitted.score(frame, times) == pytest.approx(right[pairs].mean())
    weights = random.integers(1, 4, 120)
    assert fitted.score(frame, times, weights) == pytest.approx(
        np.average(right[pairs], weights=np.outer(weights, weights)[pairs])
    )
    fitted.save(tmp_path / "model.json")
    loaded = onsager.load(tmp_path / "model.json")
    assert loaded.score(frame.assign(y=times), times) == fitted.score(frame, times)
    assert cross_val_score(fitted, frame, times, cv=2).min() > 0.6


def test_an_array_may_lack_the_event_too():
    rows = np.column_stack([np.arange(120) % 3 > 0, X])
    fitted = Regressor(event="x0", lam=0.01).fit(rows, np.exp(Y))
    assert list(fitted.predict(rows[:, 1:])) == list(fitted.predict(rows))
    assert fitted.score(rows, np.exp(Y)) > 0.8


@pytest.mark.parametrize("selector", [RFE, RFECV, SelectFromModel, SequentialFeatureSelector])
def test_a_feature_selector_is_right_or_refused(selector):
    rows = X.assign(a=np.arange(120) % 3).to_numpy()
    assert list(selector(Regressor(lam=0.3)).fit(rows, Y).get_support()) == [0, 1, 0, 1]
    for role in ("offset", "ignore", "categorical"):
        with pytest.raises(ValueError, match="feature selector"):
            selector(Regressor(lam=0.3, **{role: "x0"})).fit(rows, Y).get_support()


def test_an_ordered_category_keeps_its_order(tmp_path):
    order = ["unused", "low", "medium", "high"]
    cells = np.array(["high", "low", "medium"])[np.arange(120) % 3]
    means = Y.groupby(cells).mean()
    for frame in (
        pd.DataFrame({"dose": pd.Categorical(cells, order, ordered=True)}),
        pl.DataFrame({"dose": pl.Series(cells, dtype=pl.Enum(order))}),
    ):
        Regressor(penalty="none").fit(frame, Y).save(tmp_path / "model.json")
        fitted = onsager.load(tmp_path / "model.json")
        assert list(fitted.columns_) == ["dose=medium", "dose=high"]
        assert fitted.coef_ == pytest.approx(list(means[["medium", "high"]] - means.low))
        assert fitted.predict(frame) == pytest.approx(list(means[cells]))


@pytest.mark.parametrize(
    "column",
    [
        pd.Series([f"p{i % 70}@example.org" for i in range(120)], name="email"),
        pd.Series([f"p{i}@example.org" for i in range(120)], name="email", dtype="category"),
        pd.Series(range(120), name="id"),
    ],
    ids=["text", "category", "numbers"],
)
def test_an_identifier_is_left_out(column, tmp_path):
    frame = X.join(column)
    with pytest.warns(onsager.OnsagerWarning, match="identifier.*categorical"):
        fitted = Regressor().fit(frame, Y)
    assert fitted.coef_ == pytest.approx(Regressor().fit(X, Y).coef_)
    assert list(fitted.predict(frame)) == list(fitted.predict(X))
    fitted.save(tmp_path / "model.json")
    assert "example.org" not in (tmp_path / "model.json").read_text() + fitted.report()
    kept = Regressor(lam=0.1, categorical=column.name).fit(frame, Y)
    assert len(kept.columns_) == 4 + column.nunique()
