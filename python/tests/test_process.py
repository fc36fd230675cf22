"""What a fresh interpreter sees."""

import os
import signal
import subprocess
import sys

import pytest

import onsager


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


FIT = """
import numpy as np, onsager
X = np.random.default_rng(0).normal(size=(40, 3))
fit = lambda: onsager.Regressor().fit(X, X[:, 0] + X[:, 1] ** 2)
"""


def test_sigterm_ends_the_process_as_it_would_without_java(tmp_path):
    done = python(
        f"import os, signal, time\nos.chdir({str(tmp_path)!r})\n{FIT}\n"
        "fit()\nos.kill(os.getpid(), signal.SIGTERM)\ntime.sleep(60)"
    )
    # A shell reports this as 143.
    assert (done.returncode, done.stdout) == (-signal.SIGTERM, ""), done.stderr
    assert not list(tmp_path.iterdir())


def test_the_process_ends_after_a_first_fit_on_another_thread():
    done = python(
        f"{FIT}\nfrom concurrent.futures import ThreadPoolExecutor\n"
        "print(ThreadPoolExecutor().submit(fit).result().converged_, fit().converged_)"
    )
    assert (done.returncode, done.stdout) == (0, "True True\n"), done.stderr


@pytest.mark.parametrize("converts", [False, True])
def test_a_jvm_that_already_runs_serves(converts):
    done = python(
        f"{FIT}\nimport jpype, pickle\n"
        f"jpype.startJVM(str(onsager._jvm.find_library()), convertStrings={converts})\n"
        "copy = pickle.loads(pickle.dumps(fit()))\n"
        "print(*copy.columns_, len(copy.predict(X)), len(onsager.theory(alpha=2, lam=1)))"
    )
    assert (done.returncode, done.stdout) == (0, "x0 x1 x2 40 1\n"), done.stderr


@pytest.mark.parametrize(
    "environment",
    [
        {"JAVA_TOOL_OPTIONS": "-XX:+UseG1GC"},
        {"_JAVA_OPTIONS": "-XX:+UseSerialGC"},
        {"JAVA_HOME": ""},
    ],
    ids=str,
)
def test_the_environment_may_choose_a_collector_or_name_no_java(environment):
    done = python(f"{FIT}\nprint(fit().converged_)", **environment)
    assert (done.returncode, done.stdout) == (0, "True\n"), done.stderr


def test_the_version_is_the_command_lines(command):
    version = command("--version").split()[1]
    assert onsager.__version__ == version.replace("-SNAPSHOT", ".dev0")
