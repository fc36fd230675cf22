"""Runs the wheel that holds a Java runtime. The argument is the checkout."""

import os
import shutil
import sys
from pathlib import Path

import jpype
import numpy as np

import onsager

assert shutil.which("java") is None and "JAVA_HOME" not in os.environ
package = Path(onsager.__file__).parent

# Wide enough for OpenBLAS.
random = np.random.default_rng(0)
X, y = random.normal(size=(600, 450)), random.normal(size=600)
model = onsager.Regressor(penalty="none", intercept=False, solver="newton").fit(X, y)
np.testing.assert_allclose(model.coef_, np.linalg.lstsq(X, y, rcond=None)[0], atol=1e-8)

plugin = Path(sys.argv[1], "extras/api/released/0.2.0/plugin.jar")
assert onsager.Regressor(loss="log-cosh", lam=0.1, plugins=plugin).fit(X[:, :3], y).converged_

system = jpype.JClass("java.lang.System")
assert Path(str(system.getProperty("java.home"))).samefile(package / "runtime")
assert "sharing" in str(system.getProperty("java.vm.info"))
algebra = str(jpype.JClass("org.onsager.core.linear.LinearAlgebra").best(1).description())
assert "OpenBLAS;" in algebra and "runs without" not in algebra, algebra
assert (package / "runtime/legal/java.base/LICENSE").is_file()
assert "runtime/legal" in (package / "jars/NOTICE").read_text()
print("The wheel with a runtime works without Java.")
