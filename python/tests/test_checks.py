"""Comparisons, drift, SQL, start times and ordered classes."""

import pickle
import sqlite3

import numpy as np
import pandas as pd
import pytest

import onsager
from onsager import Classifier, OnsagerWarning, Regressor

RANDOM = np.random.default_rng(8)
X = pd.DataFrame({"a": RANDOM.normal(size=300), "g": RANDOM.choice(["p", "q", "r"], 300)})
Y = X.a + (X.g == "q") + RANDOM.normal(size=300)
GRADES = ["poor", "fair", "good"]


def test_a_comparison_is_paired():
    full, part = Regressor().fit(X, Y), Regressor().fit(X[["a"]], Y)
    gaps = (part.predict(X[["a"]]) - Y) ** 2 - (full.predict(X) - Y) ** 2
    found = part.compare(full, X, Y)
    assert found["metric"] == "mse"
    assert [found["difference"], found["standardError"]] == pytest.approx([gaps.mean(), gaps.sem()])


def test_totals_by_a_column_that_is_no_input():
    found = Regressor().fit(X[["a"]], Y).evaluate(X, Y, by=["g", "a"])
    assert found.attrs["by"]["g"]["actual"] == pytest.approx(Y.groupby(X.g).sum().tolist())
    assert found.attrs["calibrationIntercept"] == pytest.approx(0, abs=1e-8)


def test_drift_and_sql():
    fitted = Regressor(additive=True).fit(X, Y)
    with pytest.warns(OnsagerWarning, match="differ widely"):
        assert fitted.drift(X.assign(a=X.a + 100)).loc["a", "outside"] == 1
    with sqlite3.connect(":memory:") as database:
        X.to_sql("input", database)
        scored = pd.read_sql(fitted.to_sql(keep="index"), database)
    assert scored.prediction.to_numpy() == pytest.approx(fitted.predict(X), abs=1e-10)


@pytest.mark.parametrize("columns", [["a"], ["a", "g"]])
def test_ordered_classes_keep_their_order(columns, tmp_path):
    grades = pd.cut(Y, [-np.inf, -0.5, 1, np.inf], labels=GRADES)
    fitted = Classifier(loss="ordinal", penalty="none").fit(X[columns], grades)
    named = Classifier(loss="ordinal", penalty="none", order={"y": GRADES})
    assert named.fit(X[columns], grades.astype(str)).coef_ == pytest.approx(fitted.coef_)
    assert list(fitted.thresholds_.index) == ["poor|fair", "fair|good"] and fitted.coef_[0, 0] > 1
    shares = pd.DataFrame(fitted.predict_proba(X[columns]), columns=fitted.classes_)
    assert (shares.idxmax(axis=1) == fitted.predict(X[columns])).all()
    assert shares.good.corr(X.a) > 0.7
    fitted.save(tmp_path / "model.json")
    assert onsager.load(tmp_path / "model.json").predict_proba(X[columns]) == pytest.approx(shares)
    with pytest.raises(ValueError, match="order is not known"):
        Classifier(loss="ordinal").fit(X[columns], grades.astype(str))


def test_start_times_and_tests_of_terms():
    times = RANDOM.exponential(np.exp(-X.a))
    rows = X.assign(died=1, entry=times * RANDOM.uniform(size=300) - 0.01)
    fitted = Regressor(
        event="died", start="entry", penalty="none", intervals=True, order={"g": "r"}
    )
    kept = pickle.loads(pickle.dumps(fitted.fit(rows, times)))
    assert list(kept.columns_) == ["a", "g=p", "g=q"]
    assert kept.term_tests_.loc["g", "degreesOfFreedom"] == 2
    assert list(kept.proportional_hazards_.index) == ["a", "g", "(all)"]
    assert kept.predict(X) == pytest.approx(fitted.predict(rows))
