"""Times one method of scikit-learn, glum or NumPy, by the protocol that Assignment.java describes.

Each method prepares its data, and returns the task to time and a function from its result to numbers.
"""
import pathlib
import sys
import time

import numpy as np
import scipy.sparse
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import Lasso, LogisticRegression, lars_path, lasso_path
from sklearn.model_selection import GridSearchCV, KFold
from sklearn.svm import LinearSVC

if sys.argv[1] == "idle":
    sys.exit()
method, folder = sys.argv[1], pathlib.Path(sys.argv[2])
tolerance, seconds, seed = float(sys.argv[3]), float(sys.argv[4]), int(sys.argv[5]) % 2**32
numbers = np.fromfile(folder / "numbers", "<f8")


def read(name):
    """Dense samples, as views of one array. Generated columns are standardised already."""
    content = np.fromfile(folder / name, "<f8")
    rows, columns = content[:2].astype(int)
    return content[3 + rows:].reshape(columns, rows).T, content[3:3 + rows]


def read_sparse():
    content = np.fromfile(folder / "training", "<f8")
    rows, columns = content[:2].astype(int)
    labels, counts, entries = np.split(content[3:], [rows, rows + columns])
    places, values = np.split(entries, 2)
    starts = np.append(0, counts.cumsum()).astype(np.int32)
    return scipy.sparse.csc_matrix((values, places.astype(np.int32), starts), (rows, columns)), labels


def with_intercept(intercept, models):
    return np.insert(models, 0, intercept, axis=1)


def by_descent():
    x, y = read("training")
    return (lambda: lasso_path(x, y - y.mean(), alphas=numbers, tol=tolerance, max_iter=100_000, copy_X=False)[1],
            lambda path: with_intercept(y.mean(), path.T))


def by_lars():
    x, y = read("training")

    def on_grid(path):
        """The path is linear between its knots."""
        knots, _, at_knots = path
        values = np.array([np.interp(-numbers, -knots, line) for line in at_knots]).T
        return with_intercept(y.mean(), np.where(abs(values) < 1e-15, 0, values))

    return lambda: lars_path(x, y - y.mean(), method="lasso", Gram="auto", alpha_min=numbers[-1], max_iter=100_000), on_grid


def by_liblinear():
    x, y = read("training")
    machine = LinearSVC(loss="hinge", C=1 / (len(y) * numbers[0]), fit_intercept=False, tol=1e-4,
                        max_iter=1_000_000, random_state=seed)
    return lambda: machine.fit(x, y), lambda fitted: with_intercept(0, fitted.coef_)


def by_sparse_lasso():
    x, y = read_sparse()
    lasso = Lasso(numbers[0], tol=tolerance, max_iter=100_000, copy_X=False)
    return lambda: lasso.fit(x, y), lambda fitted: np.append(fitted.intercept_, fitted.coef_)


def by_sparse_logistic():
    x, y = read_sparse()
    x = x.tocsr()
    machine = LogisticRegression(l1_ratio=1, C=1 / (len(y) * numbers[0]), solver="liblinear", tol=tolerance,
                                 fit_intercept=False, max_iter=1000, random_state=seed)
    return lambda: machine.fit(x, y), lambda fitted: np.append(fitted.intercept_, fitted.coef_)


def by_glum():
    """The indicators go back to codes, which is how glum is fastest. A category ends where its columns cover every row."""
    import pandas
    from glum import GeneralizedLinearRegressor

    x, y = read_sparse()
    ends = np.flatnonzero(x.indptr % len(y) == 0)
    table = pandas.DataFrame({
        f"x{start}": x[:, start].toarray().ravel() if end == start + 1
        else pandas.Categorical((x[:, start:end] @ np.arange(end - start)).astype(int), range(end - start))
        for start, end in zip(ends, ends[1:])})
    if len(numbers) == 1:
        ridge = GeneralizedLinearRegressor(family="poisson", alpha=numbers[0], l1_ratio=0)
        return lambda: ridge.fit(table, y), lambda fitted: np.append(fitted.intercept_, fitted.coef_)
    net = GeneralizedLinearRegressor(family="poisson", alpha=list(numbers), alpha_search=True, l1_ratio=0.5)
    return lambda: net.fit(table, y), lambda fitted: np.column_stack([fitted.intercept_path_, fitted.coef_path_])


def by_kernel_ridge():
    (x, y), (fresh, _) = read("training"), read("test")
    search = GridSearchCV(KernelRidge(kernel="rbf", gamma=1 / (2 * 1.2**2)), {"alpha": np.geomspace(1e-2, 1e2, 10)},
                          scoring="neg_mean_squared_error", cv=KFold(5, shuffle=True, random_state=seed))
    return lambda: search.fit(x, y - y.mean()), lambda fitted: fitted.predict(fresh) + y.mean()


def by_haar_factors():
    """The U and V of a 2N × N matrix. Only the N columns of U that the matrix uses are drawn."""
    size, random = int(numbers[1]), np.random.default_rng(seed)

    def haar(rows):
        q, r = np.linalg.qr(random.standard_normal((rows, size)))
        q *= np.sign(np.diag(r))
        return q

    unit = np.full(size, size**-0.5)
    return lambda: (haar(2 * size), haar(size)), lambda factors: np.concatenate([factor @ unit for factor in factors])


task, as_numbers = {"lasso_path": by_descent, "lars_path": by_lars, "liblinear": by_liblinear,
                    "sparse_lasso": by_sparse_lasso, "sparse_logistic": by_sparse_logistic, "glum": by_glum,
                    "kernel_ridge": by_kernel_ridge, "haar": by_haar_factors}[method]()
(folder / "started").touch()
times = []
while not times or (len(times) < 20 and sum(times) < seconds):
    began = time.perf_counter()
    result = task()
    times.append(time.perf_counter() - began)
np.append([min(times), np.nan], as_numbers(result)).astype("<f8").tofile(folder / "answer")
