"""The summary, explanations, evaluations and reports."""

import pickle

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn import metrics

import onsager
from onsager import Classifier, Regressor

RANDOM = np.random.default_rng(5)
X = pd.DataFrame(RANDOM.normal(size=(200, 3)), columns=list("abc"), index=range(200, 0, -1))
Y = 2 * X.a - X.b + RANDOM.normal(size=200)
WEIGHTS = RANDOM.integers(1, 4, 200)


def test_the_summary_is_kept_and_speaks_of_arguments(tmp_path):
    fitted = Regressor().fit(X.assign(g=np.arange(200) % 40).astype({"g": "category"}), Y)
    text = fitted.summary()
    assert text.startswith("The model beats a constant prediction on 200 held-out rows.")
    assert repr(text) == text and 'select="1se"' in text and "--" not in text
    assert pickle.loads(pickle.dumps(fitted)).summary() == text
    fitted.save(tmp_path / "model.json")
    assert set(onsager.load(tmp_path / "model.json").summary().split("\n")) < set(text.split("\n"))
    wide = Regressor(penalty="ridge", lam=1).fit(RANDOM.normal(size=(200, 30)), Y)
    assert "15 smaller; coef_ lists all" in wide.summary()


def test_shares_are_distances_from_the_average_row():
    fitted = Regressor(lam=0.01).fit(X, Y)
    expected = ((X - X.mean()) * fitted.coef_).assign(**{"(base)": Y.mean()})
    pd.testing.assert_frame_equal(fitted.explain(X), expected, check_like=True)
    with pytest.raises(ValueError, match="kernel"):
        onsager.KernelRegressor().fit(X, Y).explain(X)


def test_shares_sum_to_the_link(train):
    frame, targets = train
    counts = Regressor(loss="poisson", exposure="w", lam=0.01).fit(frame, targets["count"])
    assert np.exp(counts.explain(frame).sum(axis=1).array) == pytest.approx(counts.predict(frame))
    for positive in ("Yes", "no"):
        pair = Classifier(positive=positive, lam=0.01).fit(frame, targets.answer)
        assert list(pair.explain(frame).sum(axis=1)) == pytest.approx(pair.decision_function(frame))
    several = Classifier(lam=0.01).fit(frame, targets.kind)
    odds = np.exp(several.explain(frame).sum(axis=1).unstack("output")[several.classes_].to_numpy())
    assert odds / odds.sum(axis=1, keepdims=True) == pytest.approx(several.predict_proba(frame))


@pytest.mark.parametrize(
    "form", [pd.DataFrame, sparse.csr_array, lambda rows: rows.assign(g=rows.c > 0)]
)
def test_an_evaluation_agrees_with_scikit_learn(form):
    rows = form(X)
    fitted = Regressor(lam=0.1).fit(rows, Y)
    found = fitted.evaluate(rows, Y + 1, WEIGHTS)
    assert found.attrs["rows"] == 200
    assert list(found.loc["mse"]) == pytest.approx(
        [
            metrics.mean_squared_error(Y + 1, guess, sample_weight=WEIGHTS)
            for guess in (fitted.predict(rows), np.full(200, Y.mean()))
        ]
    )
    both = pd.DataFrame({"u": Y, "v": X.c})
    joint = Regressor(lam=0.1).fit(rows, both)
    assert joint.evaluate(rows, both[["v", "u"]]).model.mse == pytest.approx(
        2 * metrics.mean_squared_error(both, joint.predict(rows))
    )
    for labels in (
        Y > 0,
        np.where(Y > 0, 7, 3),
        np.where(Y > 0, "Yes", "no"),
        Y.round().clip(-1, 1),
    ):
        classifier = Classifier(lam=0.02).fit(rows, labels)
        found = classifier.evaluate(rows, labels)
        assert found.model.loss == pytest.approx(
            metrics.log_loss(labels, classifier.predict_proba(rows))
        )
        confusion = pd.DataFrame(found.attrs["confusion"]).to_numpy()
        assert np.trace(confusion) == (classifier.predict(rows) == labels).sum()
    with pytest.raises(ValueError, match="'5'"):
        classifier.evaluate(rows, np.full(200, 5))


@pytest.mark.parametrize("form", [pd.DataFrame, np.asarray])
def test_the_summary_and_the_report_measure_on_test_rows(form):
    rows, new, y = form(X[:150]), form(X[150:]), Y[150:]
    plain = Regressor().fit(rows, Y[:150])
    for weights in (None, WEIGHTS[150:]):
        test = (new, y) if weights is None else (new, y, weights)
        tested = Regressor().fit(rows, Y[:150], test=test)
        assert tested.coef_ == pytest.approx(plain.coef_)
        figure = f"R² is {plain.score(new, y, weights):.3}"
        for text in (tested.summary(), tested.report()):
            assert "on the 50 test rows" in text and figure in text
        assert figure in plain.report(new, y, weights)
    with pytest.raises(ValueError, match="Invalid test"):
        Regressor().fit(rows, Y[:150], test=new)
