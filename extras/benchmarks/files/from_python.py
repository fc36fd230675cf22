"""A first and a warm tuned fit through the Python package, beside scikit-learn and beside Java alone.

Usage: python from_python.py, in an environment that has the onsager wheel. Each program gets a new process.
"""
import json
import subprocess
import sys
import time
import warnings

import numpy as np
from sklearn.linear_model import LassoCV, LogisticRegressionCV
from sklearn.metrics import log_loss, mean_squared_error

import onsager
from onsager import _data, _java

CASES = {"Lasso, 10,000 × 300": (10_000, 300, False), "Lasso, 200 × 2,000": (200, 2000, False),
         "Logistic lasso, 5,000 × 100": (5000, 100, True)}
WARM_UP, RUNS, FRESH = 4, 7, 5000


def seconds(call):
    began = time.perf_counter()
    call()
    return time.perf_counter() - began


def measure(case, program):
    rows, columns, classes = CASES[case]
    random = np.random.default_rng(0)
    x = random.normal(size=(rows + FRESH, columns)) + 0.5 * random.normal(size=(rows + FRESH, 1))
    link = x[:, :10] @ random.normal(size=10)
    y = 1.0 * (link + random.logistic(size=len(x)) > 0) if classes else link + random.normal(size=len(x))
    if program == "onsager":
        estimator = onsager.Classifier() if classes else onsager.Regressor()
    elif classes:
        estimator = LogisticRegressionCV(l1_ratios=[1], solver="liblinear", scoring="neg_log_loss", n_jobs=-1)
    else:
        estimator = LassoCV(n_jobs=-1)
    calls = {"warm": lambda: estimator.fit(x[:rows], y[:rows])}
    found = {"first": seconds(calls["warm"])}
    if program == "onsager":
        samples = _data.samples(x[:rows], y[:rows, None], None)
        calls["java"] = lambda: _java.engine().fit(samples).run()
    times = [{key: seconds(call) for key, call in calls.items()} for _ in range(WARM_UP + RUNS)]
    found |= {key: np.median([each[key] for each in times[WARM_UP:]]) for key in calls}
    found["error"] = (log_loss(y[rows:], estimator.predict_proba(x[rows:])) if classes
                      else mean_squared_error(y[rows:], estimator.predict(x[rows:])))
    return found


warnings.simplefilter("ignore")
if sys.argv[1:]:
    print(json.dumps(measure(*sys.argv[1:])))
else:
    print("| Case | First | Warm | Java alone | scikit-learn, first | Warm | Errors on fresh rows |\n" + "|---" * 7 + "|")
    for case in CASES:
        ours, peer = (json.loads(subprocess.check_output([sys.executable, __file__, case, program]))
                      for program in ("onsager", "scikit-learn"))
        times = [ours["first"], ours["warm"], ours["java"], peer["first"], peer["warm"]]
        print(f"| {case} | {' | '.join(f'{each:.3f}' for each in times)} | {ours['error']:.4f}, {peer['error']:.4f} |", flush=True)
