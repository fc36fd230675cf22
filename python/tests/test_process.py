"""What a fresh interpreter sees."""

import os
import subprocess
import sys


def python(script, **environment):
    return subprocess.run(
        [sys.executable, "-c", script],
        capture_output=True,
        text=True,
        timeout=120,
        env={**os.environ, **environment},
    )


def test_import_starts_no_jvm_and_a_first_call_prints_nothing():
    done = python(
        "import jpype, onsager\n"
        "onsager.Regressor().get_params()\n"
        "assert not jpype.isJVMStarted()\n"
        "onsager.theory(alpha=2, lam=1)"
    )
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")


def test_without_java_it_says_how_to_get_it(tmp_path):
    done = python("import onsager; onsager.theory(alpha=2)", JAVA_HOME=str(tmp_path))
    assert "needs Java 17" in done.stderr and "conda install" in done.stderr


def test_ctrl_c_stops_a_fit_and_the_next_one_works():
    done = python(
        """
import os, signal, threading, time
import jpype, numpy as np, onsager

X = np.random.default_rng(0).normal(size=(3000, 1500))
small = lambda: onsager.Regressor(lam=0.1).fit(X[:50, :2], X[:50, 0])
small()
# A background job inherits SIGINT as ignored.
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Timer(1.5, os.kill, [os.getpid(), signal.SIGINT]).start()
try:
    onsager.Classifier(loss="hinge", nested=10).fit(X, X[:, 0] + X[:, 1] ** 2 > 1)
except KeyboardInterrupt:
    print("stopped")
for thread in jpype.JClass("java.lang.Thread").getAllStackTraces().keySet():
    if thread.getName() == "onsager-job":
        thread.join()
print(small().converged_)
"""
    )
    assert done.stdout.split() == ["stopped", "True"], done.stderr
