import os
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest

import onsager

NOISY = {"teacher": "linear:variance=0.1"}

PLUGIN = """
import org.onsager.core.function.*;
import org.onsager.core.plugin.*;

public final class Twice extends Provider<Regularizer> {
  public Twice() { super(Regularizer.KIND, "twice", "Twice the ridge"); }

  public Regularizer create(Parameters parameters, Context context) {
    return new SmoothRegularizer() {
      public double value(double x) { return x * x; }
      public double first(double x) { return 2 * x; }
      public double second(double x) { return 2; }
      public Spec spec() { return Spec.of("twice"); }
    };
  }
}
"""


def test_theory_has_the_closed_form_of_least_squares():
    with pytest.warns(onsager.OnsagerWarning, match="not converged"):
        rows = onsager.theory(alpha=np.array([1, 2, 5]), lam="0+", **NOISY)
    assert list(rows.converged) == [False, True, True]
    assert list(rows.mse[1:]) == pytest.approx([0.1, 0.025])


def test_a_simulation_agrees_with_the_theory():
    flags = {"alpha": "0.5,2", "lam": [0.1], "penalty": "lasso", **NOISY}
    rows = onsager.simulate(size=200, trials=10, **flags)
    assert (abs(rows.mse - onsager.theory(**flags).mse) < 4 * rows.mseSe).all()
    with pytest.raises(ValueError, match="no argument trials"):
        onsager.theory(trials=3)


def test_a_plugin_jar_serves_fits_and_theory(tmp_path, monkeypatch):
    services = tmp_path / "classes/META-INF/services"
    services.mkdir(parents=True)
    (services / "org.onsager.core.plugin.Provider").write_text("Twice")
    (tmp_path / "Twice.java").write_text(PLUGIN)
    jars = os.fspath(Path(onsager.__file__).parent / "jars" / "*")
    subprocess.run(["javac", "-cp", jars, "-d", "classes", "Twice.java"], cwd=tmp_path, check=True)
    jar = Path(shutil.make_archive(tmp_path / "twice", "zip", tmp_path / "classes"))
    assert "twice" not in set(onsager.plugins().name)
    with monkeypatch.context() as patch:
        patch.chdir(tmp_path)
        assert "twice" in set(onsager.plugins(jar.name).name)
        patch.setenv("ONSAGER_PLUGINS", jar.name)
        assert "twice" in set(onsager.plugins().name)
    assert onsager.theory(alpha=2, lam=1, penalty="twice", plugins=jar).mse[0] == pytest.approx(
        onsager.theory(alpha=2, lam=2).mse[0]
    )
    X = np.random.default_rng(0).normal(size=(40, 3))
    assert onsager.Regressor(penalty="twice", lam=1, plugins=[jar]).fit(
        X, X[:, 0]
    ).coef_ == pytest.approx(onsager.Regressor(penalty="ridge", lam=2).fit(X, X[:, 0]).coef_)


def test_the_best_stop_is_the_least_of_the_curve() -> None:
    flags = {"filter": "sgd:step=0.5", "alpha": 2, **NOISY}
    curve = onsager.theory(iterations="1..40/40", **flags).set_index("iteration")["testError"]
    assert onsager.theory(iterations="best", **flags)["iteration"].tolist() == [curve.idxmin()]


def test_a_kernel_model_takes_stochastic_gradients() -> None:
    x = np.random.default_rng(0).uniform(-2, 2, (200, 1))
    y = np.sin(2 * x[:, 0])
    assert onsager.KernelRegressor(filter="sgd:batch=4").fit(x, y).score(x, y) > 0.95
