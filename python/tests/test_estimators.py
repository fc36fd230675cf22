import html
import json

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.linear_model import Lasso, LogisticRegression

import onsager

RANDOM = np.random.default_rng(1)
X = RANDOM.normal(size=(150, 70)) * (RANDOM.random((150, 70)) < 0.4)
Y = X[:, :3] @ [2, -1, 1] + RANDOM.normal(size=150)
WEIGHTS = RANDOM.integers(0, 4, 150)


@pytest.mark.parametrize(
    "form",
    [np.asarray, np.asfortranarray, sparse.csr_array, sparse.coo_matrix, pd.DataFrame, list],
)
def test_the_lasso_is_scikit_learns(form):
    expected = Lasso(alpha=0.05, tol=1e-14, max_iter=10**5).fit(X, Y, sample_weight=WEIGHTS)
    fitted = onsager.Regressor(lam=0.05, standardize=False).fit(form(X), Y, WEIGHTS)
    assert fitted.coef_ == pytest.approx(expected.coef_, abs=1e-7)
    assert fitted.predict(form(X)) == pytest.approx(expected.predict(X), abs=1e-6)


@pytest.mark.parametrize("edges", [[0], [-1, 1]])
@pytest.mark.parametrize("table", [{}, {"missing": "mean"}])
def test_logistic_ridge_is_scikit_learns_in_its_order_of_classes(edges, table):
    y = np.array(["a", "B", "c"])[np.digitize(Y, edges)]
    expected = LogisticRegression(C=1 / (0.1 * len(y)), tol=1e-12, max_iter=10**4).fit(X, y)
    fitted = onsager.Classifier(penalty="ridge", lam=0.1, standardize=False, **table).fit(X, y)
    assert list(fitted.classes_) == list(expected.classes_)
    assert fitted.coef_ == pytest.approx(expected.coef_, abs=1e-6)
    assert fitted.predict_proba(X) == pytest.approx(expected.predict_proba(X), abs=1e-6)
    assert list(fitted.predict(X)) == list(expected.predict(X))


def test_the_positive_class_changes_only_the_threshold():
    plain = onsager.Classifier(lam=0.02).fit(X, Y > 0)
    turned = onsager.Classifier(lam=0.02, positive=False, threshold=0.2).fit(X, Y > 0)
    assert turned.decision_function(X) == pytest.approx(plain.decision_function(X), abs=1e-6)
    assert list(turned.predict(X)) == list(plain.predict_proba(X)[:, 0] < 0.2)


def test_a_frame_gives_the_command_lines_fit_and_findings(train, command, tmp_path):
    frame, targets = train
    frame.assign(y=targets.y).to_csv(tmp_path / "rows.csv", index=False)
    flags = "--target y --missing level --weights w --ignore event --intervals --format json"
    expected = json.loads(
        command("fit", tmp_path / "rows.csv", *flags.split(), "--path", tmp_path / "path.csv")
    )
    fitted = onsager.Regressor(missing="level", ignore=["event"], intervals=True).fit(
        frame.drop(columns="w"), targets.y, frame.w
    )
    assert dict(zip(fitted.columns_, fitted.coef_, strict=True)) == pytest.approx(
        expected["coefficients"]
    )
    assert fitted.lam_ == pytest.approx(expected["lambda"])
    assert fitted.risk_.value[0] == pytest.approx(expected["risk"]["value"])
    assert list(fitted.forecast_.risk) == pytest.approx([p["risk"] for p in expected["forecast"]])
    assert fitted.intervals_.low["a"] < fitted.coef_[0] < fitted.intervals_.high["a"]
    path = pd.read_csv(tmp_path / "path.csv")
    pd.testing.assert_frame_equal(fitted.path_, path, check_dtype=False)


def test_a_notebook_shows_the_report_with_names_as_text():
    frame = pd.DataFrame(X[:, :3], columns=['"><script>', "b", "c"])
    estimator = onsager.Regressor()
    assert "iframe" not in estimator._repr_html_()
    shown = estimator.fit(frame, Y)._repr_mimebundle_()["text/html"]
    assert html.escape(estimator.report()) in shown and shown == estimator._repr_html_()
    assert "<script>" not in html.unescape(shown)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"loss": "hubber"}, "Invalid loss: .*huber"),
        ({"lam": -1}, "Invalid lam"),
        ({"folds": "five"}, "Invalid folds: it must be a whole number"),
        ({"select": "best"}, "Invalid select: .*1se"),
        ({"missing": "zero"}, "Invalid missing"),
        ({"plugins": "absent.jar"}, "Invalid plugins"),
        ({"unpenalized": ["age"]}, "unpenalized.*'age'"),
        ({"fold_column": "x0", "time_column": "x1"}, "Both fold_column and time_column"),
        ({"loss": "logistic"}, "two classes"),
    ],
)
def test_an_error_names_its_argument(arguments, message):
    with pytest.raises(ValueError, match=message):
        onsager.Regressor(**arguments).fit(X, Y)


