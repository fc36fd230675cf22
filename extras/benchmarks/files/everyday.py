"""The tuned `fit` command with its default flags, beside an R process that runs cv.glmnet on binary data.

Usage: ENV/bin/python everyday.py [CASE...]. A loss that glmnet lacks meets a smooth one of Onsager's own.
A fit that reaches the time limit of tables.fit is stopped, and shows that limit.
"""
import dataclasses
import pathlib
import shutil
import subprocess
import sys
import tempfile
import time

import numpy as np
import pandas
import scipy.sparse

from tables import LAUNCHER, Case, fit, prepare

RUNS, PATIENCE = 3, 5
BENCHMARKS = pathlib.Path(__file__).resolve().parents[1]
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
    "sparse-hinge": Case("sparse", 20_000, 5000, "hinge", "lasso"),
    "prices": Case("dense", 2000, 20, "huber", "lasso", unit=5e4),
    "median": Case("dense", 20_000, 20, "absolute", "lasso", unit=5e4),
}
folder = pathlib.Path(tempfile.mkdtemp())
file = folder / "data"


@dataclasses.dataclass
class Timing:
    """The seconds of a whole process, and of its work alone once it is warm."""

    whole: float
    warm: float | None = None
    risk: float | None = None


def quickest(measure):
    runs = [measure()]
    while len(runs) < RUNS and sum(run.whole for run in runs) < PATIENCE:
        runs.append(measure())
    return min(runs, key=lambda run: run.whole)


def warm(*arguments):
    build = BENCHMARKS / "target/benchmarks"
    options = LAUNCHER.parent / "extras/distribution/src/archive/libexec/jvm.options"
    command = ["java", f"@{options}", "--add-modules=jdk.incubator.vector", "-XX:+UseParallelGC", "-XX:MaxNewSize=64m",
               "-cp", f"{build / 'classes'}:{(build / 'class-path').read_text()}",
               "org.onsager.benchmarks.process.Repeated", "fit", *arguments, "--quiet"]
    return float(subprocess.run(command, capture_output=True, check=True).stdout.split()[-1])


def onsager(*arguments, warmed=False):
    def measure():
        seconds, result = fit(*arguments)
        if result == "stopped":
            return Timing(seconds)
        if isinstance(result, str):
            sys.exit(result)
        return Timing(seconds, risk=result.get("risk", {}).get("value"))

    return dataclasses.replace(quickest(measure), warm=warm(*arguments) if warmed else None)


def glmnet(x, y, loss, penalty):
    """The risk is given where it is in Onsager's metric. Survival times are negative if censored."""
    x = scipy.sparse.coo_matrix(x if scipy.sparse.issparse(x) else pandas.get_dummies(x, dtype=float).to_numpy(float))
    np.concatenate([y, x.row, x.col, x.data]).astype(float).tofile(folder / "numbers")
    ratio = {"lasso": 1, "elastic-net": 0.5, "ridge": 0}[penalty]
    command = ["Rscript", BENCHMARKS / "files/cv_glmnet.R", folder / "numbers", *map(str, (*x.shape, FAMILIES[loss], ratio))]

    def measure():
        began = time.perf_counter()
        seconds, risk = map(float, subprocess.check_output(command).split())
        return Timing(time.perf_counter() - began, seconds, {"squared": risk, "logistic": risk / 2, "multinomial": risk / 2}.get(loss))

    return quickest(measure)


def generated(case):
    data, x, y = case.write(file, 0)
    ours = onsager(*data, "--loss", case.loss, "--penalty", case.penalty, warmed=case.loss in FAMILIES)
    if case.loss in FAMILIES:
        return ours, "cv.glmnet", glmnet(x, y, case.loss, case.penalty)
    smooth = "logistic" if case.loss == "hinge" else "squared"
    return ours, smooth, Timing(onsager(*data, "--loss", smooth, "--penalty", case.penalty).whole)


def dna():
    table = pandas.read_csv(LAUNCHER.parent.parent / "shared/data/dna.csv.gz")
    table.to_csv(file, index=False)
    ours = onsager(file, "--target", "y", "--loss", "multinomial")
    return ours, "cv.glmnet", glmnet(table.drop(columns="y"), table.y.factorize()[0], "multinomial", "lasso")


def classes():
    random = np.random.default_rng(0)
    x = pandas.DataFrame(random.normal(size=(5000, 20)).round(5)).add_prefix("x")
    links = x.to_numpy() @ (0.5 * random.normal(size=(20, 40)) * (random.random((20, 40)) < 0.3))
    y = (links + random.gumbel(size=links.shape)).argmax(axis=1)
    x.assign(y=np.char.add("k", y.astype(str))).to_csv(file, index=False)
    return onsager(file, "--target", "y", "--loss", "multinomial"), "cv.glmnet", glmnet(x, y, "multinomial", "lasso")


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
    return onsager(file, "--target", "y", "--lambda", "1000", warmed=True), "pandas.read_csv", Timing(peer, peer)


def pair(ours, theirs, digits=".2f"):
    return ", ".join(f"{value:{digits}}" for value in (ours, theirs)) if ours and theirs else ""


OTHERS = {"dna": dna, "classes": classes, "cox": cox, "groups": groups, "insurance": insurance}
try:
    subprocess.run([BENCHMARKS / "run", "--help"], stdout=subprocess.DEVNULL, check=True)
    prepare()
    print("| Case | Peer | Whole, s | Ratio | Warm, s | Ratio | Risks |\n" + "|---" * 7 + "|")
    for name in sys.argv[1:] or [*CASES, *OTHERS]:
        ours, peer, theirs = generated(CASES[name]) if name in CASES else OTHERS[name]()
        cells = [f"`{name}`", peer, pair(ours.whole, theirs.whole), f"{theirs.whole / ours.whole:.2f}", pair(ours.warm, theirs.warm),
                 f"{theirs.warm / ours.warm:.2f}" if ours.warm else "", pair(ours.risk, theirs.risk, ".5g")]
        print("|", " | ".join(cells), "|", flush=True)
finally:
    shutil.rmtree(folder)
