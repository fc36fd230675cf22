"""One model, and the same predictions everywhere."""

import json
import os
import subprocess

import numpy as np
import onnx
import onnxruntime
import pandas as pd
import pytest

import onsager
from onsager import Classifier, KernelClassifier, KernelRegressor, Regressor

DATES = "year(when),quarter(when)*town,month(when),week(when),day(when),weekday(when),hour(when)"
CURVES = "spline(a,6)*town,poly(gap,3),log(b)*flag,spline(b,1),spline(yearday(when))"

SCORE_ROWS = """
import java.nio.file.*;
import java.util.*;
import org.onsager.scorer.Scorer;

public class Rows {
  public static void main(String[] files) throws Exception {
    Scorer scorer = Scorer.load(Path.of(files[0]));
    List<String> lines = Files.readAllLines(Path.of(files[1]));
    String[] names = lines.get(0).split(",");
    for (String line : lines.subList(1, lines.size())) {
      Map<String, String> row = new HashMap<>();
      for (String cell : line.split(",", -1)) row.put(names[row.size()], cell);
      System.out.println(scorer.predict(row).probability());
    }
  }
}
"""


def in_onnx_runtime(file, frame):
    onnx.checker.check_model(file, full_check=True)
    options = onnxruntime.SessionOptions()
    options.log_severity_level = 4
    session = onnxruntime.InferenceSession(file, options)
    inputs = {}
    for each in session.get_inputs():
        column = frame[each.name]
        if each.type == "tensor(string)":
            inputs[each.name] = column.astype(object).fillna("").map(str).to_numpy(object)
        elif pd.api.types.is_datetime64_any_dtype(column):
            inputs[each.name] = ((column - pd.Timestamp(0)) / pd.Timedelta(days=1)).to_numpy()
        else:
            inputs[each.name] = column.to_numpy(float)
    names = [each.name for each in session.get_outputs()]
    return dict(zip(names, session.run(None, inputs), strict=True))


def assert_same(found, expected, tolerance=1e-9):
    if np.asarray(found).dtype == np.float64:
        np.testing.assert_allclose(found, np.array(expected), rtol=tolerance, atol=tolerance)
    else:
        assert list(found) == list(expected)


@pytest.mark.parametrize(
    ("estimator", "target"),
    [
        (Regressor(penalty="ridge", lam=0.1, expand=DATES), "y"),
        (Regressor(loss="huber", lam=0.01, penalty="ridge", expand=CURVES, offset="event"), "y"),
        (Regressor(loss="tweedie", lam=0.01, exposure="w"), "count"),
        (Classifier(lam=0.01, threshold=0.3), "answer"),
        (Classifier(lam=0.001, loss="probit"), "answer"),
        (Classifier(lam=0.01, loss="hinge"), "answer"),
        (Classifier(lam=0.01), "kind"),
        (Classifier(lam=0.01, multiclass=True), "kind"),
        (Classifier(lam=0.01, loss="probit"), "kind"),
        (KernelClassifier(iterations=20, kernel="laplacian"), "kind"),
        *[
            (KernelRegressor(iterations=20, kernel=kernel, centers=80), "y")
            for kernel in ("gaussian", "matern", "matern:order=2.5", "polynomial", "linear")
        ],
    ],
    ids=str,
)
def test_onnx_runtime_and_a_loaded_model_predict_as_the_fit(
    estimator, target, train, fresh, tmp_path
):
    estimator.set_params(missing="level").fit(train[0], train[1][target])
    estimator.export(tmp_path / "model.onnx")
    estimator.save(tmp_path / "model.json")
    outputs = in_onnx_runtime(tmp_path / "model.onnx", fresh)
    assert_same(outputs["prediction"], estimator.predict(fresh))
    loaded = onsager.load(tmp_path / "model.json")
    assert_same(loaded.predict(fresh[fresh.columns[::-1]]), estimator.predict(fresh), 0)
    if hasattr(estimator, "predict_proba"):
        shares = estimator.predict_proba(fresh)
        assert_same(outputs["probability"], shares[:, 1] if target == "answer" else shares.max(1))