def test_errors_in_the_data_name_their_cure(train):
    frame, targets = train
    with pytest.raises(ValueError, match='missing="'):
        onsager.Regressor(missing="error").fit(frame, targets.y)
    fitted = onsager.Regressor(unseen="error", lam=0.01).fit(frame, targets.y)
    with pytest.raises(ValueError, match='unseen="mean"'):
        fitted.predict(frame.assign(town="Oslo"))
    with pytest.raises(onsager.NoAnswerError):
        onsager.Classifier(penalty="none").fit(X[:, :2], X[:, 0] > 0)


def test_an_array_with_gaps_is_fitted_as_a_file_is():
    gaps = np.where((np.arange(150) % 7 == 0)[:, None] & (np.arange(3) == 0), np.nan, X[:, :3])
    filled = np.column_stack(
        [np.nan_to_num(gaps, nan=np.nanmean(gaps[:, 0])), np.isnan(gaps[:, 0])]
    )
    assert onsager.Regressor(lam=0.01).fit(gaps, Y).predict(gaps) == pytest.approx(
        onsager.Regressor(lam=0.01).fit(filled, Y).predict(filled), abs=1e-7
    )


def test_a_gap_in_new_rows_gets_the_mean_where_the_command_line_gives_it(tmp_path):
    rows = X[:, :3]
    fitted = onsager.Regressor(lam=0.01).fit(rows, Y)
    fitted.save(tmp_path / "model.json")
    for model in (fitted, onsager.load(tmp_path / "model.json")):
        with pytest.warns(onsager.OnsagerWarning, match="1 in 'x0'"):
            filled = model.predict([[np.nan, 1, 2]])
        assert filled == pytest.approx(fitted.predict([[rows[:, 0].mean(), 1, 2]]))
    for strict in ({"penalty": "none"}, {"missing": "error"}):
        with pytest.raises(ValueError, match="missing"):
            onsager.Regressor(**strict).fit(rows, Y).predict([[np.nan, 1, 2]])


def test_a_new_level_gets_the_mean_of_the_levels():
    frame = pd.DataFrame({"g": list("aaabbc" * 25)})
    fitted = onsager.Regressor(lam=0.001).fit(frame, Y)
    with pytest.warns(onsager.OnsagerWarning, match="1 in 'g'"):
        assert fitted.predict(pd.DataFrame({"g": ["z"]})) == pytest.approx([Y.mean()])


def test_long_codes_and_single_precision_cells_keep_their_identity():
    frame = pd.DataFrame({"a": X[:, 0], "k": 2**60 + np.arange(150) % 3}).astype({"a": "float32"})
    gaps = np.arange(150) < 10
    arguments = {"lam": 0.01, "missing": "mean", "categorical": "k"}
    coded = onsager.Regressor(na=-999.9, **arguments).fit(
        frame.assign(a=frame.a.mask(gaps, -999.9)), Y
    )
    blank = onsager.Regressor(**arguments).fit(frame.assign(a=frame.a.mask(gaps)), Y)
    assert list(coded.columns_) == ["a", *(f"k={2**60 + k}" for k in range(3))]
    assert list(coded.coef_) == list(blank.coef_)


def test_a_loaded_model_without_names_finds_its_columns_by_place(command, predicted, tmp_path):
    rows, model = tmp_path / "rows.csv", tmp_path / "model.json"
    table = pd.DataFrame(np.column_stack([X[:, :3], Y]))
    table.to_csv(rows, header=False, index=False)
    command("fit", rows, "--no-header", "--target", 4, "--lambda", 0.01, "--model", model)
    expected = list(predicted(model, rows).prediction)
    for form in (table, table.iloc[:, :3], X[:, :3]):
        assert onsager.load(model).predict(form) == pytest.approx(expected)

    fitted = onsager.Regressor(offset="x0", lam=0.01).fit(X[:, :3], Y)
    fitted.save(model)
    assert list(onsager.load(model).predict(X[:, :3])) == list(fitted.predict(X[:, :3]))
