"""The tuned `fit` command with its default flags, less the JVM's start, beside cv.glmnet on data in memory.

Usage: ENV/bin/python everyday.py [CASE...]. A loss that glmnet lacks meets a smooth one of Onsager's own.
"""
import pathlib
import shutil
import subprocess
import sys
import tempfile
import time

import numpy as np
import pandas
import scipy.sparse

from tables import LAUNCHER, Case, fit, start_up

RUNS = 3
FAMILIES = {"squared": "gaussian", "logistic": "binomial", "poisson": "poisson", "multinomial": "multinomial", "cox": "cox"}
CASES = {
    "sparse": Case("sparse", 20_000, 5000, "squared", "lasso"),
    "sparse-logistic": Case("sparse", 20_000, 5000, "logistic", "lasso"),
    "category": Case("category", 10_000, 2000, "squared", "lasso"),
    "category-ridge": Case("category", 10_000, 2000, "logistic", "ridge"),
    "thin": Case("dense", 500_000, 10, "squared", "lasso"),
    "thin-logistic": Case("dense", 50_000, 10, "logistic", "lasso"),
    "wide-ridge": Case("dense", 200, 2000, "logistic", "ridge"),
    "wide-poisson": Case("dense", 200, 2000, "poisson", "elastic-net"),
    "svm": Case("dense", 5000, 50, "hinge", "ridge"),
    "quantile": Case("dense", 5000, 50, "quantile:level=0.9", "lasso"),
    "wide-absolute": Case("dense", 200, 2000, "absolute", "lasso"),
    "prices": Case("dense", 2000, 20, "huber", "lasso", unit=5e4),
    "median": Case("dense", 20_000, 20, "absolute", "lasso", unit=5e4),
}
folder = pathlib.Path(tempfile.mkdtemp())
file = folder / "data"


def onsager(*arguments):
    runs = [fit(*arguments) for _ in range(RUNS)]
    seconds, result = min(runs, key=lambda run: run[0])
    if isinstance(result, str):
        sys.exit(result)
    return seconds - start, result.get("risk", {}).get("value")


def glmnet(x, y, loss, penalty):
    """The risk is given where it is in Onsager's metric. Survival times are negative if censored."""
    x = scipy.sparse.coo_matrix(x if scipy.sparse.issparse(x) else pandas.get_dummies(x, dtype=float).to_numpy(float))
    np.concatenate([y, x.row, x.col, x.data]).astype(float).tofile(folder / "numbers")
    ratio = {"lasso": 1, "elastic-net": 0.5, "ridge": 0}[penalty]
    command = [pathlib.Path(sys.executable).with_name("Rscript"), pathlib.Path(__file__).with_name("cv_glmnet.R"),
               folder / "numbers", *map(str, (*x.shape, FAMILIES[loss], ratio, RUNS))]
    seconds, risk = map(float, subprocess.check_output(command).split())
    return seconds, {"squared": risk, "logistic": risk / 2, "multinomial": risk / 2}.get(loss)


def generated(case):
    data, x, y = case.write(file, 0)
    ours = onsager(*data, "--loss", case.loss, "--penalty", case.penalty)
    if case.loss in FAMILIES:
        return ours, "cv.glmnet", glmnet(x, y, case.loss, case.penalty)
    smooth = "logistic" if case.loss == "hinge" else "squared"
    return ours, smooth, (onsager(*data, "--loss", smooth, "--penalty", case.penalty)[0], None)


def dna():
    table = pandas.read_csv(LAUNCHER.parent.parent / "shared/data/dna.csv.gz")
    table.to_csv(file, index=False)
    ours = onsager(file, "--target", "y", "--loss", "multinomial")
    return ours, "cv.glmnet", glmnet(table.drop(columns="y"), table.y.factorize()[0], "multinomial", "lasso")


def cox():
    random = np.random.default_rng(0)
    x, link = Case("dense", 5000, 500, "cox", "lasso").inputs(random)
    death, end = random.exponential(np.exp(-link)), random.exponential(3, len(link))
    x.assign(time=np.minimum(death, end), event=1 * (death < end)).to_csv(file, index=False)
    ours = onsager(file, "--target", "time", "--event", "event")
    return ours, "cv.glmnet", glmnet(x, np.where(death < end, death, -end), "cox", "lasso")


def groups():
    data = Case("dense", 5000, 1000, "squared", "lasso").write(file, 0)[0]
    fives = [f"--group={','.join(f'x{j}' for j in range(first, first + 5))}" for first in range(0, 1000, 5)]
    return onsager(*data, "--penalty", "group-lasso", *fives), "lasso", onsager(*data)


def insurance():
    """Reading and encoding, with a fit that leaves the model empty."""
    random = np.random.default_rng(0)
    table = pandas.DataFrame(random.normal(size=(500_000, 5)).round(4)).add_prefix("x")
    for levels in (2, 3, 4, 6, 11, 14, 22, 40, 80, 120):
        shares = 1 / np.arange(1, levels + 1)
        table[f"c{levels}"] = np.char.add("l", random.choice(levels, len(table), p=shares / shares.sum()).astype(str))
    table.assign(y=random.poisson(0.15, len(table))).to_csv(file, index=False)
    began = time.perf_counter()
    pandas.read_csv(file)
    peer = time.perf_counter() - began
    return onsager(file, "--target", "y", "--lambda", "1000"), "pandas.read_csv", (peer, None)


OTHERS = {"dna": dna, "cox": cox, "groups": groups, "insurance": insurance}
try:
    start = start_up(file)
    print(f"The start takes {start:.2f} s.\n\n| Case | Onsager, s | Risk | Peer | Peer, s | Risk | Ratio |\n" + "|---" * 7 + "|")
    for name in sys.argv[1:] or [*CASES, *OTHERS]:
        (seconds, risk), peer, (peer_seconds, peer_risk) = generated(CASES[name]) if name in CASES else OTHERS[name]()
        risks = ["" if value is None else f"{value:.5g}" for value in (risk, peer_risk)]
        print(f"| `{name}` | {seconds:.2f} | {risks[0]} | {peer} | {peer_seconds:.2f} | {risks[1]} | {peer_seconds / seconds:.2f} |", flush=True)
finally:
    shutil.rmtree(folder)