@pytest.mark.parametrize(
    ("fit", "asked"),
    [
        ("--target y --weights w", "--interval 0.9"),
        ("--target y --target y2", "--interval 0.8"),
        ("--target count --loss negative-binomial", "--interval 0.9"),
        ("--target share --loss binomial", "--interval 0.9"),
        ("--target amount --event event --strata flag --lambda 0.01", "--times 0,1,2.5"),
        ("--target kind --loss multinomial --lambda 0.01", ""),
    ],
)
def test_export_has_every_key_of_predict(fit, asked, train, fresh, command, tmp_path):
    rows, new, model, file = (tmp_path / n for n in ("a.csv", "b.csv", "m.json", "m.onnx"))
    train[0].join(train[1].filter(items=set(fit.split()))).to_csv(rows, index=False)
    fresh.to_csv(new, index=False)
    command("fit", rows, "--missing", "mean", "--model", model, *fit.split())
    command("export", model, "--output", file, *asked.split())
    expected = json.loads(command("predict", model, new, "--format", "json", *asked.split()))
    outputs = in_onnx_runtime(file, fresh)
    assert list(outputs) == list(expected[0])
    for key, found in outputs.items():
        cells = [row[key] for row in expected]
        assert_same(found, [list(c.values()) if isinstance(c, dict) else c for c in cells])
    if "--times" in asked:
        assert_same(onsager.load(model).predict_survival(fresh, [0, 1, 2.5]), outputs["survival"])
    elif asked:
        ends = onsager.load(model).predict_interval(fresh, float(asked.split()[1]))
        assert_same(np.array(ends), [outputs["low"], outputs["high"]])


def test_a_kernel_in_onnx_is_exact_at_its_centres_and_far_from_zero(train, tmp_path):
    frame = train[0][["a", "b"]] + 5e6
    estimator = KernelRegressor(kernel="laplacian", standardize=False, stop="cv", folds=3)
    estimator.fit(frame, train[1].y).export(tmp_path / "m.onnx")
    assert_same(in_onnx_runtime(tmp_path / "m.onnx", frame)["prediction"], estimator.predict(frame))


def test_onnx_runtime_fails_where_predict_would(train, tmp_path):
    frame = train[0][["a", "b", "flag"]]
    strict = Regressor(lam=0.01, expand="log(b)", missing="error")
    strict.fit(frame, train[1].y).export(tmp_path / "m.onnx")
    for change, cause in [
        ({"a": np.nan}, "A number is missing"),
        ({"b": -1.0}, r"'log\(b\)' is not defined"),
        ({"flag": "maybe"}, "'flag' has a value"),
    ]:
        with pytest.raises(Exception, match=cause):
            in_onnx_runtime(tmp_path / "m.onnx", frame.assign(**change))


def test_a_model_from_parquet_predicts_the_same_everywhere(
    train, fresh, command, predicted, tmp_path
):
    rows, new, model = (tmp_path / name for name in ("a.parquet", "b.parquet", "model.json"))
    train[0].assign(answer=train[1].answer).to_parquet(rows)
    fresh.to_parquet(new)
    fresh.to_csv(tmp_path / "b.csv", index=False)
    flags = ["--target", "answer", "--missing", "level", "--expand", "spline(a)*town,month(when)"]
    command("fit", rows, *flags, "--positive", "Yes", "--model", model)
    expected = predicted(model, new).probability

    assert_same(onsager.load(model).predict_proba(fresh)[:, 0], expected, 1e-14)
    command("export", model, "--output", tmp_path / "model.onnx")
    assert_same(in_onnx_runtime(tmp_path / "model.onnx", fresh)["probability"], expected, 1e-12)
    (tmp_path / "Rows.java").write_text(SCORE_ROWS)
    scorer = ["java", "-cp", os.environ["ONSAGER_SCORER"], "Rows.java", "model.json", "b.csv"]
    scores = subprocess.run(scorer, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert_same(np.array(scores.stdout.split(), dtype=float), expected, 1e-14)
