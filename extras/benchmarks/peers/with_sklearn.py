"""Times one scikit-learn method. Usage: with_sklearn.py METHOD FILE; PeerRunner describes the file."""
import sys
import time

import numpy as np
from sklearn.linear_model import lars_path, lasso_path
from sklearn.svm import LinearSVC

method, exchange = sys.argv[1:]
numbers = np.fromfile(exchange, ">f8").astype(float)
rows, columns, count = numbers[:3].astype(int)
lambdas, y, entries = np.split(numbers[3:], [count, count + rows])
x = entries.reshape(columns, rows).T  # The columns are centred already.


def by_descent():
    return y.mean(), lasso_path(x, y - y.mean(), alphas=lambdas, tol=1e-7, max_iter=100_000)[1].T


def by_lars():
    knots, _, at_knots = lars_path(x, y - y.mean(), method="lasso", Gram="auto", alpha_min=lambdas[-1], max_iter=100_000)
    return y.mean(), (knots, at_knots)


def on_grid(knots, at_knots):
    """The path is linear between its knots. This step is not timed."""
    values = np.array([np.interp(-lambdas, -knots, line) for line in at_knots]).T
    return np.where(abs(values) < 1e-15, 0, values)


def by_liblinear():
    machine = LinearSVC(loss="hinge", C=1 / (rows * lambdas[0]), fit_intercept=False, tol=1e-4, max_iter=1_000_000)
    return 0.0, machine.fit(x, y).coef_


task = {"lasso_path": by_descent, "lars_path": by_lars, "liblinear": by_liblinear}[method]
times = []
while len(times) < 8 and sum(times) < 6:
    began = time.perf_counter()
    intercept, models = task()
    times.append(time.perf_counter() - began)
if method == "lars_path":
    models = on_grid(*models)
np.append(min(times), np.insert(models, 0, intercept, axis=1)).astype(">f8").tofile(exchange)
