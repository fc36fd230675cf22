"""Additive models: their arguments, and their terms as frames."""

import io
import pickle

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.base import clone

import onsager
from onsager import Classifier, Regressor

RANDOM = np.random.default_rng(3)
A = RANDOM.uniform(-2, 2, (600, 3))
Y = np.sin(2 * A[:, 0]) + A[:, 1] * A[:, 2] + 0.2 * RANDOM.normal(size=600)


def copies(fitted, folder):
    fitted.save(folder / "model.json")
    return pickle.loads(pickle.dumps(fitted)), onsager.load(folder / "model.json")


@pytest.mark.parametrize("kind", [np.asarray, sparse.csr_array])
def test_a_matrix_gives_the_planted_terms(kind, tmp_path):
    fitted = clone(Regressor(additive=True)).fit(kind(A), Y)
    pair, wave = fitted.terms_.index[:2]
    assert (sorted(fitted.terms_.inputs[pair]), wave) == (["x1", "x2"], "x0")
    curve = fitted.table("x0")
    truth = np.sin(2 * curve.index) - np.sin(2 * A[:, 0]).mean()
    assert np.corrcoef(curve.effect, truth)[0, 1] > 0.98
    assert ((curve.low < truth) & (truth < curve.high)).mean() > 0.9
    assert curve.share.sum() == pytest.approx(1)
    cells = fitted.table(pair).reset_index()
    assert np.corrcoef(cells.effect, cells.x1 * cells.x2)[0, 1] > 0.98
    shares = fitted.explain(kind(A))
    assert shares.x0.array == pytest.approx(np.interp(A[:, 0], curve.index, curve.effect), abs=1e-6)
    assert shares.sum(axis=1).array == pytest.approx(fitted.predict(A))
    assert fitted.table().effect[0] == fitted.intercept_
    for other in (fitted, *copies(fitted, tmp_path)):
        assert other.additive and other.path_.empty
        assert other.predict(kind(A)) == pytest.approx(fitted.predict(A), abs=1e-12)
        pd.testing.assert_frame_equal(other.terms_, fitted.terms_)
        pd.testing.assert_frame_equal(other.table(), fitted.table())
        assert "\ntable() lists their values" in other.summary()
        with pytest.raises(AttributeError, match=r"terms_.*table\(\)"):
            _ = other.coef_
    with pytest.raises(ValueError, match="no term 'x9'"):
        fitted.table("x9")


def test_a_frame_has_the_table_of_the_command_line(train, fresh, command, tmp_path):
    frame, targets = train
    fitted = Regressor(additive=True, loss="poisson", exposure="w").fit(frame, targets["count"])
    for other in copies(fitted, tmp_path):
        assert other.predict(fresh) == pytest.approx(fitted.predict(fresh))
    text = command("show", tmp_path / "model.json", "--table", "--format", "json")
    printed = pd.read_json(io.StringIO(text), precise_float=True).fillna({"at": ""})
    pd.testing.assert_frame_equal(fitted.table(), printed, check_dtype=False)
    assert set(fitted.table("town").index) == {"Split", "Åre", "bath", "(missing)"}
    assert "<b>town</b>" in fitted.report() and "--" not in fitted.summary()


def test_numbers_that_are_levels_are_not_taken_for_positions(tmp_path):
    frame = pd.DataFrame({"x0": A[:, 0], "x1": pd.Categorical(1 + np.arange(600) % 3)})
    fitted = Regressor(additive=True).fit(frame, Y + (frame.x1 == 1) * 5)
    loaded = copies(fitted, tmp_path)[1]
    assert loaded.predict(frame.to_numpy(float)) == pytest.approx(fitted.predict(frame))


def test_the_shape_of_each_curve_can_be_set():
    frame = pd.DataFrame(A, columns=["age, in years", "b", "c"])
    shaped = Regressor(additive=True, pairs=0, monotone={"age, in years": "down"}, linear=["b"])
    shaped.fit(frame, Y - A[:, 0])
    assert len(shaped.terms_) == 3
    assert shaped.table("age, in years").effect.is_monotonic_decreasing
    assert shaped.table("b").index[-1] == "per unit beyond"
    stepped = Regressor(additive=True, steps=True).fit(A, Y)
    assert stepped.table("x0").index[0].startswith("(-inf, ")
    assert stepped.set_params(additive=False, steps=False).fit(A, Y).coef_.shape == (3,)
    assert stepped.terms_.empty and stepped.table("x1").effect["per unit"] == stepped.coef_[1]


@pytest.mark.parametrize("positive", ["Yes", "no"])
def test_the_table_of_two_classes_is_that_of_the_second(train, positive):
    frame, targets = train
    fitted = Classifier(additive=True, positive=positive).fit(frame[["town"]], targets.answer)
    town = fitted.table("town").loc["Split"]
    chance = fitted.predict_proba(pd.DataFrame({"town": ["Split"]}))[0, 1]
    assert np.exp(fitted.intercept_[0]) * town.factor == pytest.approx(chance / (1 - chance))
    assert town.low < town.effect < town.high < 0


def test_each_of_several_classes_has_its_terms(train, fresh, tmp_path):
    frame, targets = train
    fitted = Classifier(additive=True).fit(frame, targets.kind)
    for other in (fitted, *copies(fitted, tmp_path)):
        assert other.table("a").index.names == ["output", "a"]
        links = other.explain(fresh).sum(axis=1).unstack("output")[other.classes_]
        odds = np.exp(links.to_numpy())
        assert other.predict_proba(fresh) == pytest.approx(odds / odds.sum(axis=1, keepdims=True))
        assert other.evaluate(frame, targets.kind).attrs["rows"] == len(frame)


def test_survival_times(train):
    frame, targets = train
    fitted = Regressor(additive=True, event="event").fit(frame, targets.amount)
    assert fitted.score(frame, targets.amount) > 0.7
    assert fitted.predict_survival(frame, [1, 2]).shape == (len(frame), 2)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"additive": True, "penalty": "ridge"}, "penalty cannot be combined with additive"),
        ({"additive": True, "lam": 1}, "lam cannot be combined with additive"),
        ({"additive": True, "monotone": {"x0": "rising"}}, "age=up"),
        ({"monotone": {"x0": "up"}}, "monotone needs additive"),
    ],
)
def test_what_cannot_be_combined_is_refused_by_name(arguments, words):
    with pytest.raises(ValueError, match=words):
        Regressor(**arguments).fit(A, Y)
